import { DAMAGED, inspect } from "./inspect";
import type { Ocr } from "./ocr";
import { downloaded } from "./stoppage";
import { FileProblem, type Part, type Progress } from "./types";

export { Ocr } from "./ocr";

export interface Job {
  ocr: Ocr;
  password?: string;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Every page of a file gives at least one part, whether or not it could be read. */
export async function readFile(file: File, job: Job): Promise<Part[]> {
  if ((await inspect(file)) === "PDF") return (await downloaded(import("./pdf"))).readPdf(file, job);
  // The browser turns it as its EXIF says.
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new FileProblem(DAMAGED);
  });
  const report = (done: number) => job.onProgress({ label: "Reading the picture", done });
  return [{ page: 1, ...(await job.ocr.read(bitmap, job, report)) }];
}
