import type { Stoppage } from "./stoppage";

/** Stands for print that could not be read. The analysis lists any line that holds it as unread. */
export const UNREADABLE = "[unreadable]";

/** A rectangle in a picture, by its center. `angle` is in radians, clockwise. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
}

/** A run of text on a straightened page. `size` is about the font's size. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  middle: number;
  size: number;
  /** Where it was read, when that was from a picture. */
  box?: Box;
}

export interface Cell {
  text: string;
  box?: Box;
}

export interface Picture {
  blob: Blob;
  width: number;
  height: number;
}

export type Trouble = "no-models" | "unclear" | "no-text" | "damaged" | "too-many" | Stoppage;

/** A page's own text, or one picture: a photo, a scanned page, or a picture set into a page of text. */
export interface Part {
  /** Absent for trouble that cannot be placed. */
  page?: number;
  /** Empty when there is `trouble`. */
  rows: Cell[][];
  picture?: Picture;
  /** A picture on a page whose text is a part of its own. */
  inset?: boolean;
  trouble?: Trouble;
}

export type Reading = Pick<Part, "rows" | "picture" | "trouble">;

export interface Progress {
  label: string;
  /** From 0 to 1. */
  done: number;
}

/** Why a whole file cannot be read, in words for the visitor. */
export class FileProblem extends Error {
  constructor(
    message: string,
    readonly remedy?: "password",
  ) {
    super(message);
  }
}
