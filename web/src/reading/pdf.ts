import "./pdfPolyfills";
import {
  GlobalWorkerOptions,
  getDocument,
  PasswordResponses,
  type PDFDocumentProxy,
  type PDFPageProxy,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import dingbats from "pdfjs-dist/standard_fonts/FoxitDingbats.pfb?url";
import symbol from "pdfjs-dist/standard_fonts/FoxitSymbol.pfb?url";
import jbig2 from "pdfjs-dist/wasm/jbig2.wasm?url";
import openjpeg from "pdfjs-dist/wasm/openjpeg.wasm?url";
import { request } from "@/api/client";
import { checksumsHold } from "./checksums";
import { toColumns, withoutEmptyEnd } from "./columns";
import { bytesOf, DAMAGED } from "./inspect";
import workerUrl from "./pdf.worker.ts?worker&url";
import { draw, type Survey, survey } from "./pdfPage";
import { checkPages, checkScans, isOverLimit, picturesToRead } from "./pdfPlan";
import type { Job } from "./readFile";
import type { Row } from "./rows";
import { downloaded } from "./stoppage";
import { FileProblem, type Part } from "./types";

GlobalWorkerOptions.workerSrc = workerUrl;

/** The decoders that scanners' pictures need, and the two fonts that no system has a stand-in for. */
const extras: Record<string, string> = {
  "jbig2.wasm": jbig2,
  "openjpeg.wasm": openjpeg,
  "FoxitDingbats.pfb": dingbats,
  "FoxitSymbol.pfb": symbol,
};

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = extras[filename];
    if (!url) throw new Error(`${filename} is not shipped`);
    return new Uint8Array(await (await request(url)).arrayBuffer());
  }
}

export async function readPdf(file: File, job: Job): Promise<Part[]> {
  const data = await bytesOf(file);
  const isIntact = await checksumsHold(data);
  // pdf.js gets it from the cache, and would not say that a failure was the network's.
  await downloaded(request(workerUrl).then((script) => script.blob()));
  // This build of pdf.js has no `eval`, and a PDF's scripts run only in its viewer, which is not shipped.
  const task = getDocument({
    data,
    password: job.password,
    BinaryDataFactory,
    useWorkerFetch: false,
    // Otherwise a damaged page gives whatever came before the damage.
    stopAtErrors: true,
    verbosity: 0,
  });
  const close = () => void task.destroy();
  job.signal.addEventListener("abort", close);
  try {
    job.signal.throwIfAborted();
    const pdf = await task.promise.catch(refuse);
    if (pdf.numPages === 0) throw new FileProblem(DAMAGED);
    checkPages(pdf.numPages);
    const parts = await readPages(pdf, job);
    // Some programs write no checksums, so a failed one warns and does not refuse.
    return isIntact ? parts : [...parts, { rows: [], trouble: "damaged" }];
  } finally {
    job.signal.removeEventListener("abort", close);
    close();
  }
}

/** All the text comes first, since it is quick and shows how many pictures there are. */
async function readPages(pdf: PDFDocumentProxy, job: Job): Promise<Part[]> {
  const pages = pdf.numPages;
  const label = (page: number) => `Reading page ${page} of ${pages}`;
  const layers = await pdf.getOptionalContentConfig().catch(refuse);
  const surveys: (Survey | undefined)[] = [];
  for (let page = 1; page <= pages; page++) {
    job.onProgress({ label: label(page), done: (page - 1) / pages });
    surveys.push(await withPage(pdf, page, job, (proxy) => survey(proxy, layers)));
    checkScans(surveys);
  }

  const lines = toColumns(surveys.flatMap((found) => found?.rows ?? []));
  const cellsOf = (row: Row) =>
    withoutEmptyEnd((lines.get(row)?.slots ?? row).map((piece) => ({ text: piece?.text ?? "" })));
  const pictures = picturesToRead(surveys);
  const parts: Part[] = [];
  for (const [at, found] of surveys.entries()) {
    const [page, area, inset] = [at + 1, pictures[at], Boolean(found?.rows.length)];
    if (!found) parts.push({ page, rows: [], trouble: "damaged" });
    else if (inset) parts.push({ page, rows: found.rows.map(cellsOf) });
    if (!found || !area) continue;
    if (!found.isSparse && isOverLimit(pictures)) {
      parts.push({ page, inset, rows: [], trouble: "too-many" });
      continue;
    }
    const report = (done: number) => job.onProgress({ label: label(page), done: (at + done) / pages });
    report(0);
    const bitmap = await withPage(pdf, page, job, (proxy) => draw(proxy, area, inset));
    const reading = bitmap ? await job.ocr.read(bitmap, job, report) : { rows: [], trouble: "damaged" as const };
    parts.push({ page, inset, ...reading });
  }
  return parts;
}

/** Gives nothing for a damaged page, and frees the page's pictures afterward. */
async function withPage<T>(pdf: PDFDocumentProxy, number: number, job: Job, use: (page: PDFPageProxy) => Promise<T>) {
  const result = await pdf
    .getPage(number)
    .then((page) => use(page).finally(() => page.cleanup()))
    .catch(() => undefined);
  job.signal.throwIfAborted();
  return result;
}

function refuse(error: Error & { code?: number }): never {
  if (error.name === "PasswordException") {
    const wrong = error.code === PasswordResponses.INCORRECT_PASSWORD;
    throw new FileProblem(wrong ? "That password did not open this PDF." : "This PDF needs its password.", "password");
  }
  throw /^(InvalidPDF|UnknownError)Exception$/.test(error.name) ? new FileProblem(DAMAGED) : error;
}
