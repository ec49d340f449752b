import { sum } from "@/lib/sum";
import { infer, type Models, type Scaling } from "./models";
import { sample } from "./sample";
import { isSettled, type Letter, prefersTight } from "./secondLook";
import type { Box } from "./types";

const HEIGHT = 48;
const MAX_WIDTH = 3200;
const SCALING: Scaling = { means: [0.5, 0.5, 0.5], deviations: [0.5, 0.5, 0.5] };
/** A box is first read with this many of its heights more at each end, and a short one perhaps again without. */
const ROOM = 0.2;
const SHORT = 3;
/** Letters this many box heights apart belong to different cells. */
const CELL_GAP = 1.1;

/** Most of the model's characters are Chinese, which on a lab report are only misread bars and specks. */
const PLAUSIBLE = /^[\u0020-\u017f\u0370-\u03ff\u2010-\u22ff\uff01-\uff5e]$/;
const plausibleClasses = new WeakMap<Models, number[]>();

export interface Word {
  text: string;
  box: Box;
  confidence: number;
}

export function pixelsOf(image: ImageData, box: Box): ImageData {
  const width = Math.round((box.width * HEIGHT) / box.height);
  return sample(image, box, Math.min(MAX_WIDTH, Math.max(16, width)), HEIGHT);
}

/** The text in a box: one word for each cell that it covers. */
export async function recognize(models: Models, image: ImageData, tight: Box): Promise<Word[]> {
  const wide = { ...tight, width: tight.width + 2 * ROOM * tight.height };
  const first = await letters(models, pixelsOf(image, wide));
  if (tight.width > SHORT * tight.height || isSettled(first)) return toWords(first, wide);
  const second = await letters(models, pixelsOf(image, tight));
  return prefersTight(first, second) ? toWords(second, tight) : toWords(first, wide);
}

function toWords(found: Letter[], box: Box): Word[] {
  const cells: Letter[][] = [];
  let last = -Infinity;
  for (const letter of found) {
    if (letter.text !== " ") {
      if ((letter.at - last) * box.width > CELL_GAP * box.height) cells.push([]);
      last = letter.at;
    }
    cells.at(-1)?.push(letter);
  }
  const margin = (0.45 * box.height) / box.width;
  return cells.map((cell, index) => {
    const from = index === 0 ? 0 : (cell[0] as Letter).at - margin;
    const to = index === cells.length - 1 ? 1 : (cell.findLast(({ text }) => text !== " ") as Letter).at + margin;
    const shift = ((from + to) / 2 - 0.5) * box.width;
    const [x, y] = [box.x + shift * Math.cos(box.angle), box.y + shift * Math.sin(box.angle)];
    return {
      text: tidy(cell.map(({ text }) => text).join("")),
      box: { ...box, x, y, width: (to - from) * box.width },
      confidence: sum(cell.map(({ chance }) => chance)) / cell.length,
    };
  });
}

/** Greedy CTC: the likeliest class at each step, without blanks and repeats. */
async function letters(models: Models, pixels: ImageData): Promise<Letter[]> {
  const { characters } = models;
  const { values, shape } = await infer(models.recognizer, pixels, SCALING);
  const [, steps = 0, classes] = shape;
  if (classes !== characters.length) throw new Error("The character list does not belong to the recognizer");
  const allowed =
    plausibleClasses.get(models) ?? [...characters.keys()].filter((at) => PLAUSIBLE.test(characters[at] ?? ""));
  plausibleClasses.set(models, allowed);

  const found: Letter[] = [];
  for (let step = 0, previous = 0; step < steps; step++) {
    const chance = (index: number) => values[step * classes + index] as number;
    const best = allowed.reduce((leader, index) => (chance(index) > chance(leader) ? index : leader), 0);
    if (best !== 0 && best !== previous)
      found.push({ text: characters[best] as string, at: (step + 0.5) / steps, chance: chance(best) });
    previous = best;
  }
  return found;
}

/** Mends only what has one possible meaning. Digits are never guessed at. */
function tidy(text: string): string {
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/<\s?d[I1|i!]?(?![\w/])/g, "<dl")
    .replace(/^[c«‹]d[lI]$/, "<dl")
    .replace(/\b[lI1]g([AEGM])\b/g, "Ig$1")
    .replace(/\s+/g, " ")
    .trim();
}
