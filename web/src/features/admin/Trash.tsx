import { body } from "@/api/client";
import { formatMoment } from "@/lib/dates";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Failure } from "@/ui/Failure";
import { Notice } from "@/ui/Notice";
import { admin, useAdminQuery, useChange } from "./session";

export function Trash() {
  const { data: posts = [], error } = useAdminQuery(["list", "trash"], () => body(admin.GET("/api/ui/admin/trash")));
  const restore = useChange((id: number) =>
    body(admin.POST("/api/ui/admin/trash/{id}/restore", { params: { path: { id } } })),
  );
  return (
    <>
      <Failure title="Failed to load deleted posts" error={error} />
      {restore.data && (
        <Notice tone="success">{`"${restore.data.title}" is back. ${Object.values(restore.data.notes ?? {}).join(" ")}`}</Notice>
      )}
      {posts.length > 0 && (
        <Disclosure summary={`Recently deleted (${posts.length})`} className="border-y border-line">
          <Failure title="Failed to bring the post back" error={restore.error} />
          {posts.map(({ id, title, kept_until }) => (
            <div key={id} className="flex items-center justify-between gap-4">
              <p className="min-w-0">
                {title} <span className="block text-sm text-muted">{`Kept until ${formatMoment(kept_until)}`}</span>
              </p>
              <Button
                variant="secondary"
                size="small"
                className="shrink-0"
                disabled={restore.isPending}
                onClick={() => restore.mutate(id)}
              >
                Bring back
              </Button>
            </div>
          ))}
        </Disclosure>
      )}
    </>
  );
}
