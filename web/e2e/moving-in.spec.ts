import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { answer, createPost, field, logIn } from "./support/admin.ts";
import { file } from "./support/files.ts";
import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

test.beforeEach(({ page }) => logIn(page));

const section = (page, name) => page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name }).click();

test("an import is previewed, its picture comes later, and its old address leads to it", async ({ page }) => {
  await createPost(page, { content: "See [the old post](/2024/03/02/rice.html)." });
  await section(page, "Backup and import");
  const picker = page.locator("input[type=file]").first();
  const rice = file("2024-03-02-rice.md", "---\nlayout: post\n---\nRice. ![A bowl](/assets/bowl.png)");
  await picker.setInputFiles([file("bad.md", "---\ntitle: [\n---\n"), rice]);
  await expect(page.getByText("Importing adds 1 post.")).toBeVisible();
  const outcomes = page.getByRole("region", { name: "What becomes of each file" });
  await expect(outcomes).toContainText(/Refusedbad.md.*cannot be read.*Public.*Its title is its file's name/);
  expect((await page.request.get("/blog/rice")).status()).toBe(404);
  await expectAccessible(page);
  await button(page, "Import").click();
  await expect(page.getByText("Imported 1 post.")).toBeVisible();

  await page.reload();
  await page.getByText("Missing pictures (1)").click();
  await expect(page.getByText('assets/bowl.png, in "Rice"')).toBeVisible();
  await picker.setInputFiles(
    file("site.zip", zipSync({ "site/assets/bowl.png": readFileSync("public/icon-192.png") })),
  );
  await button(page, "Import").click();
  await expect(page.getByText("Imported 1 picture.")).toBeVisible();
  await expectNoSidewaysScroll(page);

  await visit(page, "/blog/oats");
  await page.getByRole("link", { name: "the old post" }).click();
  await expect(page).toHaveURL("/research/blog/rice");
  await expect(page.getByAltText("A bowl")).toHaveJSProperty("naturalWidth", 192);
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Oats");
});

test("a redirect is added, and a restored backup takes it away again", async ({ page }) => {
  await section(page, "Backup and import");
  const saving = page.waitForEvent("download");
  await button(page, "Download a backup").click();
  const backup = await (await saving).path();

  await section(page, "Redirects");
  await field(page, "Old address").fill("/irritable-bowel/");
  await field(page, "Leads to").fill("/nowhere");
  await button(page, "Add redirect").click();
  await expect(field(page, "Leads to")).toHaveAccessibleDescription(/no page at this address/);
  await field(page, "Leads to").fill("/ibs");
  await button(page, "Add redirect").click();
  await expect(button(page, "Remove /irritable-bowel")).toBeVisible();
  expect((await page.request.get("/irritable-bowel/")).url()).toMatch(/\/ibs$/);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);

  await section(page, "Backup and import");
  answer(page);
  const keeping = page.waitForEvent("download");
  await page.locator("input[accept='.zip']").setInputFiles(backup);
  expect((await keeping).suggestedFilename()).toContain("before-restore");
  await expect(page.getByText("Restored. The site shows it now.")).toBeVisible();
  expect((await page.request.get("/irritable-bowel/")).status()).toBe(404);
});
