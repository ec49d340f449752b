import { Plus } from "lucide-react";
import { Link } from "react-router";
import { body, type Schema } from "@/api/client";
import { useKept } from "@/lib/useKept";
import { ButtonLink } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Notice } from "@/ui/Notice";
import { TextField } from "@/ui/TextField";
import { AdminFrame, Loaded } from "./AdminFrame";
import { editorPath, ItemBadges, needsALook } from "./content/status";
import { admin, useAdminQuery } from "./session";

type Kind = Schema<"KindList">;

export default function ContentPage() {
  return (
    <AdminFrame title="Site Content">
      <Index />
    </AdminFrame>
  );
}

function Index() {
  const kinds = useAdminQuery(["list", "content"], () => body(admin.GET("/api/ui/admin/content")));
  const [search, setSearch] = useKept("search", "");
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matching = (kind: Kind) =>
    kind.items.filter(({ title, id }) =>
      words.every((word) => `${kind.title} ${title} ${id}`.toLowerCase().includes(word)),
    );
  return (
    <Loaded query={kinds} failure="Failed to load the content">
      {(all) => {
        const troubled = all
          .map((kind) => ({ ...kind, items: kind.items.filter(needsALook) }))
          .filter(({ items }) => items.length > 0);
        const found = all
          .map((kind) => ({ ...kind, items: matching(kind) }))
          .filter(({ items }) => !words.length || items.length > 0);
        return (
          <div className="max-w-3xl space-y-6">
            <p className="text-muted">
              Changes show at once. Only what you change is stored, so later corrections to the rest still arrive.
            </p>
            {troubled.length > 0 && (
              <Notice tone="caution" title="The original has changed under these edits">
                {troubled.map((kind) => (
                  <Items key={kind.id} kind={kind} />
                ))}
              </Notice>
            )}
            <TextField label="Search content" type="search" className="max-w-sm" value={search} onChange={setSearch} />
            {found.length === 0 && <p role="status">No title matches your search.</p>}
            <div className="divide-y divide-line border-y border-line">
              {found.map((kind) => (
                <Disclosure key={kind.id} open={words.length > 0} summary={<Summary kind={kind} />}>
                  {kind.can_add && (
                    <ButtonLink to={editorPath(kind.id, "new")} variant="secondary" size="small">
                      <Plus size={18} />
                      {`Add a ${kind.noun}`}
                    </ButtonLink>
                  )}
                  <Items kind={kind} />
                </Disclosure>
              ))}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function Summary({ kind: { title, items } }: { kind: Kind }) {
  const edited = items.filter(({ state, hidden }) => state === "changed" || state === "added" || hidden).length;
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 py-1">
      <h2 className="text-xl">{title}</h2>
      {edited > 0 && <span className="text-sm font-normal text-muted">{`${edited} edited`}</span>}
    </div>
  );
}

function Items({ kind }: { kind: Kind }) {
  return (
    <ul>
      {kind.items.map((item) => (
        <li key={item.id} className="flex flex-wrap items-center gap-x-3">
          <Link to={editorPath(kind.id, item.id)} className="link flex min-h-11 items-center py-1">
            {item.title}
          </Link>
          <ItemBadges status={item} />
        </li>
      ))}
    </ul>
  );
}
