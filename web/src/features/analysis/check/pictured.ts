import { onReset } from "@/lib/store";
import type { Cell, Picture } from "@/reading/types";
import type { Correction, Report } from "../types";

/** A line of a report that was read from a picture. */
export interface PicturedLine {
  picture: Picture;
  cells: Cell[];
}

/** An entry for each line of a report's text. */
export type PicturedLines = (PicturedLine | undefined)[];

/** By the report's text, since an unkept report gets a new id with each correction. Pictures never leave memory. */
const byText = new Map<string, PicturedLines>();
onReset(() => byText.clear());

export function rememberPictures(text: string, lines: PicturedLines): void {
  if (lines.some(Boolean)) byText.set(text, lines);
}

export function picturedLines({ extractedText }: Report): PicturedLines {
  return byText.get(extractedText) ?? [];
}

/** Tells the analysis which runs of lines came from pictures, so that it has every value on them checked. */
export function pictureMarks(lines: PicturedLines): Correction[] {
  const marks: { action: "fromPicture"; firstLine: number; lastLine: number }[] = [];
  for (const [at, line] of lines.entries()) {
    const last = marks.at(-1);
    if (line && last?.lastLine === at) last.lastLine = at + 1;
    else if (line) marks.push({ action: "fromPicture", firstLine: at + 1, lastLine: at + 1 });
  }
  return marks;
}
