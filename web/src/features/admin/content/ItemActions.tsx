import { body } from "@/api/client";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { Notice } from "@/ui/Notice";
import { admin, useChange } from "../session";
import type { Item } from "./useItem";
import type { Values } from "./values";

const outcomes = {
  hide: "Hidden. The site no longer shows it, and keeps its text.",
  show: "The site shows it again.",
  delete: "Deleted. You can bring it back from its history.",
};

interface Props {
  item: Item;
  onChanged: (item: Item) => void;
  onOriginal: (original: Values) => void;
}

export function ItemActions({ item: { kind, status, original }, onChanged, onOriginal }: Props) {
  const params = { path: { kind: kind.id, id: status.id } };
  const change = useChange((action: keyof typeof outcomes) =>
    body(
      action === "delete"
        ? admin.DELETE("/api/ui/admin/content/{kind}/{id}", { params })
        : admin.PUT("/api/ui/admin/content/{kind}/{id}/visibility", { params, body: { hidden: action === "hide" } }),
    ),
  );
  const button = (label: string, act: () => unknown) => (
    <Button variant="secondary" size="small" disabled={change.isPending} onClick={act}>
      {label}
    </Button>
  );
  const run = (action: keyof typeof outcomes) => change.mutate(action, { onSuccess: onChanged });
  const undoAll = `Put all of "${status.title}" back to the original? Anything unsaved is lost. Saved versions stay in its history.`;
  return (
    <>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {original &&
          status.state === "changed" &&
          button("Back to the original", () => confirm(undoAll) && onOriginal(original))}
        {kind.can_hide &&
          status.state !== "absent" &&
          (status.hidden
            ? button("Show on the site", () => run("show"))
            : button("Hide from the site", () => run("hide")))}
        {status.state === "added" && button("Delete", () => confirm(`Delete "${status.title}"?`) && run("delete"))}
      </div>
      <Failure title="Nothing was changed" error={change.error} />
      {change.variables && change.data?.status === status && (
        <Notice tone="success">{outcomes[change.variables]}</Notice>
      )}
    </>
  );
}
