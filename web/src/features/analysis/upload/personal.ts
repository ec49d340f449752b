import { replacement } from "@labs/masking/patterns.json";
import { onReset } from "@/lib/store";
import type { Part } from "@/reading/types";
import { mask } from "../mask";
import { Names } from "../maskNames";

const LABEL =
  /^((patient|client|full|first|last) name|surname|dob|d\.o\.b\.?|date of birth|birth ?date|mrn|patient id):?$/i;
const NEXT_LABEL = /\b(name|dob|d\.o\.b|date|age|sex|gender|id|mrn|accession|collected|provider|physician)\b/i;

const literal = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Replaces whole words that match a pattern, in any case. */
function without(text: string, pattern: string): string {
  return text.replace(new RegExp(`(^|[^\\p{L}\\d])(?:${pattern})(?![\\p{L}\\d])`, "giu"), `$1${replacement}`);
}

export function withoutWords(text: string, words: string[]): string {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  return words.length > 0 ? without(text, longestFirst.map(literal).join("|")) : text;
}

/** A report may come as a file for each page, with the name labeled only on the first. Kept in memory only. */
export const namesSoFar = new Names();
onReset(() => namesSoFar.forget());

/** Masks a file. Pages also put details under their labels, and repeat them with no label in headers and footers. */
export function maskParts(parts: Part[], names = namesSoFar): Part[] {
  const rows = parts.flatMap((part) => part.rows.map((row) => row.map(({ text }) => text)));
  const lines = rows.map((row, at) =>
    row.map((text, column) => underLabel(text, rows[at - 1] ?? [], column, names)).join("\t"),
  );
  const masked = mask(lines.join("\n"), names).split("\n");
  const details = new Set(masked.flatMap((line, at) => removedFrom(rows[at]?.join("\t") ?? "", line)));
  const text = [...details].filter(isDistinctNumber).map(literal).reduce(without, masked.join("\n"));
  const cells = text.split("\n").map((line) => line.split("\t"));
  return parts.map((part) => ({
    ...part,
    rows: part.rows.map((row) => {
      const texts = cells.shift();
      return row.map((cell, column) => ({ ...cell, text: texts?.[column] ?? "" }));
    }),
  }));
}

function underLabel(text: string, above: string[], column: number, names: Names): string {
  const label = above[column] ?? "";
  const beside = above.slice(column + 1).find(Boolean);
  if (!LABEL.test(label) || (beside && !NEXT_LABEL.test(beside))) return text;
  const lead = `${label.replace(":", "")}: `;
  return mask(lead + text, names).slice(lead.length);
}

function removedFrom(original: string, masked: string): string[] {
  if (original === masked) return [];
  return new RegExp(`^${masked.split(replacement).map(literal).join("(.+?)")}$`).exec(original)?.slice(1) ?? [];
}

/** A date, record number or address that is too long to turn up in a result by chance. */
function isDistinctNumber(detail: string): boolean {
  return /\d/.test(detail) && detail.length >= 7;
}
