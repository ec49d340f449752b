import type { Schema } from "@/api/client";
import { isInFuture } from "../naming";
import { short } from "../report/scale";
import { isSavedCopy } from "../savedReport";
import type { Marker, Report } from "../types";

export interface Pair {
  before?: Marker;
  after?: Marker;
  /** The change in words, or why there is none to give. */
  change: string;
}

/** Whichever way their dates are read. */
export function isSurelyBefore(one: Report, other: Report): boolean {
  const [last, first] = [one.analysisResults.sampleDates?.at(-1), other.analysisResults.sampleDates?.[0]];
  const isSure = [one, other].every((report) => !report.analysisResults.dateIsUnlabeled && !isInFuture(report));
  return isSure && last !== undefined && first !== undefined && last < first;
}

/** The newest report and the newest of its kind before it. With no dates, an opened copy is taken to be older. */
export function likeliestPair(reports: Report[]): [before?: Report, after?: Report] {
  const day = (report: Report) => report.analysisResults.sampleDates?.[0] ?? (isSavedCopy(report) ? "0" : "9");
  const ordered = reports.toSorted((a, b) => day(b).localeCompare(day(a)));
  const partner = (report: Report) =>
    ordered.find((other) => other !== report && other.analysisResults.testType === report.analysisResults.testType);
  const after = ordered.find(partner);
  return after ? [partner(after), after] : [ordered[1], ordered[0]];
}

/** Lines up two reports' results: those in both first. `trends` are of those two reports, and convert their units. */
export function compare(before: Marker[], after: Marker[], trends: Schema<"Trend">[] = []): Pair[] {
  const converted = (old: Marker, marker: Marker): [Marker, Marker] => {
    const amountIn = ({ points }: Schema<"Trend">, report: number, { key }: Marker) =>
      points.find((point) => point.report === report && point.key === key)?.amount;
    for (const trend of trends) {
      const [from, to, unit] = [amountIn(trend, 0, old), amountIn(trend, 1, marker), trend.unit];
      if (from !== undefined && to !== undefined)
        return [
          { ...old, value: from, unit },
          { ...marker, value: to, unit },
        ];
    }
    return [old, marker];
  };
  const same = (markers: Marker[], marker: Marker) =>
    markers.filter(({ name, label }) => name === marker.name && label === marker.label);
  // A marker that a report lists twice cannot be paired with certainty.
  const partner = (marker: Marker) =>
    same(before, marker).length === 1 && same(after, marker).length === 1 ? same(before, marker)[0] : undefined;
  const alone = (marker: Marker, others: Marker[], words: string) =>
    same(others, marker).length > 0 ? "Not compared: listed more than once" : words;
  return [
    ...after.flatMap((marker) => {
      const old = partner(marker);
      return old ? [{ before: old, after: marker, change: describeChange(...converted(old, marker)) }] : [];
    }),
    ...after
      .filter((marker) => !partner(marker))
      .map((marker) => ({ after: marker, change: alone(marker, before, "Only in the later report") })),
    ...before
      .filter((marker) => !partner(marker))
      .map((marker) => ({ before: marker, change: alone(marker, after, "Only in the earlier report") })),
  ];
}

function spelling(unit = ""): string {
  return unit
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/µ|μ|mc(?=g)/g, "u");
}

function describeChange(before: Marker, after: Marker): string {
  if (spelling(before.unit) !== spelling(after.unit)) return "Not compared: the units differ";
  const caution =
    JSON.stringify(before.bounds) === JSON.stringify(after.bounds)
      ? ""
      : ", but the ranges differ, so the methods may too";
  if (String(before.value).toLowerCase() === String(after.value).toLowerCase()) return `Same result${caution}`;
  if (typeof before.value !== "number" || typeof after.value !== "number") {
    return before.status === after.status ? `Still ${after.status}` : `From ${before.status} to ${after.status}`;
  }
  const difference = Number(Math.abs(after.value - before.value).toPrecision(6));
  return `${after.value > before.value ? "Up" : "Down"} by ${short(difference)}${after.unit ? ` ${after.unit}` : ""}${caution}`;
}
