import { useSyncExternalStore } from "react";

export interface Store<T> {
  get(): T;
  set(value: T): void;
  use(): T;
}

const CARRIED = "gutguide-reload";

const named = new Map<string, () => unknown>();
const resets: (() => void)[] = [];

/** For what is remembered outside a store. */
export function onReset(reset: () => void): void {
  resets.push(reset);
}

export function resetStores(): void {
  for (const reset of resets) reset();
}

/** What the page before a reload left for this one. It is erased as it is read. */
const carried: Record<string, unknown> = (() => {
  try {
    const text = sessionStorage.getItem(CARRIED);
    sessionStorage.removeItem(CARRIED);
    return JSON.parse(text ?? "{}");
  } catch {
    return {};
  }
})();

/** Reloads the page, and hands the stores that have a name to the next one. */
export function reloadKeepingStores(): void {
  const values = Object.fromEntries([...named].map(([name, get]) => [name, get()]));
  try {
    sessionStorage.setItem(CARRIED, JSON.stringify({ ...carried, ...values }));
  } finally {
    location.reload();
  }
}

/**
 * A value that outlives pages but not the tab. The server only ever sees `initial`.
 * One with a `name` must be plain data whose shape the next release can still read.
 */
export function createStore<T>(initial: T, name?: string): Store<T> {
  let value = name && name in carried ? (carried[name] as T) : initial;
  if (name) named.set(name, () => value);
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const get = () => value;
  const set = (next: T) => {
    value = next;
    for (const listener of listeners) listener();
  };
  onReset(() => set(initial));
  return {
    get,
    set,
    use: function useStore() {
      return useSyncExternalStore(subscribe, get, () => initial);
    },
  };
}
