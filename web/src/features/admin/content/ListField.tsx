import clsx from "clsx";
import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { valueAt } from "@/lib/paths";
import { capitalize } from "@/lib/words";
import { Button, IconButton } from "@/ui/Button";
import { typeInto } from "../markdown/commands";
import { FactPicker } from "../markdown/FactPicker";
import { useItemForm } from "./context";
import { asText, blank, type Control, entriesOf, type FormField } from "./values";

interface MarkedProps {
  legend?: string;
  hint: string;
  hintLast?: boolean;
  error?: string;
  children: ReactNode;
}

/** A hint and an error for something that is not one control. */
export function Marked({ legend, hint, hintLast, error, children }: MarkedProps) {
  const id = useId();
  const help = hint && <p className="text-sm text-muted">{hint}</p>;
  return (
    <fieldset
      tabIndex={-1}
      data-invalid={error ? "" : undefined}
      aria-describedby={error ? id : undefined}
      className={clsx("min-w-0", error && "border-l-4 border-red pl-3")}
    >
      {legend && <legend className="font-semibold">{legend}</legend>}
      {!hintLast && help}
      {error && (
        <p id={id} role="alert" className="text-sm font-semibold text-red">
          {error}
        </p>
      )}
      {children}
      {hintLast && help}
    </fieldset>
  );
}

interface Props {
  field: FormField;
  list: Extract<Control, { type: "list" }>;
  path: string;
  /** Draws one entry. */
  children: (path: string, label: string) => ReactNode;
}

export function ListField({ field, list: { item, noun, fixed }, path, children }: Props) {
  const { values, errors, choices, set, mayRemove } = useItemForm();
  const entries = entriesOf(valueAt(values, path));
  const rows = useRef<HTMLOListElement>(null);
  const adder = useRef<HTMLButtonElement>(null);
  const lastArea = useRef<HTMLTextAreaElement>(null);
  const [isPicking, setPicking] = useState(false);

  /** Focus goes with the change, so that a keyboard keeps its place. */
  function change(changed: unknown[], focused?: number) {
    flushSync(() => set(path, changed));
    const row = focused === undefined ? undefined : rows.current?.children[focused];
    (row?.querySelector<HTMLElement>("input, textarea, select") ?? adder.current)?.focus();
  }
  const move = (from: number, to: number) => change(entries.toSpliced(from, 1).toSpliced(to, 0, entries[from]), to);
  function remove(index: number) {
    const text = asText(item, entries[index], choices);
    if (!field.guarded || !text || mayRemove(`${field.label}: ${text}`)) change(entries.toSpliced(index, 1));
  }
  function insertFact(placeholder: string) {
    const area = lastArea.current?.isConnected
      ? lastArea.current
      : rows.current?.lastElementChild?.querySelector("textarea");
    if (area) typeInto(area, placeholder);
    setPicking(false);
  }

  return (
    <Marked legend={field.required ? `${field.label} *` : field.label} hint={field.hint} error={errors[path]}>
      <ol
        ref={rows}
        className="mt-1.5 space-y-2"
        onFocus={({ target }) => {
          if (target instanceof HTMLTextAreaElement) lastArea.current = target;
        }}
      >
        {entries.map((_, index) => {
          const [entry, name] = [`${path}.${index}`, `${noun} ${index + 1}`];
          const isGroup = item.type === "group";
          return (
            <li
              key={entry}
              className={clsx(
                "flex items-start gap-x-1 max-sm:flex-col",
                isGroup && "rounded-xl border border-line bg-ground p-3",
              )}
            >
              <div
                className={clsx("w-full min-w-0 flex-1", !isGroup && "[&>div>label]:sr-only [&>div>div>label]:sr-only")}
              >
                {children(entry, capitalize(name))}
              </div>
              {!fixed && (
                <div className="flex text-leaf max-sm:self-end sm:mt-1.5 [&_svg]:size-[18px]">
                  <IconButton
                    label={`Move ${name} up`}
                    icon={ArrowUp}
                    disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <IconButton
                    label={`Move ${name} down`}
                    icon={ArrowDown}
                    disabled={index === entries.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                  <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => remove(index)} />
                </div>
              )}
            </li>
          );
        })}
      </ol>
      <div className="mt-2 flex flex-wrap gap-2">
        {!fixed && (
          <Button
            ref={adder}
            variant="secondary"
            size="small"
            onClick={() => change([...entries, blank(item)], entries.length)}
          >
            <Plus size={18} />
            {`Add ${/^[aeio]/.test(noun) ? "an" : "a"} ${noun}`}
          </Button>
        )}
        {item.type === "text" && item.long && item.fills && entries.length > 0 && (
          <Button variant="quiet" size="small" aria-expanded={isPicking} onClick={() => setPicking(!isPicking)}>
            Insert a price, dose or setting
          </Button>
        )}
      </div>
      {isPicking && <FactPicker onInsert={insertFact} />}
    </Marked>
  );
}
