import { describeError } from "@/api/client";
import { useFieldErrors } from "@/api/useFieldErrors";
import { artNames } from "@/art";
import { withValueAt } from "@/lib/paths";
import { capitalize } from "@/lib/words";
import { Button, ButtonLink } from "@/ui/Button";
import { iconNames } from "@/ui/NamedIcon";
import { Notice } from "@/ui/Notice";
import { TextField } from "@/ui/TextField";
import { MAY_BE_SAVED } from "../session";
import { slugAfter } from "../slug";
import { Cancel, UnsavedNotices } from "../unsaved/UnsavedNotices";
import { Fields } from "./Controls";
import { ItemFormContext } from "./context";
import { History } from "./History";
import { ItemActions } from "./ItemActions";
import { Others } from "./Others";
import { PagePreview } from "./PagePreview";
import { ItemBadges, needsALook } from "./status";
import { type Item, useItem } from "./useItem";
import { holding, type Values } from "./values";

const INDEX = "/admin/content";

const named = (ids: string[]) => ids.map((id) => ({ id, name: capitalize(id.replaceAll("-", " ")) }));
const titleOf = (values: Values) => String(values.name ?? values.title ?? "");

export function ItemEditor({ opened }: { opened: Item }) {
  const choices = { ...opened.choices, icon: named(iconNames), art: named(artNames) };
  const {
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
  } = useItem(opened, choices);
  const { kind, status, fields, original } = item;
  const { work, setWork, isDirty } = unsaved;
  const values = work.fields;
  const { errors, error } = useFieldErrors(refusal, values);

  function set(path: string, value: unknown) {
    setWork((now) => {
      const changed = withValueAt(now.fields, path, value);
      if (isNew && path !== "id")
        changed.id = slugAfter(String(changed.id ?? ""), titleOf(now.fields), titleOf(changed));
      return { ...now, fields: changed };
    });
  }
  function restore(earlier: Values): boolean {
    const isWanted = !isDirty || confirm("Replace your unsaved text with this version?");
    if (isWanted) setWork({ ...work, fields: earlier });
    return isWanted;
  }

  return (
    <div className="max-w-4xl space-y-5">
      <div className="flex flex-wrap items-center gap-3">
        <ButtonLink to={INDEX} variant="secondary" size="small">
          Back
        </ButtonLink>
        <h2 className="min-w-0 text-2xl">{isNew ? `New ${kind.noun}` : status.title}</h2>
        {!isNew && <ItemBadges status={status} />}
        {item.path && (
          <a href={item.path} className="link text-sm">
            View on the site
          </a>
        )}
      </div>
      {!isNew && <ItemActions item={item} onChanged={receive} onOriginal={(original) => submit(original, true)} />}
      <UnsavedNotices unsaved={unsaved} titleOf={(values) => titleOf(values) || status.title} />
      {status.set_aside && (
        <Notice tone="error" title="Your edit is not in use">
          {`It no longer fits the rest of the site: ${status.set_aside}. It is all here. Save to see what needs mending.`}
        </Notice>
      )}
      {original && status.outdated.length > 0 && (
        <Notice tone="caution" title="The original has changed since you edited it">
          <p>The site shows your wording, and any safety advice that is new. Compare them, then save.</p>
          <Others fields={holding(fields, status.outdated)} values={original} whose="original" choices={choices} />
        </Notice>
      )}
      <form ref={form} noValidate onSubmit={(event) => event.preventDefault()} className="space-y-5">
        <fieldset
          disabled={isNew && save.isPending}
          className="card min-w-0 space-y-6 max-sm:p-3 [&_textarea]:field-sizing-content [&_textarea]:max-h-[70vh] [&_textarea]:min-h-18"
        >
          <ItemFormContext value={{ values, original, choices, errors, set, mayRemove: (line) => mayLose([line]) }}>
            <Fields fields={fields} />
          </ItemFormContext>
          {isNew && (
            <TextField
              required
              label="Short name"
              hint="Addresses and placeholders use it, so it cannot be changed later."
              value={String(values.id ?? "")}
              error={errors.id}
              onChange={(id) => set("id", id)}
            />
          )}
        </fieldset>
        {clash && (
          <section aria-label="The other version" className="space-y-4 rounded-xl bg-amber-tint p-4 text-sm">
            <p>Copy anything you want from the saved version into the form above, choose one, then save.</p>
            <Others fields={clash.fields} values={clash.theirs.values} whose="saved" choices={choices} />
            <div className="flex flex-wrap gap-2">
              <Button size="small" onClick={() => settle(false)}>
                Continue with mine
              </Button>
              <Button
                variant="secondary"
                size="small"
                onClick={() => confirm("Discard what you typed in these fields?") && settle(true)}
              >
                Use the saved version
              </Button>
            </div>
          </section>
        )}
        <div className="sticky bottom-0 z-10 flex flex-wrap items-center gap-x-3 gap-y-2 border-t border-line bg-ground py-3">
          <Button
            disabled={save.isPending || !(isDirty || isNew || isInDoubt || needsALook(status))}
            onClick={() => submit(values)}
          >
            {save.isPending ? "Saving..." : "Save"}
          </Button>
          <PagePreview kind={kind.id} draft={draft} onRefused={setRefusal} />
          <Cancel to={INDEX} unsaved={unsaved} />
          {error && (
            <Notice tone="error">
              {Object.keys(errors).length > 0 && !clash
                ? "Nothing was saved. Fix the marked fields."
                : describeError(error)}
            </Notice>
          )}
          {isInDoubt && <p className="text-sm">{MAY_BE_SAVED}</p>}
          {save.isSuccess && !isDirty && (
            <Notice tone="success">
              {status.hidden ? "Saved. It is still hidden." : "Saved. The site shows it now."}
            </Notice>
          )}
        </div>
      </form>
      <History item={item} mine={values} choices={choices} onRestore={restore} />
    </div>
  );
}
