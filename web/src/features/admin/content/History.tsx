import { useState } from "react";
import { body } from "@/api/client";
import { formatMoment } from "@/lib/dates";
import { looksSame, valueAt } from "@/lib/paths";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Notice } from "@/ui/Notice";
import { SelectField } from "@/ui/SelectField";
import { Loaded } from "../AdminFrame";
import { admin, useAdminQuery } from "../session";
import { Others } from "./Others";
import type { Item } from "./useItem";
import { type Choices, flatten, type Values } from "./values";

interface Props {
  item: Item;
  mine: Values;
  choices: Choices;
  onRestore: (values: Values) => boolean;
}

export function History({ item: { history, fields }, mine, choices, onRestore }: Props) {
  const [chosen, choose] = useState("");
  const [restored, setRestored] = useState<Values>();
  const version = useAdminQuery(
    ["content-version", chosen],
    () => body(admin.GET("/api/ui/admin/content-versions/{id}", { params: { path: { id: Number(chosen) } } })),
    chosen !== "",
  );
  if (history.length === 0) return null;
  const options = history.map(({ id, saved_at, note }) => [String(id), `${formatMoment(saved_at)} · ${note}`] as const);
  return (
    <Disclosure summary={`History (${history.length})`} className="border-y border-line">
      <SelectField
        label="Version saved"
        value={chosen}
        options={[["", "Choose a time"], ...options]}
        onChange={choose}
      />
      {chosen && (
        <Loaded query={version} failure="Failed to load that version">
          {(values) => {
            if (restored === mine && restored === values)
              return <Notice tone="success">That version is in the form above. Save it to keep it.</Notice>;
            const differing = flatten(fields).filter(
              ({ path }) => !looksSame(valueAt(values, path), valueAt(mine, path)),
            );
            if (differing.length === 0) return <p>Its text is the same as in the form.</p>;
            return (
              <>
                <Others fields={differing} values={values} whose="earlier" choices={choices} />
                <Button variant="secondary" size="small" onClick={() => onRestore(values) && setRestored(values)}>
                  Restore this version into the form
                </Button>
              </>
            );
          }}
        </Loaded>
      )}
    </Disclosure>
  );
}
