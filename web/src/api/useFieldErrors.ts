import { useState } from "react";
import { looksSame, valueAt } from "@/lib/paths";
import { fieldErrors } from "./client";

/** What the server said of each field, until that field is changed. `error` goes too, once all of them are. */
export function useFieldErrors<E>(error: E, values: unknown): { errors: Record<string, string>; error?: E } {
  const [refused, setRefused] = useState({ error, values });
  if (refused.error !== error) setRefused({ error, values });
  const all = Object.entries(fieldErrors(error));
  const standing = all.filter(([path]) => looksSame(valueAt(refused.values, path), valueAt(values, path)));
  return { errors: Object.fromEntries(standing), error: standing.length > 0 || all.length === 0 ? error : undefined };
}
