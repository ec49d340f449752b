import { type RefObject, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { body, fieldErrors, hasStatus, type Schema } from "@/api/client";
import { valueAt, withValueAt } from "@/lib/paths";
import { toast } from "@/ui/toast/store";
import { requireFinished, useForm } from "../form";
import { admin, isUnanswered, useChange } from "../session";
import { useUnsaved, type Work } from "../unsaved/useUnsaved";
import { editorPath } from "./status";
import { type Choices, holding, losses, type Placed, type Values } from "./values";

export type Item = Schema<"ItemForm">;

export function loadItem(kind: string, id: string): Promise<Item> {
  return body(admin.GET("/api/ui/admin/content/{kind}/{id}", { params: { path: { kind, id } } }));
}

const workOf = ({ values, status }: Item): Work<Values, Values> => ({
  fields: values,
  base: status.state === "absent" ? undefined : values,
});

/** An item's form, and saving it. A new item's id is among its fields. */
export function useItem(opened: Item, choices: Choices) {
  const navigate = useNavigate();
  const [item, setItem] = useState(opened);
  const [kind, isNew] = [item.kind.id, opened.status.id === "new"];
  const unsaved = useUnsaved<Values, Values>(`content-draft:${kind}/${opened.status.id}:`, workOf(item), (stored) => ({
    ...stored,
  }));
  const { work, setWork } = unsaved;
  const draft = {
    id: isNew ? String(work.fields.id ?? "").trim() : item.status.id,
    base: work.base,
    values: work.fields,
  };
  /** The fields that were also changed elsewhere, and the item as it is saved now. */
  const [clash, setClash] = useState<{ fields: Placed[]; theirs: Item }>();
  /** Why the last save or preview failed. */
  const [refusal, setRefusal] = useState<Error>();
  const agreed = useRef(new Set<string>());

  /** A save went unanswered, so the form may be out of step with what is stored. */
  const [isInDoubt, setInDoubt] = useState(false);

  const save = useChange(async ({ values, overAll }: { values: Values; overAll?: boolean }) => {
    requireFinished(form.current);
    const stored =
      (isInDoubt || overAll) &&
      (await loadItem(kind, draft.id).catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error))));
    const isOurs = stored && (!isNew || stored.status.state === "added");
    const base = isOurs ? stored.values : draft.base;
    const saving = admin.PUT("/api/ui/admin/content/{kind}", {
      params: { path: { kind } },
      body: { ...draft, base, values },
    });
    const after = await body(saving).catch(async (error) => {
      if (isUnanswered(error)) setInDoubt(true);
      const fields = hasStatus(error, 409) && holding(item.fields, Object.keys(fieldErrors(error)));
      if (fields) setClash({ fields, theirs: await loadItem(kind, draft.id) });
      throw error;
    });
    agreed.current.clear();
    setInDoubt(false);
    if (isNew) {
      unsaved.discard();
      toast({ title: "Added", description: after.path ? "The site shows it now." : "It is ready to use." });
      return navigate(editorPath(kind, after.status.id), { replace: true });
    }
    setItem(after);
    // Whatever was typed while the save was on its way stays, and so does the version that it was typed over.
    setWork((now) => (now.fields === work.fields ? workOf(after) : { ...now, base: values }));
  });
  const form: RefObject<HTMLFormElement | null> = useForm(refusal);

  function mayLose(lines: string[]): boolean {
    const unasked = lines.filter((line) => !agreed.current.has(line));
    const shown = unasked.length > 6 ? [...unasked.slice(0, 5), `And ${unasked.length - 5} more.`] : unasked;
    const question = `This takes away or rewords safety advice that readers see:\n\n${shown.join("\n\n")}\n\nContinue?`;
    if (unasked.length > 0 && !confirm(question)) return false;
    for (const line of unasked) agreed.current.add(line);
    return true;
  }

  /** `overAll` also replaces whatever was saved elsewhere meanwhile. */
  function submit(values: Values, overAll = false) {
    if (!mayLose(losses(item.fields, work.base ?? {}, values, choices))) return;
    setRefusal(undefined);
    setClash(undefined);
    save.mutate({ values, overAll }, { onError: setRefusal });
  }

  function settle(useTheirs: boolean) {
    if (!clash) return;
    const caughtUp = (values: Values = {}) =>
      clash.fields.reduce((all, { path }) => withValueAt(all, path, valueAt(clash.theirs.values, path)), values);
    setWork({ base: caughtUp(work.base), fields: useTheirs ? caughtUp(work.fields) : work.fields });
    setClash(undefined);
    setRefusal(undefined);
  }

  /** Takes the item as the server has it after some other change. Unsaved text stays. */
  function receive(after: Item) {
    setItem(after);
    if (!unsaved.isDirty) setWork(workOf(after));
    save.reset();
  }

  return {
    item,
    isNew,
    isInDoubt,
    draft,
    unsaved,
    form,
    save,
    refusal,
    setRefusal,
    submit,
    mayLose,
    clash,
    settle,
    receive,
  };
}
