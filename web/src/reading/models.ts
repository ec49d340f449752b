import runtimeUrl from "onnxruntime-web/ort-wasm-simd-threaded.mjs?url";
import wasmUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import type { Schema } from "@/api/client";
import { sum } from "@/lib/sum";
import { downloaded } from "./stoppage";

export type ModelFile = Schema<"OcrModelFile">;

export interface Models {
  detector: InferenceSession;
  recognizer: InferenceSession;
  /** By the recognizer's class: blank, its list, then space. */
  characters: string[];
}

/** Only sizes the runtime's share of the progress bar. */
const WASM_BYTES = 15_000_000;
const MAX_THREADS = 4;
/** The runtime would wait forever for a thread that the browser does not start. */
const START_MS = 60_000;

export async function loadModels(files: ModelFile[], report: (done: number) => void): Promise<Models> {
  const total = WASM_BYTES + sum(files.map(({ bytes }) => bytes));
  let [loaded, reported] = [0, 0];
  const count = (bytes: number) => {
    loaded += bytes;
    if (loaded - reported < total / 100) return;
    reported = loaded;
    report(Math.min(1, loaded / total));
  };
  report(0);
  // The runtime fetches its script again, from the cache. Here a failure is known to be the network's.
  const urls = [wasmUrl, ...files.map(({ url }) => url), runtimeUrl];
  const [wasm, detector, recognizer, list] = await downloaded(Promise.all(urls.map((url) => download(url, count))));
  if (!detector || !recognizer) throw new Error("A model is missing");
  env.logLevel = "fatal";
  env.wasm.wasmBinary = wasm;
  env.wasm.initTimeout = START_MS;
  env.wasm.numThreads = crossOriginIsolated ? Math.min(MAX_THREADS, navigator.hardwareConcurrency) : 1;
  // Its threads start from this script, and must not start from ours.
  env.wasm.wasmPaths = { mjs: runtimeUrl, wasm: wasmUrl };
  const open = (model: ArrayBuffer) => InferenceSession.create(model, { logSeverityLevel: 4 });
  return {
    detector: await open(detector),
    recognizer: await open(recognizer),
    characters: ["", ...new TextDecoder().decode(list).split(/\r?\n/).filter(Boolean), " "],
  };
}

async function download(url: string, count: (bytes: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** For blue, green and red, each from 0 to 1. */
export interface Scaling {
  means: [number, number, number];
  deviations: [number, number, number];
}

/** Both models take one color after another. */
export async function infer(session: InferenceSession, { data, width, height }: ImageData, scaling: Scaling) {
  const plane = width * height;
  const input = new Float32Array(3 * plane);
  for (const channel of [0, 1, 2] as const) {
    const [mean, deviation] = [255 * scaling.means[channel], 255 * scaling.deviations[channel]];
    for (let at = 0; at < plane; at++)
      input[channel * plane + at] = ((data[4 * at + 2 - channel] as number) - mean) / deviation;
  }
  const outputs = await session.run({ [session.inputNames[0] as string]: new Tensor(input, [1, 3, height, width]) });
  const output = Object.values(outputs)[0] as Tensor;
  return { values: output.data as Float32Array, shape: output.dims };
}
