import { useEffect, useEffectEvent, useState } from "react";
import { looksSame } from "@/lib/paths";
import { useLeaveWarning } from "@/lib/useLeaveWarning";

/** A form, and the saved version that it started from. */
export interface Work<Fields, Base> {
  fields: Fields;
  base?: Base;
}

export interface Kept<Fields, Base> extends Work<Fields, Base> {
  key: string;
  typedAt: string;
}

/** The texts that no open editor holds, newest first. Only a secure page has locks, and so can tell. */
async function leftBehind<Fields, Base>(prefix: string, read: (stored: object) => Fields) {
  const held = (await navigator.locks?.query())?.held ?? [];
  const parse = (key: string): Kept<Fields, Base>[] => {
    try {
      const { fields, base, typedAt } = JSON.parse(localStorage.getItem(key) ?? "");
      return [{ key, fields: read(fields), base, typedAt: new Date(typedAt).toISOString() }];
    } catch {
      return [];
    }
  };
  const keys = Object.keys(localStorage).filter(
    (key) => key.startsWith(prefix) && !held.some(({ name }) => name === key),
  );
  return keys.flatMap(parse).sort((a, b) => b.typedAt.localeCompare(a.typedAt));
}

function keep(key: string, { fields, base }: Work<unknown, unknown>): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ fields, base, typedAt: new Date() }));
    return true;
  } catch {
    return false;
  }
}

/**
 * An editor's text, copied to local storage on every change until it is saved. Each opening writes under a key of its
 * own, and holds a lock of that name, so that other tabs leave it alone. The newest text that was left behind comes
 * back by itself if nothing has been saved since it was typed. Any others are offered.
 */
export function useUnsaved<Fields, Base>(prefix: string, saved: Work<Fields, Base>, read: (stored: object) => Fields) {
  type Other = Kept<Fields, Base>;
  const [ownKey] = useState(() => prefix + Math.random().toString(36).slice(2));
  const [work, setWork] = useState(saved);
  const [others, setOthers] = useState<Other[]>([]);
  const [recovered, setRecovered] = useState<Other>();
  const [isAtRisk, setAtRisk] = useState(false);
  const isDirty = !looksSame(work.fields, saved.fields);
  const isStale = (other: Other) => !looksSame(other.base, saved.base);

  const offer = useEffectEvent((found: Other[]) => {
    const unsaved = found.filter(({ fields }) => !looksSame(fields, saved.fields));
    for (const { key } of found.filter((other) => !unsaved.includes(other))) localStorage.removeItem(key);
    setOthers(unsaved);
    const [newest] = unsaved;
    if (newest && !isDirty && !isStale(newest) && navigator.locks) switchTo(newest);
  });
  const find = useEffectEvent(() => leftBehind<Fields, Base>(prefix, read));
  useEffect(() => {
    const open = new AbortController();
    const closed = new Promise((resolve) => open.signal.addEventListener("abort", resolve));
    navigator.locks?.request(ownKey, () => closed);
    find().then((found) => open.signal.aborted || offer(found.filter(({ key }) => key !== ownKey)));
    return () => open.abort();
  }, [ownKey]);

  useEffect(() => {
    if (!isDirty) localStorage.removeItem(ownKey);
    setAtRisk(isDirty && !keep(ownKey, work));
  }, [ownKey, work, isDirty]);
  useLeaveWarning(isAtRisk);

  function discardOther(other: Other) {
    localStorage.removeItem(other.key);
    setOthers((all) => all.filter(({ key }) => key !== other.key));
  }

  /** Trades places with another kept text, so that neither is lost. */
  function switchTo(other: Other) {
    if (keep(ownKey, other)) discardOther(other);
    if (isDirty && keep(other.key, work)) {
      const mine = { ...work, key: other.key, typedAt: new Date().toISOString() };
      setOthers((all) => [mine, ...all.filter(({ key }) => key !== other.key)]);
    }
    setWork(other);
    setRecovered(other);
  }

  function discard() {
    localStorage.removeItem(ownKey);
    setWork(saved);
  }

  return {
    work,
    setWork,
    isDirty,
    isAtRisk,
    recovered: isDirty && work === recovered ? recovered : undefined,
    others,
    isStale,
    discard,
    discardOther,
    switchTo,
  };
}

export type Unsaved<Fields, Base> = ReturnType<typeof useUnsaved<Fields, Base>>;
