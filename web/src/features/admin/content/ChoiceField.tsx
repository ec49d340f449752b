import { useId, useState } from "react";
import { SelectField } from "@/ui/SelectField";
import { TextField } from "@/ui/TextField";
import { useItemForm } from "./context";

const MOST_TO_SCROLL = 100;
const SUGGESTIONS = 30;

interface Props {
  from: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
  required: boolean;
  hint: string;
  error?: string;
}

export function ChoiceField({ from, required, ...field }: Props) {
  const options = useItemForm().choices[from] ?? [];
  const list = useId();
  /** What was typed, and the id that it came to. */
  const [typed, setTyped] = useState<{ text: string; value: string }>();
  const chosen = options.find(({ id }) => id === field.value);

  if (options.length <= MOST_TO_SCROLL) {
    const other = chosen || !field.value ? [] : [[field.value, field.value] as const];
    const all = [
      ["", required ? "Choose one" : "None"] as const,
      ...other,
      ...options.map(({ id, name }) => [id, name] as const),
    ];
    return <SelectField {...field} required={required} options={all} />;
  }

  const text = typed?.value === field.value ? typed.text : (chosen?.name ?? field.value);
  const plain = (name: string) => name.trim().toLowerCase();
  const matching = options.filter(({ name }) => plain(name).includes(plain(text)));
  function type(text: string) {
    const value = options.find(({ name }) => plain(name) === plain(text))?.id ?? text;
    setTyped({ text, value });
    field.onChange(value);
  }
  return (
    <>
      <TextField {...field} required={required} list={list} placeholder="Type to search" value={text} onChange={type} />
      <datalist id={list}>
        {matching
          .toSorted((a, b) => a.name.length - b.name.length)
          .slice(0, SUGGESTIONS)
          .map(({ id, name }) => (
            <option key={id} value={name} />
          ))}
      </datalist>
    </>
  );
}
