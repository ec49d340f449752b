import { createContext, use } from "react";
import type { Choices, Values } from "./values";

/** The item being edited, for the controls at any depth. */
export interface ItemFormState {
  values: Values;
  original?: Values | null;
  choices: Choices;
  errors: Record<string, string>;
  set(path: string, value: unknown): void;
  /** Asks whether a guarded line may go. A yes is not asked for again at the save. */
  mayRemove(line: string): boolean;
}

export const ItemFormContext = createContext<ItemFormState | null>(null);

export function useItemForm(): ItemFormState {
  const form = use(ItemFormContext);
  if (!form) throw new Error("A control is outside its form");
  return form;
}
