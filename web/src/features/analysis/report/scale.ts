import type { Marker } from "../types";

type Span = [from: number, to: number];

export interface Scale {
  /** All in percent of the bar's width. */
  value: number;
  lab: Span;
  functional?: Span;
  limits: { at: number; label: string }[];
  /** The result is a bound such as "<2", so the true value lies somewhere past the mark. */
  bound?: "<" | ">";
}

/** Closer than this, two limits' labels would overlap. */
const LABEL_GAP = 16;

/** Where a result and its ranges fall on a bar, or null when there is nothing to draw. */
export function scaleFor({
  value,
  bounds,
  functionalBounds,
  logScale,
}: Pick<Marker, "value" | "bounds" | "functionalBounds" | "logScale">): Scale | null {
  const parsed = /^([<>])?=?\s*(\d*\.?\d+(?:e[+-]?\d+)?)$/i.exec(String(value));
  if (!parsed || !bounds) return null;
  const number = Number(parsed[2]);
  const points = [number, bounds.low, bounds.high, functionalBounds?.low, functionalBounds?.high].filter(
    (n) => n !== undefined,
  );
  if (Math.max(...points) <= 0 || Math.min(...points) < 0) return null;
  const place = logScale ? logarithmic(points) : linear(points);
  const span = ({ low, high }: typeof bounds): Span => [
    low === undefined ? 0 : place(low),
    high === undefined ? 100 : place(high),
  ];
  const limits = [bounds.low, bounds.high].filter((n) => n !== undefined && n > 0) as number[];
  const labelled = limits.map((limit) => ({ at: place(limit), label: short(limit) }));
  const [first, second] = labelled;
  const crowded = first && second && second.at - first.at < LABEL_GAP;
  return {
    value: place(number),
    lab: span(bounds),
    functional: functionalBounds && span(functionalBounds),
    limits: crowded ? [{ at: (first.at + second.at) / 2, label: `${first.label} to ${second.label}` }] : labelled,
    bound: parsed[1] as Scale["bound"],
  };
}

function linear(points: number[]): (n: number) => number {
  const top = Math.max(...points) * 1.25;
  return (n) => (n / top) * 100;
}

function logarithmic(points: number[]): (n: number) => number {
  const powers = points.filter((n) => n > 0).map(Math.log10);
  const [bottom, top] = [Math.min(...powers) - 1, Math.max(...powers) + 1];
  return (n) => (n > 0 ? ((Math.log10(n) - bottom) / (top - bottom)) * 100 : 0);
}

export function short(n: number): string {
  return n >= 100_000 ? n.toExponential().replace("+", "") : String(Number(n.toPrecision(6)));
}
