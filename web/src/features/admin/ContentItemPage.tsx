import { useParams } from "react-router";
import { AdminFrame, Loaded } from "./AdminFrame";
import { ItemEditor } from "./content/ItemEditor";
import { loadItem } from "./content/useItem";
import { useAdminQuery } from "./session";

export default function ContentItemPage() {
  const { kind = "", id = "" } = useParams();
  return (
    <AdminFrame resume title={id === "new" ? "Add Content" : "Edit Content"}>
      <StoredItem kind={kind} id={id} />
    </AdminFrame>
  );
}

function StoredItem({ kind, id }: { kind: string; id: string }) {
  return (
    <Loaded query={useAdminQuery(["content", kind, id], () => loadItem(kind, id))} failure="Failed to load this item">
      {(item) => <ItemEditor opened={item} />}
    </Loaded>
  );
}
