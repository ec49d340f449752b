import { body, hasStatus, type Schema } from "@/api/client";
import { admin, isUnanswered } from "../session";
import { type Fields, isSavedAs, type Post } from "./fields";

export interface Attempt {
  /** Absent for a new post. */
  id?: number;
  fields: Fields;
  base?: string;
  published: boolean;
  askFirst: boolean;
}

export function loadPost(id: number): Promise<Post> {
  return body(admin.GET("/api/admin/blog-posts/{id}", { params: { path: { id } } }));
}

function send({ id, fields, base, published, askFirst }: Attempt): Promise<Post> {
  const contentType = fields.contentType as Schema<"ContentType">;
  const input = { ...fields, contentType, publishAt: fields.publishAt || null, published, updatedAt: base, askFirst };
  if (id === undefined) return body(admin.POST("/api/admin/blog-posts", { body: input }));
  return body(admin.PUT("/api/admin/blog-posts/{id}", { params: { path: { id } }, body: input }));
}

/** The stored post, if it is just what this attempt makes. */
async function outcomeOf({ id, fields, published }: Attempt): Promise<Post | undefined> {
  const found =
    id ?? (await body(admin.GET("/api/admin/blog-posts"))).find(({ slug }) => slug === fields.slug.trim())?.id;
  const post = found === undefined ? undefined : await loadPost(found);
  return post?.published === published && isSavedAs(post, fields) ? post : undefined;
}

/** Saves one editor's post. After a lost answer it looks at what was stored, and goes on from there. */
export function createSaver(): (attempt: Attempt) => Promise<Post> {
  let unanswered: Attempt | undefined;
  return async (wanted) => {
    const earlier = unanswered && (await outcomeOf(unanswered));
    const attempt = earlier ? { ...wanted, id: earlier.id, base: earlier.updatedAt } : wanted;
    const post = await send(attempt).catch(async (error) => {
      const stored =
        (isUnanswered(error) || hasStatus(error, 409)) && (await outcomeOf(attempt).catch(() => undefined));
      if (stored) return stored;
      if (isUnanswered(error) && !earlier) unanswered = attempt;
      throw error;
    });
    unanswered = undefined;
    return post;
  };
}
