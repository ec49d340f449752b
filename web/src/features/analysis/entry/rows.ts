// What visitors type, and the corrections it becomes.
import { fieldErrors, type Schema } from "@/api/client";
import type { Correction } from "../types";

export interface ResultRow {
  name: string;
  value: string;
  unit: string;
  range: string;
}

export interface SampleRow {
  minutes: string;
  hydrogen: string;
  methane: string;
  hydrogenSulfide: string;
}

/** Messages by row, then by field. */
export type RowErrors = Record<number, Record<string, string>>;

/** Corrections with the row that each came from, or what is wrong before the server is asked. */
export interface Draft {
  entries: { row?: number; correction: Correction }[];
  errors: RowErrors;
}

export const EMPTY_RESULT: ResultRow = { name: "", value: "", unit: "", range: "" };
export const EMPTY_SAMPLE: SampleRow = { minutes: "", hydrogen: "", methane: "", hydrogenSulfide: "" };

const GASES = ["hydrogen", "methane", "hydrogenSulfide"] as const;
const MAX_MINUTES = 600;

export function draftResults(rows: ResultRow[]): Draft {
  const filled = [...rows.entries()].filter(([, row]) => Object.values(row).some((text) => text.trim()));
  return { entries: filled.map(([row, result]) => ({ row, correction: { action: "add", ...result } })), errors: {} };
}

export function sampleRows(samples: Schema<"BreathSample">[]): SampleRow[] {
  return samples.map((sample) => {
    const text = (gas: (typeof GASES)[number]) =>
      sample.valid ? String(sample.bounds?.[gas] ?? sample[gas] ?? "") : "";
    return {
      minutes: String(sample.minutes),
      hydrogen: text("hydrogen"),
      methane: text("methane"),
      hydrogenSulfide: text("hydrogenSulfide"),
    };
  });
}

/** Only what differs from `before` becomes a correction. */
export function draftSamples(rows: SampleRow[], before: SampleRow[] = []): Draft {
  const draft: Draft = { entries: [], errors: {} };
  const times = new Set<number>();
  for (const [row, sample] of rows.entries()) {
    const minutes = /^\d+$/.test(sample.minutes.trim()) ? Number(sample.minutes) : Number.NaN;
    const old = before.find((other) => Number(other.minutes) === minutes) ?? EMPTY_SAMPLE;
    const changed = GASES.filter((gas) => sample[gas].trim() !== old[gas]);
    const blank = GASES.every((gas) => !sample[gas].trim());
    if (blank && (old === EMPTY_SAMPLE || changed.length > 0)) continue;
    if (!(minutes <= MAX_MINUTES)) draft.errors[row] = { minutes: "Enter whole minutes since the first sample." };
    else if (times.has(minutes)) draft.errors[row] = { minutes: "Another row has this time." };
    else if (changed.length > 0) {
      const readings = Object.fromEntries(changed.map((gas) => [gas, sample[gas]]));
      draft.entries.push({ row, correction: { action: "setSample", minutes, ...readings } });
    }
    times.add(minutes);
  }
  for (const minutes of before.map((old) => Number(old.minutes)).filter((old) => !times.has(old))) {
    draft.entries.push({ correction: { action: "dropSample", minutes } });
  }
  return draft;
}

/** Puts the server's refusal at the row and field it is about. `earlier` corrections were sent before the draft's. */
export function errorsByRow(error: unknown, draft: Draft | undefined, earlier = 0): RowErrors {
  const errors = { ...draft?.errors };
  for (const [path, message] of Object.entries(fieldErrors(error))) {
    const [, index, field = ""] = /^corrections\[(\d+)\]\.(\w+)$/.exec(path) ?? [];
    const row = draft?.entries[Number(index) - earlier]?.row;
    // A refusal of anything but a typed field has no place in the row, and is shown for the whole form.
    if (row !== undefined && (field in EMPTY_RESULT || field in EMPTY_SAMPLE)) errors[row] = { [field]: message };
  }
  return errors;
}

/** The errors of the rows that are still as they were sent. */
export function unmended(errors: RowErrors, sent: Draft | undefined, now: Draft): RowErrors {
  const state = (draft: Draft | undefined, row: number) =>
    JSON.stringify([draft?.errors[row], draft?.entries.filter((entry) => entry.row === row)]);
  return Object.fromEntries(
    Object.entries(errors).filter(([row]) => state(sent, Number(row)) === state(now, Number(row))),
  );
}

export function hasErrors(errors: RowErrors): boolean {
  return Object.keys(errors).length > 0;
}
