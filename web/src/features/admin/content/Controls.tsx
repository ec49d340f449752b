import { looksSame, valueAt } from "@/lib/paths";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Disclosure } from "@/ui/Disclosure";
import { TextField } from "@/ui/TextField";
import { MarkdownField } from "../markdown/MarkdownField";
import { ChoiceField } from "./ChoiceField";
import { useItemForm } from "./context";
import { ListField, Marked } from "./ListField";
import { entriesOf, type FormField } from "./values";

const CHARS_A_ROW = 80;

function rowsFor(text: string, least: number): number {
  const rows = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / CHARS_A_ROW)), 0);
  return Math.min(24, Math.max(least, rows));
}

/** A form, drawn from the content's schema. Its groups fold, except one that opens it. */
export function Fields({ fields, within = "" }: { fields: FormField[]; within?: string }) {
  const { values } = useItemForm();
  return fields.map((field, index) => {
    const { control, label, hint } = field;
    const path = within + field.name;
    if (control.type === "key") return null;
    if (control.type === "list" && control.fixed && entriesOf(valueAt(values, path)).length === 0) return null;
    if (control.type !== "group") return <Undoable key={path} field={field} path={path} />;
    return (
      <Disclosure key={path} open={index === 0} summary={label} className="rounded-xl border border-line px-4">
        <fieldset aria-label={label} className="min-w-0 space-y-5">
          {hint && <p className="text-sm text-muted">{hint}</p>}
          <Fields fields={control.fields} within={`${path}.`} />
        </fieldset>
      </Disclosure>
    );
  });
}

function Undoable({ field, path }: { field: FormField; path: string }) {
  const { values, original, set } = useItemForm();
  // An entry of a list may have moved, so only the list as a whole has an original.
  const differs = original && !/\.\d/.test(path) && !looksSame(valueAt(values, path), valueAt(original, path));
  return (
    <div className="min-w-0">
      <AnyControl field={field} path={path} />
      {differs && (
        <Button
          variant="quiet"
          size="small"
          aria-label={`Undo my changes to ${field.label}`}
          className="-mb-3 -ml-4"
          onClick={() => confirm(`Put "${field.label}" back to the original?`) && set(path, valueAt(original, path))}
        >
          Undo my changes
        </Button>
      )}
    </div>
  );
}

function AnyControl({ field, path }: { field: FormField; path: string }) {
  const { values, errors, set } = useItemForm();
  const { control, label, hint, required } = field;
  const value = String(valueAt(values, path) ?? "");
  const props = { label, hint, required, value, error: errors[path], onChange: (typed: string) => set(path, typed) };
  switch (control.type) {
    case "text": {
      const rows = control.long || value.includes("\n") ? rowsFor(value, 2) : undefined;
      return <TextField {...props} rows={rows} />;
    }
    case "markdown": {
      const whole = path === "body";
      return <MarkdownField {...props} whole={whole} rows={rowsFor(value, whole ? 14 : 3)} />;
    }
    case "money": {
      const stored = valueAt(values, path);
      const shown = typeof stored === "number" && stored % 1 !== 0 ? stored.toFixed(2) : value;
      return <TextField {...props} value={shown} inputMode="decimal" className="[&>input]:max-w-40" />;
    }
    case "number":
      return (
        <TextField {...props} inputMode={control.decimals ? "decimal" : "numeric"} className="[&>input]:max-w-40" />
      );
    case "day":
      return <TextField {...props} type="date" max="9999-12-31" className="[&>input]:max-w-52" />;
    case "choice":
      return <ChoiceField {...props} from={control.from} />;
    case "flag":
      return (
        <Marked hint={hint} error={errors[path]} hintLast>
          <Checkbox checked={value === "true"} onChange={(checked) => set(path, checked)}>
            <span className="font-semibold">{label}</span>
          </Checkbox>
        </Marked>
      );
    case "list":
      return (
        <ListField field={field} list={control} path={path}>
          {(entry, label) => (
            <AnyControl path={entry} field={{ ...field, label, hint: "", required: false, control: control.item }} />
          )}
        </ListField>
      );
    case "group":
      return (
        <fieldset className="grid min-w-0 gap-3 md:grid-cols-2 [&>:has(textarea,ol)]:col-span-full">
          <legend className="eyebrow mb-2">{label}</legend>
          <Fields fields={control.fields} within={`${path}.`} />
        </fieldset>
      );
    case "key":
      return null;
  }
}
