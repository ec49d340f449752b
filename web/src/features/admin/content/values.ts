import type { Schema } from "@/api/client";
import { valueAt } from "@/lib/paths";

export type FormField = Schema<"FormField">;
export type Control = Schema<"Control">;
export type Values = Record<string, unknown>;
export type Choices = Record<string, Schema<"Named">[]>;

export const entriesOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A new entry of a list. */
export function blank(control: Control): unknown {
  if (control.type === "key") return Math.random().toString(36).slice(2, 10);
  if (control.type !== "group") return control.type === "list" ? [] : "";
  return Object.fromEntries(control.fields.map((field) => [field.name, blank(field.control)]));
}

/** A value in words, a line for each entry. */
export function asText(control: Control, value: unknown, choices: Choices): string {
  switch (control.type) {
    case "key":
      return "";
    case "flag":
      return value === true ? "Yes" : "No";
    case "choice":
      return choices[control.from]?.find(({ id }) => id === value)?.name ?? String(value ?? "");
    case "list":
      return entriesOf(value)
        .map((entry) => asText(control.item, entry, choices))
        .join("\n");
    case "group":
      return control.fields
        .map((field) => asText(field.control, valueAt(value, field.name), choices))
        .filter(Boolean)
        .join(" · ");
    default:
      return String(value ?? "").trim();
  }
}

export interface Placed extends FormField {
  path: string;
}

/** The fields outside lists, each labelled with the group that it is in. */
export function flatten(fields: FormField[], within?: Placed): Placed[] {
  return fields.flatMap((field) => {
    const path = within ? `${within.path}.${field.name}` : field.name;
    const placed = { ...field, path, label: within ? `${within.label}: ${field.label}` : field.label };
    return field.control.type === "group" ? flatten(field.control.fields, placed) : [placed];
  });
}

/** The fields that hold these paths. */
export function holding(fields: FormField[], paths: string[]): Placed[] {
  return flatten(fields).filter((field) => paths.some((path) => `${path}.`.startsWith(`${field.path}.`)));
}

/** The lines of a page that say when to get help: those under a heading on that, and those that give a number to call. */
function adviceOnCare(lines: string[]): string[] {
  let depth = 0;
  return lines.filter((line) => {
    const level = /^#+(?= )/.exec(line)?.[0].length;
    if (level && (depth === 0 || level <= depth))
      depth = /see a doctor|emergency|urgent|warning|get help|need care/i.test(line) ? level : 0;
    return !level && (depth > 0 || /\{\{site\.(emergency|same_day|poison|crisis)/.test(line));
  });
}

/** The lines of guarded fields that a change takes away or rewords, each after its field's label. */
export function losses(fields: FormField[], before: Values, after: Values, choices: Choices): string[] {
  const guarded = flatten(fields).filter((field) => field.guarded);
  return guarded.flatMap(({ control, label, path }) => {
    if (control.type === "flag") return valueAt(before, path) === true && valueAt(after, path) !== true ? [label] : [];
    const lines = (values: Values) => {
      const all = asText(control, valueAt(values, path), choices).split("\n").filter(Boolean);
      return control.type === "markdown" ? adviceOnCare(all) : all;
    };
    const kept = new Set(lines(after));
    const lost = lines(before).filter((line) => !kept.has(line));
    return lost.map((line) => `${label}: ${line}`);
  });
}
