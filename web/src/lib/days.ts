// Days are written "2026-12-25" and counted in UTC, so that no clock change or journey moves one.

export const DAY_MS = 86_400_000;

export function dayNumber(day: string): number {
  return Date.parse(day) / DAY_MS;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return dayNumber(to) - dayNumber(from);
}

export function isDay(text: string): boolean {
  return /^2[01]\d\d-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

export function latest(first: string, ...others: (string | undefined)[]): string {
  return others.reduce<string>((last, day) => (day && day > last ? day : last), first);
}
