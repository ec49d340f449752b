import { sum } from "@/lib/sum";

/** The value that this share of the others lies below; 0 when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float64Array(values).sort()[Math.floor(values.length * share)] ?? 0;
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

export function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>((best, item) => (best && cost(best) <= cost(item) ? best : item), undefined);
}

export interface Sample {
  at: number;
  value: number;
  weight: number;
}

/** A straight line through the samples that gives outliers little say. `stiffness` holds it level when they bunch up. */
export function fitLine(samples: Sample[], stiffness: number, tolerance: number): (at: number) => number {
  const start = median(samples.map(({ value }) => value));
  let line = (_at: number) => start;
  for (let round = 0; round < 6 && samples.length > 0; round++) {
    const weighed = samples.map((s) => ({ ...s, weight: s.weight / (1 + ((s.value - line(s.at)) / tolerance) ** 2) }));
    const total = sum(weighed.map(({ weight }) => weight));
    const mean = (of: (sample: Sample) => number) => sum(weighed.map((s) => of(s) * s.weight)) / total;
    const [center, level] = [mean((s) => s.at), mean((s) => s.value)];
    const rise = mean((s) => (s.at - center) * (s.value - level));
    const slope = rise / (mean((s) => (s.at - center) ** 2) + stiffness ** 2);
    line = (at) => level + slope * (at - center);
  }
  return line;
}
