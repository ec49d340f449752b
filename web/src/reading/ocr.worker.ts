import { limitMemory, ranOutOfMemory } from "./memory";
import { loadModels, type ModelFile, type Models } from "./models";
import { toImage, unread } from "./pictures";
import { scan } from "./scan";
import { NotDownloaded } from "./stoppage";
import type { Reading } from "./types";

export interface Question {
  bitmap: ImageBitmap;
  files: ModelFile[];
}

export type Answer = { kind: "loading" | "reading"; done: number } | { kind: "read"; reading: Reading };

const answer = (message: Answer) => self.postMessage(message);

let models: Models | undefined;

limitMemory();

async function read({ bitmap, files }: Question): Promise<Reading> {
  const image = toImage(bitmap);
  try {
    models ??= await loadModels(files, (done) => answer({ kind: "loading", done }));
    return await scan(models, image, (done) => answer({ kind: "reading", done }));
  } catch (error) {
    return unread(
      image,
      error instanceof NotDownloaded ? "not-downloaded" : ranOutOfMemory() ? "no-memory" : "crashed",
    );
  }
}

self.onmessage = async ({ data }: MessageEvent<Question>) =>
  answer({ kind: "read", reading: await read(data).catch((): Reading => ({ rows: [], trouble: "crashed" })) });
