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

export function run({ command }: Tool, area: HTMLTextAreaElement): void {
  new TextAreaCommandOrchestrator(area).executeCommand(command);
}

/** Types at the cursor, so that Undo takes it back. */
export function typeInto(area: HTMLTextAreaElement, text: string): void {
  const api = new TextAreaTextApi(area);
  api.setSelectionRange({ start: area.selectionEnd, end: area.selectionEnd });
  api.replaceSelection(text);
}
