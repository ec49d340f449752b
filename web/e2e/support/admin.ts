import { PASSWORD } from "./site.ts";
import { button, expect, visit } from "./test.ts";

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

export async function submitPassword(page, password = PASSWORD) {
  await page.getByLabel("Password").fill(password);
  await button(page, "Login").click();
}

export async function logIn(page) {
  await visit(page, "/admin");
  await submitPassword(page);
  await expect(page.getByRole("heading", { name: "Admin Dashboard" })).toBeVisible();
}

/** Makes a published post through the API, and returns its editor's address. */
export async function createPost(page, changes = {}) {
  const token = await page.evaluate(() => localStorage.getItem("admin-token"));
  const data = {
    title: "Oats",
    slug: "oats",
    summary: "On oats.",
    tags: "Diet",
    content: "First words.",
    published: true,
    ...changes,
  };
  const response = await page.request.post("/api/admin/blog-posts", {
    data,
    headers: { Authorization: `Bearer ${token}` },
  });
  return `/admin/posts/${(await response.json()).id}`;
}

/** Answers the browser's next question, and resolves to its words. */
export function answer(page, yes = true) {
  return new Promise((resolve) =>
    page.once("dialog", (dialog) => (yes ? dialog.accept() : dialog.dismiss()).then(() => resolve(dialog.message()))),
  );
}
