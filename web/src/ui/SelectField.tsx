import { Field } from "./Field";

interface Props<T extends string> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
  required?: boolean;
  hint?: string;
  error?: string;
  className?: string;
}

export function SelectField<T extends string>({ value, options, onChange, ...field }: Props<T>) {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} autoComplete="off" value={value} onChange={(event) => onChange(event.target.value as T)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
