import { type Changes, merged, stamped } from "@/device/cells";
import { type Change, getLocal, mergeDocs, onChange, read, write } from "@/device/database";
import type { Doc } from "@/device/format";
import { createStore, resetStores } from "@/lib/store";
import { createTurns } from "@/lib/turns";
import { forgetKept } from "@/lib/useKept";
import { askBeforeLeaving } from "@/lib/useLeaveWarning";
import { type Diary, diaryOf } from "./model/diary";

interface State {
  /** What is stored, with the unsaved changes laid over it. Absent until it has been read. */
  diary?: Diary;
  lastBackup?: string;
  isSaving?: boolean;
  readError?: unknown;
  saveError?: unknown;
}

const state = createStore<State>({});
let saved = new Map<string, Doc>();
/** A change stays here, and on the page, until the device has taken it. */
const unsaved = new Map<string, Doc>();
const inTurn = createTurns();

function publish(changes: State = {}): void {
  const docs = new Map(saved);
  for (const doc of unsaved.values()) docs.set(doc.id, merged(saved.get(doc.id), doc));
  state.set({ ...state.get(), diary: diaryOf(docs), isSaving: unsaved.size > 0, ...changes });
}

export function edit(id: string, changes: Changes): void {
  unsaved.set(id, merged(unsaved.get(id), stamped(id, changes, state.get().diary?.docs.get(id))));
  publish();
  save();
}

export function save(): Promise<void> {
  return inTurn(async () => {
    const docs = [...unsaved.values()];
    if (docs.length === 0) return;
    try {
      const changed = await write({ docs: docs.map(({ id }) => id) }, (transaction) => mergeDocs(transaction, docs));
      for (const doc of changed) saved.set(doc.id, doc);
      for (const doc of docs) if (unsaved.get(doc.id) === doc) unsaved.delete(doc.id);
      publish({ saveError: undefined });
    } catch (saveError) {
      publish({ saveError });
    }
  });
}

/** The tab's memory goes too: quiz answers, half-entered results and all. */
function forgetAll(): void {
  saved.clear();
  unsaved.clear();
  resetStores();
  forgetKept();
  publish();
}

export function load({ docs: ids = [], erased }: Change = { docs: "all" }): Promise<void> {
  if (erased) forgetAll();
  return inTurn(async () => {
    try {
      const stored = await read(async (transaction) => {
        const store = transaction.objectStore("docs");
        const [lastBackup, docs] = await Promise.all([
          getLocal(transaction, "lastBackup"),
          ids === "all" ? store.getAll() : Promise.all(ids.map((id) => store.get(id))),
        ]);
        return { docs, lastBackup };
      });
      if (ids === "all") saved = new Map();
      for (const doc of stored?.docs ?? []) if (doc) saved.set(doc.id, doc);
      publish({ lastBackup: stored?.lastBackup, readError: undefined });
    } catch (readError) {
      state.set({ ...state.get(), readError });
    }
  });
}

// Reading begins as soon as this code arrives, and the tab then follows the device for as long as it lives.
load();
onChange(load);
// A phone may put a tab to sleep, and it then hears nothing.
document.addEventListener("visibilitychange", () => document.hidden || load());
window.addEventListener("beforeunload", (event) => state.get().saveError && askBeforeLeaving(event));

export const useDiaryState = state.use;
