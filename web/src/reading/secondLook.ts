// A box read tight may lose a thin "<". Read wide, it may take in a table's rule, as a bracket or a 1.

const SURE = 0.9;
const SIGN = /^[<>≤≥]/;
const STROKE_AT_AN_END = /^[1lI]|[1lI]$/;

export interface Letter {
  text: string;
  /** From 0 at the box's left to 1 at its right. */
  at: number;
  chance: number;
}

const inked = (letters: Letter[]) => letters.filter(({ text }) => text !== " ");
const textOf = (letters: Letter[]) =>
  inked(letters)
    .map(({ text }) => text)
    .join("");
const mayHoldRule = (wide: Letter[]) => STROKE_AT_AN_END.test(textOf(wide));

function weakest(letters: Letter[]): number {
  const chances = inked(letters).map(({ text, chance }) => ("[|]".includes(text) ? 0 : chance));
  return chances.length > 0 ? Math.min(...chances) : 0;
}

export function isSettled(wide: Letter[]): boolean {
  return weakest(wide) >= SURE && !mayHoldRule(wide);
}

export function prefersTight(wide: Letter[], tight: Letter[]): boolean {
  if (SIGN.test(textOf(wide)) && !SIGN.test(textOf(tight))) return false;
  return weakest(tight) >= weakest(wide) || (mayHoldRule(wide) && weakest(tight) >= SURE);
}
