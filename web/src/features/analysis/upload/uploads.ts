import type { Schema } from "@/api/client";
import { createStore } from "@/lib/store";
import { inspect } from "@/reading/inspect";
import type { FileProblem, Part } from "@/reading/types";
import type { TestType } from "../types";

export interface Sheet extends Part {
  /** The visitor says that this unread part holds no results. */
  waived?: boolean;
}

export interface Upload {
  id: number;
  /** Its name may be a person's, so it is shown but never sent. */
  file: File;
  state: "waiting" | "done";
  password?: string;
  problem?: Pick<FileProblem, "message" | "remedy">;
  /** What was read, already masked. */
  sheets?: Sheet[];
  /** What the server found in its text, once the visitor has sent that. */
  found?: Schema<"Preview">;
  /** The id of the report that it goes into. */
  group?: number;
}

/** The files that will become one report. */
export interface Group {
  id: number;
  testType: TestType | "";
}

/** In memory only, and kept while the visitor looks at another page. */
export const uploads = createStore<Upload[]>([]);
export const groups = createStore<Group[]>([]);
/** More words to remove from every file, as typed. */
export const hiddenWords = createStore("");

let lastId = 0;

export function addFiles(files: File[]): void {
  for (const file of files) {
    const isSame = ({ file: other }: Upload) =>
      other.name === file.name && other.size === file.size && other.lastModified === file.lastModified;
    if (uploads.get().some(isSame)) continue;
    const id = ++lastId;
    uploads.set([...uploads.get(), { id, file, state: "waiting" }]);
    inspect(file).catch((problem) => changeUpload(id, { state: "done", problem }));
  }
}

export function changeUpload(id: number, change: Partial<Upload>): void {
  setUploads(uploads.get().map((upload) => (upload.id === id ? { ...upload, ...change } : upload)));
}

export function changeSheet(id: number, index: number, change: (sheet: Sheet) => Sheet): void {
  const sheets = uploads.get().find((upload) => upload.id === id)?.sheets;
  changeUpload(id, { sheets: sheets?.map((sheet, at) => (at === index ? change(sheet) : sheet)) });
}

export function removeUploads(ids: number[]): void {
  setUploads(uploads.get().filter(({ id }) => !ids.includes(id)));
}

/** Also lets go of the reports and hidden words that no file needs any more. */
function setUploads(next: Upload[]): void {
  uploads.set(next);
  groups.set(groups.get().filter(({ id }) => next.some(({ group }) => group === id)));
  if (next.length === 0) hiddenWords.set("");
}

/** Put a file in it at once: a group without files is dropped. */
export function newGroup(testType: TestType | ""): number {
  const id = ++lastId;
  groups.set([...groups.get(), { id, testType }]);
  return id;
}

export function changeGroup(id: number, change: Partial<Group>): void {
  groups.set(groups.get().map((group) => (group.id === id ? { ...group, ...change } : group)));
}
