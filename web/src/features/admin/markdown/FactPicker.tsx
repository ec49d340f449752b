import { useState } from "react";
import { body } from "@/api/client";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Loaded } from "../AdminFrame";
import { useAdminQuery, whileWriting } from "../session";

interface Props {
  inMarkdown?: boolean;
  onInsert: (placeholder: string) => void;
}

/** Offers the placeholders for facts that are stated once. */
export function FactPicker({ inMarkdown, onInsert }: Props) {
  const [chosen, choose] = useState("");
  const groups = useAdminQuery(["facts"], () => body(whileWriting.GET("/api/ui/admin/facts")));
  return (
    <div className="flex items-end gap-2 bg-sand p-3 text-sm">
      <Loaded query={groups} failure="Failed to load the list">
        {(all) => (
          <>
            <Field
              label="What to insert"
              hint="It stays up to date when you change it later."
              className="min-w-0 flex-1"
            >
              {(control) => (
                <select {...control} value={chosen} onChange={(event) => choose(event.target.value)}>
                  <option value="">Choose one</option>
                  {all
                    .filter(({ needs_markdown }) => inMarkdown || !needs_markdown)
                    .map(({ title, facts }) => (
                      <optgroup key={title} label={title}>
                        {facts.map(({ id, name }) => (
                          <option key={id} value={id}>
                            {name}
                          </option>
                        ))}
                      </optgroup>
                    ))}
                </select>
              )}
            </Field>
            <Button variant="secondary" size="small" disabled={!chosen} onClick={() => onInsert(chosen)}>
              Insert
            </Button>
          </>
        )}
      </Loaded>
    </div>
  );
}
