import { createPost, field, logIn, submitPassword } from "./support/admin.ts";
import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

test("login says what went wrong, and logout ends the session", async ({ page, site }) => {
  await visit(page, "/admin/posts/new");
  await submitPassword(page, "guess");
  await expect(page.getByRole("alert")).toHaveText("That password is not right.");
  await expectAccessible(page);
  await site.stop();
  await submitPassword(page);
  await expect(page.getByRole("alert")).toHaveText("Connection error. Please try again.");
  await site.start();
  await logIn(page);
  await button(page, "Logout").click();
  await expect(page).toHaveURL("/admin/login");
});

test("a changed name and link show on public pages at once", async ({ page }) => {
  await logIn(page);
  await page.getByRole("link", { name: "Site", exact: true }).click();
  await expect(page.getByText("Example testimonials are shown (3).")).toBeVisible();
  await field(page, "Site name").fill("Belly Book");
  await page.getByText("Links for each bundle").click();
  await field(page, "IBS").fill("shop.example/ibs");
  await button(page, "Save settings").click();
  await expect(field(page, "IBS")).toHaveAccessibleDescription(/http:\/\/ or https:\/\//);
  await expectAccessible(page);
  await field(page, "IBS").fill("https://shop.example/ibs");
  await button(page, "Save settings").click();
  await expect(page.getByRole("banner")).toContainText("Belly Book");

  await visit(page, "/ibs");
  await expect(page).toHaveTitle(/\| Belly Book$/);
  await expect(page.getByRole("link", { name: "Shop IBS Bundle" }).first()).toHaveAttribute(
    "href",
    "https://shop.example/ibs",
  );
});

test("the dashboard searches and pages, and the library filters and shows more", async ({ page }) => {
  await logIn(page);
  for (let n = 1; n <= 22; n++) await createPost(page, { title: `Post ${n}`, slug: `post-${n}`, tags: "Fresh & New" });
  await page.reload();
  await button(page, "Next").click();
  await expect(page.getByRole("heading", { level: 3 })).toHaveText(["Post 2", "Post 1"]);
  await page.getByLabel("Search posts").fill("post 17");
  await expect(page.getByRole("heading", { level: 3 })).toHaveText(["Post 17"]);

  await page.getByRole("link", { name: "Research Blog" }).click();
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(48);
  await button(page, "Show more").click();
  await expect(cards).toHaveCount(50);
  await cards.first().getByRole("link", { name: "Fresh & New" }).click();
  await expect(cards).toHaveCount(22);
  await page.getByLabel("Content Type").selectOption("Research Papers");
  await expect(page).toHaveURL("/research?type=research-paper&tag=Fresh%20%26%20New");
  await page.reload();
  await expect(page.getByLabel("Topic")).toHaveValue("Fresh & New");
  await expect(cards).toHaveCount(0);
  await page.locator("main[data-ready]").waitFor();
  await button(page, "Clear Filters").click();
  await expect(cards).toHaveCount(48);
});

test("the newsletter list works and is accessible", async ({ page }) => {
  await page.request.post("/api/ui/newsletter", { data: { email: "pat@example.com" } });
  await logIn(page);
  await page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name: "Newsletter" }).click();
  await expect(page.getByText("pat@example.com")).toBeVisible();
  await expectAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete pat@example.com").click();
  await expect(page.getByText("No one has signed up yet.")).toBeVisible();
  await expectNoSidewaysScroll(page);
});

test("public pages load no admin code", async ({ page }) => {
  const scripts = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text()));
  await visit(page, "/research/blog/sibo-vs-ibs");
  expect(scripts.length).toBeGreaterThan(1);
  expect((await Promise.all(scripts)).some((script) => /admin-token|\/api\/admin/.test(script))).toBe(false);
});
