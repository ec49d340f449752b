import { createStore } from "@/lib/store";

const REMOVE_AFTER_MS = 1_000_000;

export interface ToastContent {
  title: string;
  description?: string;
  destructive?: boolean;
}

export interface Toast extends ToastContent {
  id: number;
  open: boolean;
}

/** Only one shows at a time: a new toast replaces the last. */
export const current = createStore<Toast | null>(null);
let lastId = 0;

export function toast(content: ToastContent): number {
  current.set({ ...content, id: ++lastId, open: true });
  return lastId;
}

export function updateToast(id: number, changes: Partial<Omit<Toast, "id">>): void {
  const shown = current.get();
  if (shown?.id === id) current.set({ ...shown, ...changes });
}

export function dismissToast(id: number): void {
  updateToast(id, { open: false });
  setTimeout(() => removeToast(id), REMOVE_AFTER_MS);
}

function removeToast(id: number): void {
  if (current.get()?.id === id) current.set(null);
}
