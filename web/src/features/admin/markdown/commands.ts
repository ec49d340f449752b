import {
  bold,
  heading2,
  heading3,
  type ICommand,
  italic,
  link,
  orderedListCommand,
  quote,
  TextAreaCommandOrchestrator,
  TextAreaTextApi,
  table,
  unorderedListCommand,
} from "@uiw/react-md-editor/commands";
import {
  Bold,
  Heading2,
  Heading3,
  Italic,
  Link,
  List,
  ListOrdered,
  type LucideIcon,
  Quote,
  Superscript,
  Table,
} from "lucide-react";

/** Puts a mark after the selection, and the cursor in its note at the end. */
const footnote: ICommand = {
  execute({ text, selection }, area) {
    const used = [...text.matchAll(/\[\^(\d+)\]/g)].map(([, number]) => Number(number));
    const mark = `[^${Math.max(0, ...used) + 1}]`;
    area.setSelectionRange({ start: selection.end, end: selection.end });
    const end = area.replaceSelection(mark).text.length;
    area.setSelectionRange({ start: end, end });
    area.replaceSelection(`\n\n${mark}: `);
  },
};

export interface Tool {
  label: string;
  icon: LucideIcon;
  command: ICommand;
  /** With Ctrl or Command. */
  key?: string;
  /** Only for the text of a whole page. */
  whole?: boolean;
}

export const tools: Tool[] = [
  { label: "Bold", icon: Bold, command: bold, key: "b" },
  { label: "Italic", icon: Italic, command: italic, key: "i" },
  { label: "Link", icon: Link, command: link, key: "k" },
  { label: "Heading", icon: Heading2, command: heading2, whole: true },
  { label: "Subheading", icon: Heading3, command: heading3 },
  { label: "Bulleted list", icon: List, command: unorderedListCommand },
  { label: "Numbered list", icon: ListOrdered, command: orderedListCommand },
  { label: "Quotation", icon: Quote, command: quote, whole: true },
  { label: "Table", icon: Table, command: table, whole: true },
  { label: "Footnote", icon: Superscript, command: footnote, whole: true },
];

/** The library acts on the word at the cursor. A block there would cut a figure from its unit, so it gets whole lines. */
export function run({ command }: Tool, area: HTMLTextAreaElement): void {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const selected = value.slice(start, end);
  const lineStart = start === 0 ? 0 : value.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = `${value}\n`.indexOf("\n", selected.endsWith("\n") ? end - 1 : end);
  if (command === table) area.setSelectionRange(lineEnd, lineEnd);
  else if ([quote, unorderedListCommand, orderedListCommand].includes(command))
    area.setSelectionRange(lineStart, lineEnd);
  // Emphasis does not work with a space inside its signs.
  else if (selected.trim())
    area.setSelectionRange(end - selected.trimStart().length, start + selected.trimEnd().length);
  new TextAreaCommandOrchestrator(area).executeCommand(command);
}

/** Types in place of the selection, so that Undo takes it back. */
export function typeInto(area: HTMLTextAreaElement, text: string): void {
  area.focus();
  new TextAreaTextApi(area).replaceSelection(text);
}

/** Types after the line that the cursor is in. */
export function typeBelow(area: HTMLTextAreaElement, text: string): void {
  const end = `${area.value}\n`.indexOf("\n", area.selectionEnd);
  area.setSelectionRange(end, end);
  typeInto(area, text);
}
