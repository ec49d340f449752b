import { useState } from "react";
import { body } from "@/api/client";
import { formatMoment } from "@/lib/dates";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Failure } from "@/ui/Failure";
import { Notice } from "@/ui/Notice";
import { SelectField } from "@/ui/SelectField";
import { Loaded } from "../AdminFrame";
import { admin, useAdminQuery } from "../session";
import { type Fields, fieldsOf } from "./fields";
import { Versions } from "./Versions";

interface Props {
  postId: number;
  mine: Fields;
  onRestore: (fields: Fields) => boolean;
}

export function Revisions({ postId, mine, onRestore }: Props) {
  const [chosen, choose] = useState("");
  const [restored, setRestored] = useState<Fields>();
  function restore(fields: Fields) {
    if (onRestore(fields)) setRestored(fields);
  }
  const list = useAdminQuery(["list", "revisions", postId], () =>
    body(admin.GET("/api/ui/admin/posts/{id}/revisions", { params: { path: { id: postId } } })),
  );
  const version = useAdminQuery(
    ["revision", chosen],
    () => body(admin.GET("/api/ui/admin/revisions/{id}", { params: { path: { id: Number(chosen) } } })),
    chosen !== "",
  );
  if (!list.data?.length) return <Failure title="Failed to load earlier versions" error={list.error} />;
  const options = list.data.map(({ id, saved_at }) => [String(id), formatMoment(saved_at)] as const);
  return (
    <Disclosure summary={`Earlier versions (${options.length})`} className="border-y border-line">
      <SelectField
        label="Version saved"
        className="max-w-sm"
        value={chosen}
        options={[["", "Choose a time"], ...options]}
        onChange={choose}
      />
      {chosen && (
        <Loaded query={version} failure="Failed to load that version">
          {(post) => (
            <>
              <Versions mine={mine} other={fieldsOf(post)} otherName="earlier" />
              {/* The address and the date stay as they are now, so that restoring breaks no link. */}
              <Button
                variant="secondary"
                size="small"
                onClick={() => restore({ ...fieldsOf(post), slug: mine.slug, publishAt: mine.publishAt })}
              >
                Restore this version into the editor
              </Button>
              {restored === mine && (
                <Notice tone="success">That version is in the editor above. Publish or save it to keep it.</Notice>
              )}
            </>
          )}
        </Loaded>
      )}
    </Disclosure>
  );
}
