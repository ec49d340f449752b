import { useParams } from "react-router";
import { useSite } from "@/api/reads";
import { AdminFrame, Loaded } from "./AdminFrame";
import { Editor } from "./editor/Editor";
import { loadPost } from "./editor/saving";
import { useAdminQuery } from "./session";

export default function EditorPage() {
  const { id } = useParams();
  const site = useSite();
  return (
    <AdminFrame resume title={id === "new" ? "Create New Blog Post" : "Edit Blog Post"}>
      {id === "new" ? <Editor defaultAuthor={site.default_author} /> : <StoredPost id={Number(id)} />}
    </AdminFrame>
  );
}

function StoredPost({ id }: { id: number }) {
  return (
    <Loaded query={useAdminQuery(["post", id], () => loadPost(id))} failure="Failed to load blog post">
      {(post) => <Editor opened={post} />}
    </Loaded>
  );
}
