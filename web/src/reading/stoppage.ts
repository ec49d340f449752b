import { FLOOR_PROBE, OLDEST_BROWSERS } from "@/lib/browsers";

/** Why a reader could not do its work, which is no fault of the file. */
export const stoppages = {
  "not-downloaded": "The reader could not be downloaded. Check your connection and try again, or reload the page.",
  "old-browser": `This browser is too old to read the file. It needs ${OLDEST_BROWSERS}, or later.`,
  "no-webassembly":
    "This browser has WebAssembly turned off or lacks part of it, so it cannot read photos or scans. On an iPhone, Lockdown Mode turns it off.",
  "no-memory": "This device gave the photo reader too little memory. Close other tabs and apps, and try again.",
  crashed: "The reader stopped with an error in this browser. Try again, or use another browser.",
};

export type Stoppage = keyof typeof stoppages;

export const isStoppage = (trouble = ""): trouble is Stoppage => trouble in stoppages;
export const mayPass = (trouble = "") => ["no-models", "not-downloaded", "no-memory", "crashed"].includes(trouble);

export class NotDownloaded extends Error {}

/** For a reader's code, or whatever else it fetches before it starts. */
export function downloaded<T>(download: Promise<T>): Promise<T> {
  return download.catch(() => {
    throw new NotDownloaded();
  });
}

/** Below the floor, code also fails to load because it cannot be parsed. */
export function stoppageOf(error: unknown): Stoppage {
  if (!CSS.supports(FLOOR_PROBE)) return "old-browser";
  return error instanceof NotDownloaded ? "not-downloaded" : "crashed";
}
