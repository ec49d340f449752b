import { sum } from "@/lib/sum";
import { type Line, toColumns, usualSpan, withoutEmptyEnd } from "./columns";
import { isSolid, sharpness } from "./ink";
import type { Models } from "./models";
import { median } from "./numbers";
import { toPicture } from "./pictures";
import { pixelsOf, recognize, type Word } from "./recognize";
import { attachRaised, middleOf, overlap, toRows, unwrap } from "./rows";
import { type Flat, straighten } from "./straighten";
import { type Box, type Cell, type Reading, UNREADABLE } from "./types";
import { upright } from "./upright";

/** Below these, decimal points and whole values start to vanish. A screenshot is crisp, so its print may be smaller. */
const MIN_SHARPNESS = 0.18;
const CRISP = 0.3;
const MIN_HEIGHT = { photo: 26, crisp: 19 };
const DOUBTFUL = 0.8;
const MAX_DOUBTFUL_SHARE = 0.3;

export async function scan(models: Models, given: ImageData, report: (done: number) => void): Promise<Reading> {
  report(0);
  const { image, boxes, known } = await upright(models, given);
  const picture = await toPicture(image);
  if (boxes.length === 0) return { rows: [], picture, trouble: "no-text" };
  const sharp = median(boxes.map((box) => sharpness(pixelsOf(image, box))));
  const isSmall = median(boxes.map(({ height }) => height)) < MIN_HEIGHT[sharp < CRISP ? "photo" : "crisp"];
  if (isSmall || sharp < MIN_SHARPNESS) return { rows: [], picture, trouble: "unclear" };

  const words: Word[] = [];
  for (const [index, box] of boxes.entries()) {
    report(0.3 + (0.65 * index) / boxes.length);
    const found = known.get(box) ?? (await recognize(models, image, box));
    if (sum(found.map(({ text }) => text.length)) <= 1 && isSolid(pixelsOf(image, box))) continue;
    words.push(...(found.length > 0 ? found : [{ text: "", box, confidence: 0 }]));
  }
  const read = words.filter(({ text }) => text);
  if (read.length === 0) return { rows: [], picture, trouble: "no-text" };
  if (read.filter(({ confidence }) => confidence < DOUBTFUL).length > MAX_DOUBTFUL_SHARE * read.length)
    return { rows: [], picture, trouble: "unclear" };

  const flat = straighten(read.map(({ box }) => box));
  const lines = toColumns(unwrap(toRows(read.map(({ text, box }) => flat.piece(text, box))).map(attachRaised)));
  const failed = words.filter(({ text }) => !text).map(({ box }) => box);
  const rows: Cell[][] = [];
  for (const line of lines.values()) rows.push(await fillGaps(models, image, flat, line, failed));
  return { rows, picture };
}

/** The detector tends to overlook a lone digit, so each gap in a mostly full column gets a second look. */
async function fillGaps(models: Models, image: ImageData, flat: Flat, line: Line, failed: Box[]): Promise<Cell[]> {
  const fullest = Math.max(...line.columns.map(({ cells }) => cells.size));
  const cells: Cell[] = [];
  for (const [index, piece] of line.slots.entries()) {
    const column = line.columns[index];
    if (piece || !column) {
      cells.push({ text: piece?.text ?? "", box: piece?.box });
      continue;
    }
    const span = usualSpan(column);
    const [middle, height] = [middleOf(line.row), median(line.row.map(({ box }) => box?.height ?? 0))];
    const box = flat.box(span.left - height / 4, span.right + height / 4, middle, height);
    // The gap may belong to a wide cell beside it, or lie on a neighboring row's cell.
    const covered =
      line.row.some((other) => overlap(other, span) > -height / 2) ||
      [...column.cells.values()].some((other) => Math.abs(other.middle - middle) < 0.9 * other.size);
    const expected = !covered && column.cells.size >= Math.max(3, fullest / 2);
    const word = (expected ? await recognize(models, image, box) : []).find(({ text }) => /\w/.test(text));
    const seen = failed.some(({ x, y }) => Math.abs(x - box.x) < box.width / 2 && Math.abs(y - box.y) < height / 2);
    const fallback = word || (seen && !covered) ? UNREADABLE : "";
    const text = word && word.confidence > DOUBTFUL ? word.text : fallback;
    cells.push({ text, box: covered ? undefined : box });
  }
  return withoutEmptyEnd(cells);
}
