import { createStore } from "@/lib/store";
import type { Job } from "@/reading/readFile";
import { downloaded, mayPass, stoppageOf, stoppages } from "@/reading/stoppage";
import { FileProblem, type Progress, type Trouble } from "@/reading/types";
import { maskParts } from "./personal";
import { changeUpload, type Sheet, type Upload, uploads } from "./uploads";

/** Set while files are being read. */
export const progress = createStore<(Progress & { id: number }) | null>(null);

export const troubles: Record<Trouble, string> = {
  ...stoppages,
  "no-models": "This site cannot read photos or scans right now.",
  unclear:
    "The print is too small or blurred to trust. Please retake the photo closer, in good light, with the page filling the frame.",
  "no-text": "We found no readable print here. It may be blank, very blurred or only a chart.",
  damaged: "The PDF is damaged, so results may be missing or wrong. Please download it again.",
  "too-many": "This PDF has too many pictures to read them all. If this one holds results, add its page as a new PDF.",
};

let controller: AbortController | undefined;

export function cancelReading(): void {
  controller?.abort();
}

/** Reads each waiting file in turn, including any added meanwhile. No text leaves the browser here. */
export async function readWaiting(): Promise<void> {
  if (import.meta.env.SSR || controller) return;
  controller = new AbortController();
  const { signal } = controller;
  const cancelled = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  const next = () => uploads.get().find(({ state }) => state === "waiting");
  let ocr: Job["ocr"] | undefined;
  for (let upload = next(); upload && !signal.aborted; upload = next()) {
    const { id, file, password } = upload;
    const onProgress = (now: Progress) => signal.aborted || progress.set({ ...now, id });
    onProgress({ label: "Opening the file", done: 0 });
    const read = async () => {
      const { Ocr, readFile } = await downloaded(import("@/reading/readFile"));
      ocr ??= new Ocr();
      return maskParts(await readFile(file, { ocr, password, signal, onProgress }));
    };
    await Promise.race([settle(upload, read, signal), cancelled]);
  }
  ocr?.close();
  controller = undefined;
  progress.set(null);
}

async function settle({ id, password }: Upload, read: () => Promise<Sheet[]>, signal: AbortSignal): Promise<void> {
  const outcome = await read().then(
    outcomeOf,
    (error): Partial<Upload> =>
      error instanceof FileProblem ? { problem: error } : outcomeOf([{ rows: [], trouble: stoppageOf(error) }]),
  );
  const mayRetry = outcome.sheets?.some(({ trouble }) => mayPass(trouble));
  if (!signal.aborted) changeUpload(id, { state: "done", password: mayRetry ? password : undefined, ...outcome });
}

function outcomeOf(sheets: Sheet[]): Partial<Upload> {
  if (sheets.some(({ rows }) => rows.length > 0)) return { sheets, problem: undefined };
  const trouble = sheets.find((sheet) => sheet.trouble)?.trouble ?? "no-text";
  return { sheets, problem: { message: troubles[trouble] } };
}

export function retry(id: number, password?: string): void {
  changeUpload(id, {
    state: "waiting",
    problem: undefined,
    sheets: undefined,
    found: undefined,
    group: undefined,
    password,
  });
  readWaiting();
}
