import { useState } from "react";
import type { Schema } from "@/api/client";
import { Badge, type BadgeTone } from "@/ui/Badge";
import { Bullets } from "@/ui/Bullets";
import { Disclosure } from "@/ui/Disclosure";
import { usePaged } from "@/ui/Pager";
import { SelectField } from "@/ui/SelectField";

const PAGE_SIZE = 20;

/** Those that need attention come first. */
const outcomes: Record<Schema<"ImportOutcome">, [string, BadgeTone]> = {
  refused: ["Refused", "red"],
  draft: ["Draft", "neutral"],
  scheduled: ["Scheduled", "green"],
  public: ["Public", "solid"],
  skipped: ["Skipped", "neutral"],
  present: ["Already here", "neutral"],
};

export function Outcomes({ report: { items, notes }, isDone }: { report: Schema<"ImportReport">; isDone: boolean }) {
  const [only, setOnly] = useState("");
  const groups = Object.entries(outcomes)
    .map(([id, [label]]) => ({ id, label, items: items.filter(({ outcome }) => outcome === id) }))
    .filter(({ items }) => items.length > 0);
  const listed = groups.filter(({ id }) => !only || id === only).flatMap(({ items }) => items);
  const { shown, pager, list } = usePaged(listed, PAGE_SIZE, `${only} ${isDone} ${items.length}`);
  const all = groups.map(({ label, items }) => `${items.length} ${label.toLowerCase()}`).join(", ");
  return (
    <section aria-label="What becomes of each file" className="space-y-3 text-sm wrap-anywhere">
      {notes.length > 0 && <Bullets items={notes} />}
      {groups.length > 1 && (
        <SelectField
          label="Show"
          className="max-w-lg"
          value={only}
          options={[
            ["", `All: ${all}`],
            ...groups.map(({ id, label, items }) => [id, `${label} (${items.length})`] as const),
          ]}
          onChange={setOnly}
        />
      )}
      <ul {...list} className="divide-y divide-line">
        {shown.map((item) => (
          <li key={items.indexOf(item)} className="space-y-1 py-3">
            <p className="flex flex-wrap items-center gap-x-3">
              <Badge tone={outcomes[item.outcome][1]}>{outcomes[item.outcome][0]}</Badge>
              <span className="min-w-0 font-semibold">{item.file}</span>
              {isDone && item.outcome === "public" && item.path ? (
                <a href={item.path} target="_blank" rel="noopener" className="link min-w-0">
                  {item.path}
                </a>
              ) : (
                <span className="min-w-0 text-muted">{item.path}</span>
              )}
            </p>
            {item.notes.length > 0 && <Bullets items={item.notes} />}
          </li>
        ))}
      </ul>
      {pager}
    </section>
  );
}

export function MissingPictures({ pictures }: { pictures: Schema<"MissingPicture">[] }) {
  const { shown, pager, list } = usePaged(
    [...new Set(pictures.map(({ name, used_in }) => `${name}, in "${used_in}"`))],
    PAGE_SIZE,
    "",
    "missing",
  );
  if (pictures.length === 0) return null;
  return (
    <Disclosure summary={`Missing pictures (${pictures.length})`} className="border-y border-line">
      <p className="text-sm">
        Choose them, or a zip that holds them, above. Until then readers see a note in each one's place.
      </p>
      <ul {...list} className="space-y-1 text-sm wrap-anywhere">
        {shown.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {pager}
    </Disclosure>
  );
}
