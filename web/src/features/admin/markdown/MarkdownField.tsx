import clsx from "clsx";
import { Braces } from "lucide-react";
import { type KeyboardEvent, type SyntheticEvent, useRef, useState } from "react";
import { Field } from "@/ui/Field";
import { run, tools, typeBelow, typeInto } from "./commands";
import { FactPicker } from "./FactPicker";
import { Pictures, usePictures } from "./Pictures";
import { Toolbar } from "./Toolbar";

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  rows: number;
  /** It is the text of a whole page, so it takes headings, tables, footnotes and pictures. */
  whole?: boolean;
  required?: boolean;
  hint?: string;
  error?: string;
}

/** A Markdown area with its toolbar. Pictures come by picker, drop or paste. */
export function MarkdownField({ value, onChange, rows, whole, ...field }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const [isPicking, setPicking] = useState(false);
  const pictures = usePictures();
  const type = (text: string) => area.current && typeInto(area.current, text);
  const actions = tools
    .filter((tool) => whole || !tool.whole)
    .map((tool) => ({ ...tool, act: () => area.current && run(tool, area.current) }));
  const facts = {
    label: "Price, dose or citation",
    icon: Braces,
    expanded: isPicking,
    act: () => setPicking(!isPicking),
  };

  function shortcut(event: KeyboardEvent) {
    const isHeld = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    const action = isHeld && actions.find(({ key }) => key === event.key);
    if (!action) return;
    event.preventDefault();
    action.act();
  }

  function take(event: SyntheticEvent, { files }: DataTransfer) {
    if (files.length === 0 || !whole) return;
    event.preventDefault();
    pictures.upload.mutate([...files]);
  }

  return (
    <div className="min-w-0 space-y-3">
      <Field {...field}>
        {(control) => (
          <>
            <Toolbar label="Formatting" actions={[...actions, facts]} />
            {isPicking && (
              <FactPicker
                inMarkdown
                onInsert={(placeholder) => {
                  type(placeholder);
                  setPicking(false);
                }}
              />
            )}
            <textarea
              {...control}
              ref={area}
              required={field.required}
              rows={rows}
              className={clsx("control block rounded-t-none", whole && "min-h-64! font-mono text-[16px]")}
              placeholder={whole ? "Write in Markdown: ## Heading, **bold**, - list, [link](https://...)" : undefined}
              value={value}
              onChange={(event) => onChange(event.target.value)}
              onKeyDown={shortcut}
              onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
              onDrop={(event) => take(event, event.dataTransfer)}
              // Word processors put a picture of the selection on the clipboard beside its text.
              onPaste={(event) => event.clipboardData.getData("text/plain") || take(event, event.clipboardData)}
            />
          </>
        )}
      </Field>
      {whole && <Pictures {...pictures} onInsert={(picture) => area.current && typeBelow(area.current, picture)} />}
    </div>
  );
}
