import { api, body } from "@/api/client";
import type { Answer, Question } from "./ocr.worker";
import { toImage, unread } from "./pictures";
import type { Job } from "./readFile";
import { isStoppage, type Stoppage } from "./stoppage";
import type { Reading } from "./types";

/** A module that only has a value of the SIMD type, which the runtime needs. */
const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** Reads pictures in a worker, which is started for the first one and keeps its models until `close`. */
export class Ocr {
  private worker?: Worker;
  /** Why the reader did not start. A scan of 50 pages is spared 49 more tries. */
  private unstarted?: Stoppage;

  async read(bitmap: ImageBitmap, job: Job, report: (done: number) => void): Promise<Reading> {
    if (typeof OffscreenCanvas === "undefined") return { rows: [], trouble: "old-browser" };
    if (!globalThis.WebAssembly?.validate(SIMD)) return unread(toImage(bitmap), "no-webassembly");
    if (this.unstarted) return unread(toImage(bitmap), this.unstarted);
    const models = await body(api.GET("/api/ui/ocr-models")).catch(() => undefined);
    if (!models?.files.length) return unread(toImage(bitmap), models ? "no-models" : "not-downloaded");
    job.signal.throwIfAborted();

    this.worker ??= new Worker(new URL("./ocr.worker.ts", import.meta.url), { type: "module" });
    const worker = this.worker;
    let hasStarted = false;
    const reading = await new Promise<Reading>((resolve, reject) => {
      job.signal.addEventListener("abort", () => reject(job.signal.reason));
      worker.onerror = (event) => {
        event.preventDefault();
        // A script that never arrived gives a plain event.
        resolve({ rows: [], trouble: event instanceof ErrorEvent ? "crashed" : "not-downloaded" });
      };
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        hasStarted ||= data.kind === "reading";
        if (data.kind === "read") resolve(data.reading);
        else if (data.kind === "reading") report(data.done);
        else job.onProgress({ label: "Loading the photo reader, only needed once", done: data.done });
      };
      worker.postMessage({ bitmap, files: models.files } satisfies Question, [bitmap]);
    });
    if (isStoppage(reading.trouble)) {
      this.close();
      if (!hasStarted) this.unstarted = reading.trouble;
    }
    return reading;
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
