import type { Schema } from "@/api/client";
import { slugAfter } from "../slug";

export type Post = Schema<"Post">;

/** What the editor's form holds, in the order it shows them. */
export const labels = {
  title: "Title",
  slug: "Slug",
  summary: "Summary",
  content: "Content",
  cover: "Cover picture",
  coverAlt: "What the cover shows",
  authors: "Authors",
  tags: "Tags",
  contentType: "Content Type",
  link: "Link to the paper",
  metaDescription: "Meta Description",
  publishAt: "Publish at",
};

export type Fields = Record<keyof typeof labels, string>;

const names = Object.keys(labels) as (keyof Fields)[];

export function fieldsOf(post: Partial<Record<keyof Fields, string | null>>): Fields {
  return Object.fromEntries(names.map((name) => [name, post[name] ?? ""])) as Fields;
}

export function differences(a: Fields, b: Fields): (keyof Fields)[] {
  return names.filter((name) => a[name] !== b[name]);
}

export function withTitle(fields: Fields, title: string, isNew: boolean): Fields {
  return { ...fields, title, slug: isNew ? slugAfter(fields.slug, fields.title, title) : fields.slug };
}

/** Whether a stored post is what saving these fields makes. The server fills in an empty author or time. */
export function isSavedAs(post: Post, fields: Fields): boolean {
  const stored = fieldsOf(post);
  return differences(stored, fields).every((name) => {
    const typed = fields[name].trim();
    if (name === "publishAt") return !typed || Date.parse(typed) === Date.parse(stored[name]);
    return typed === stored[name] || (name === "authors" && !typed);
  });
}

export function savedMessage(before: Post | undefined, after: Post, scheduled: boolean): string {
  if (before?.published === after.published) return "Post updated successfully!";
  if (!after.published) return "Post saved as draft successfully!";
  if (scheduled) return before ? "Post updated successfully!" : "Post created successfully!";
  return "Post published successfully!";
}
