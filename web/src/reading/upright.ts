import { sum } from "@/lib/sum";
import { detect, isLong } from "./detect";
import type { Models } from "./models";
import { recognize, type Word } from "./recognize";
import { turn } from "./sample";
import type { Box } from "./types";

const PROBES = { fewest: 2, most: 6 };
/** A lead of this many sure letters settles which way is up. */
const CLEAR_LEAD = 12;

interface Upright {
  image: ImageData;
  boxes: Box[];
  /** The boxes that were read on the way. */
  known: Map<Box, Word[]>;
}

/** The picture turned so that its print is upright, and its lines of text. */
export async function upright(models: Models, given: ImageData): Promise<Upright> {
  let image = given;
  let { boxes, sideways } = await detect(models, image);
  if (sideways) {
    image = turn(image, 1);
    ({ boxes } = await detect(models, image));
  }
  // Upside down, the same lines read with far less confidence.
  const long = boxes.filter((box) => isLong(box) && box.width < 10 * box.height);
  const probes = (long.length > 0 ? long : boxes).toSorted((a, b) => b.width - a.width).slice(0, PROBES.most);
  const sureLetters = (words: Word[]) => sum(words.map(({ text, confidence }) => text.length * confidence ** 4));
  const known = new Map<Box, Word[]>();
  let lead = 0;
  for (const box of probes) {
    if (known.size >= PROBES.fewest && Math.abs(lead) >= CLEAR_LEAD) break;
    const words = await recognize(models, image, box);
    known.set(box, words);
    lead += sureLetters(words) - sureLetters(await recognize(models, image, { ...box, angle: box.angle + Math.PI }));
  }
  if (lead >= 0) return { image, boxes, known };
  const turned = boxes.map((box) => ({ ...box, x: image.width - box.x, y: image.height - box.y }));
  return { image: turn(image, 2), boxes: turned, known: new Map() };
}
