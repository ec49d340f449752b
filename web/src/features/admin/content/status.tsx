import type { Schema } from "@/api/client";
import { Badge } from "@/ui/Badge";

type Status = Schema<"ItemStatus">;

export function editorPath(kind: string, id: string): string {
  return `/admin/content/${kind}/${encodeURIComponent(id)}`;
}

export function needsALook({ set_aside, outdated }: Status): boolean {
  return Boolean(set_aside) || outdated.length > 0;
}

const states = { original: "", changed: "Changed", added: "Added", absent: "Deleted" };

export function ItemBadges({ status }: { status: Status }) {
  return (
    <>
      {states[status.state] && (
        <Badge tone={status.state === "absent" ? "neutral" : "green"}>{states[status.state]}</Badge>
      )}
      {status.hidden && <Badge>Hidden</Badge>}
      {status.set_aside && <Badge tone="red">Not in use</Badge>}
    </>
  );
}
