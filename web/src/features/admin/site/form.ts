import type { Schema } from "@/api/client";
import { valueAt, withValueAt } from "@/lib/paths";

export type Settings = Schema<"SiteSettings">;

/** The settings being edited. Fields are named by the dotted paths that the server's errors use. */
export interface SettingsForm {
  settings: Settings;
  set(path: string, value: unknown): void;
  field(path: string): { value: string; onChange: (value: string) => void; error?: string };
}

export function settingsForm(
  settings: Settings,
  onChange: (settings: Settings) => void,
  errors: Record<string, string>,
): SettingsForm {
  const set = (path: string, value: unknown) => onChange(withValueAt(settings, path, value));
  return {
    settings,
    set,
    field: (path) => ({
      value: String(valueAt(settings, path) ?? ""),
      onChange: (value) => set(path, value),
      error: errors[path],
    }),
  };
}
