import { valueAt } from "@/lib/paths";
import { TextField } from "@/ui/TextField";
import { asText, type Choices, type Placed, type Values } from "./values";

interface Props {
  fields: Placed[];
  values: Values;
  whose: string;
  choices: Choices;
}

/** Some fields of another version, as text that can be copied. */
export function Others({ fields, values, whose, choices }: Props) {
  return fields.map(({ path, label, control }) => {
    const text = asText(control, valueAt(values, path), choices);
    const rows = text.length > 200 ? 8 : 2;
    return <TextField key={path} readOnly label={`${label}, ${whose}`} rows={rows} value={text} onChange={() => {}} />;
  });
}
