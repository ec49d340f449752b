import { answer, createPost, field, logIn, submitPassword } from "./support/admin.ts";
import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

test.beforeEach(({ page }) => logIn(page));

test("a post goes from draft to published, renamed, deleted and back", async ({ page }) => {
  await expect(page.getByText("No blog posts yet")).toBeVisible();
  await page.getByRole("link", { name: "Create First Post" }).click();
  await field(page, "Title").fill("Fiber & You!");
  await expect(field(page, "Slug")).toHaveValue("fiber-you");
  await field(page, "Summary").fill("Why fiber matters.");
  await field(page, "Content").fill("## Oats\n\nEat **oats**.");
  await expect(page.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("oats");
  await button(page, "Save as Draft").click();
  await expect(field(page, "Tags")).toHaveAccessibleDescription(/At least one tag is required/);
  await expectAccessible(page);
  await field(page, "Tags").fill("Diet");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Save as Draft").click();
  await expect(page.getByText("Post saved as draft successfully!")).toBeVisible();

  await page.getByRole("link", { name: "Edit Fiber & You!" }).click();
  await button(page, "Publish").click();
  await expect(page.getByText("Post published successfully!")).toBeVisible();
  await field(page, "Slug").fill("fiber");
  await button(page, "Publish").click();
  await expect(page.getByText("Post updated successfully!")).toBeVisible();
  await expectNoSidewaysScroll(page);

  await visit(page, "/research/blog/fiber-you");
  await expect(page).toHaveURL("/research/blog/fiber");
  await expect(page.getByRole("main")).toContainText("Eat oats.");

  await visit(page, "/admin");
  const asked = answer(page);
  await button(page, "Delete Fiber & You!").click();
  expect(await asked).toBe('Are you sure you want to delete "Fiber & You!"?');
  await expect(page.getByText("No blog posts yet")).toBeVisible();
  await page.getByText("Recently deleted (1)").click();
  await button(page, "Bring back").click();
  await expect(page.getByText('"Fiber & You!" is back.')).toBeVisible();
  await expect(page.getByRole("heading", { name: "Fiber & You!" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Add New Post" }).click();
  await expect(field(page, "Title")).toHaveValue("");
});

test("a stale tab is shown both versions, and the one it replaces can be restored", async ({ page, context }) => {
  const editor = await createPost(page);
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await visit(tab, editor);
    await expect(field(tab, "Content")).toHaveValue("First words.");
  }
  await field(page, "Content").fill("Mine.");
  await field(other, "Content").fill("Theirs.");
  await button(other, "Publish").click();
  await expect(other.getByText("Post updated successfully!")).toBeVisible();

  await page.reload();
  await expect(page.getByText("A newer version has been saved since it was typed.")).toBeVisible();
  await expect(field(page, "Content")).toHaveValue("Theirs.");
  await button(page, "Switch to it").click();
  await button(page, "Publish").click();
  await expect(field(page, "Content, yours")).toHaveValue("Mine.");
  await expect(field(page, "Content, saved")).toHaveValue("Theirs.");
  await expectAccessible(page);
  await button(page, "Continue with mine").click();
  await button(page, "Publish").click();
  await expect(page.getByText("Post updated successfully!")).toBeVisible();

  await page.getByText("Earlier versions (2)").click();
  await page.getByLabel("Version saved").selectOption({ index: 1 });
  await button(page, "Restore this version into the editor").click();
  await expect(field(page, "Content")).toHaveValue("Theirs.");
  await expect(page.getByText("That version is in the editor above.")).toBeVisible();
});

test("text survives a session that expires while typing", async ({ page, site }) => {
  await visit(page, await createPost(page));
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("First words.");
  site.setClock({ hours: 9 });
  await field(page, "Content").fill("Written late at night.");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("Your session has ended.");
  await expect(field(page, "Content")).toBeFocused();
  await button(page, "Publish").click();
  await expect(page).toHaveURL("/admin/login");
  expect(await page.evaluate(() => localStorage.getItem("admin-token"))).toBeNull();
  await submitPassword(page);
  await expect(field(page, "Content")).toHaveValue("Written late at night.");
});

test("text survives a save with the server down, and a closed tab", async ({ page, site, context }) => {
  const editor = await createPost(page);
  await visit(page, editor);
  await field(page, "Content").fill("Hard-won words.");
  await site.stop();
  await button(page, "Publish").click();
  await expect(page.getByRole("alert")).toHaveText("Failed to save post");
  await page.close();

  await site.start();
  const reopened = await context.newPage();
  await visit(reopened, editor);
  await expect(field(reopened, "Content")).toHaveValue("Hard-won words.");
  await button(reopened, "Publish").click();
  await expect(reopened.getByText("Post updated successfully!")).toBeVisible();
  await expect.poll(() => reopened.evaluate(() => Object.keys(localStorage))).toEqual(["admin-token"]);
});

test("a picture comes by picker, drop or paste, and waits for its alt text", async ({ page }) => {
  await visit(page, await createPost(page));
  const hand = (kind) =>
    field(page, "Content").evaluate(async (area, kind) => {
      const data = new DataTransfer();
      data.items.add(new File([await (await fetch("/apple-touch-icon.png")).blob()], "icon.png"));
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      area.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
    }, kind);
  for (const way of ["picker", "drop", "paste"]) {
    await (way === "picker"
      ? page.locator("input[type=file]").first().setInputFiles("public/apple-touch-icon.png")
      : hand(way));
    await expect(button(page, "Insert picture")).toBeDisabled();
    await button(page, "Publish").click();
    await expect(page.getByRole("alert")).toContainText("A picture is waiting");
    await page.getByLabel("Alt text").fill(`A leaf [${way}]`);
    await button(page, "Insert picture").click();
    const picture = page.getByRole("region", { name: "Preview" }).getByAltText(`A leaf [${way}]`);
    await picture.scrollIntoViewIfNeeded();
    await expect(picture).toHaveJSProperty("naturalWidth", 180);
  }
});

test("each tab has its own unsaved text, and Cancel forgets it", async ({ page, context }) => {
  await visit(page, "/admin/posts/new");
  await field(page, "Title").fill("First tab");
  const other = await context.newPage();
  await visit(other, "/admin/posts/new");
  await field(other, "Summary").fill("Second tab");
  await expect(field(other, "Title")).toHaveValue("");
  await page.reload();
  await expect(field(page, "Title")).toHaveValue("First tab");
  await expect(field(page, "Summary")).toHaveValue("");
  answer(page);
  await page.getByRole("link", { name: "Cancel" }).click();
  await expect(page).toHaveURL("/admin");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/First tab/);
  await other.reload();
  await expect(field(other, "Summary")).toHaveValue("Second tab");
});

test("the toolbar formats, and adds a footnote, a price and a citation", async ({ page }) => {
  await visit(page, await createPost(page));
  const [content, preview] = [field(page, "Content"), page.getByRole("region", { name: "Preview" })];
  await content.selectText();
  await button(page, "Bold").click();
  await expect(content).toHaveValue("**First words.**");
  await content.press("ControlOrMeta+z");
  await expect(content).toHaveValue("First words.");
  await content.press("End");
  await button(page, "Quotation").click();
  await expect(content).toHaveValue(/^\s*> First words.\s*$/);
  await content.fill("First words.");
  await button(page, "Footnote").click();
  await page.keyboard.type("A note: ");
  for (const fact of ["{{price:gi-stool}}", "[@lacy-2021-acg-ibs]"]) {
    await button(page, "Price, dose or citation").click();
    await page.getByLabel("What to insert").selectOption(fact);
    await expectAccessible(page);
    await button(page, "Insert").click();
  }
  await expect(content).toHaveValue("First words.[^1]\n\n[^1]: A note: {{price:gi-stool}}[@lacy-2021-acg-ibs]");
  await expect(preview.locator(".footnotes")).toContainText("A note: $429(Lacy");
});

test("a cover heads the post, and a wide table scrolls by itself", async ({ page }) => {
  const row = (cell) => `|${`${cell}|`.repeat(30)}\n`;
  await visit(page, await createPost(page, { content: row("Heading") + row("-") + row("Cell") }));
  await page.locator("input[type=file]").last().setInputFiles("public/og.png");
  await field(page, "What the cover shows").fill("A bowl");
  await button(page, "Publish").click();
  await expect(page.getByText("Post updated successfully!")).toBeVisible();
  await page.setViewportSize({ width: 700, height: 700 });
  await visit(page, "/blog/oats");
  await expect(page.getByAltText("A bowl")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(700);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("a time to come asks before it takes a post off the site, which then counts as scheduled", async ({ page }) => {
  await visit(page, await createPost(page));
  await page.getByLabel("Publish at").fill("2099-03-01T09:00");
  await button(page, "Publish").click();
  await expect(page.getByLabel("Publish at")).toHaveAccessibleDescription(/off the site until/);
  expect((await page.request.get("/blog/oats")).status()).toBe(200);
  await button(page, "Publish anyway").click();
  await expect(page.getByText(/It is not on the site until Mar 1, 2099/)).toBeVisible();
  await visit(page, "/admin");
  await expect(page.getByRole("main").locator("dl")).toHaveText("Total Posts1Published0Scheduled1Drafts0");
});

test("a lost answer and a double click each save once, and say so", async ({ page }) => {
  await visit(page, "/admin/posts/new");
  for (const name of ["Title", "Summary", "Content", "Tags"]) await field(page, name).fill("Crème brûlée");
  await page.route("/api/admin/blog-posts", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await button(page, "Publish").click();
  await expect(page.getByText("it may have saved this all the same")).toBeVisible();
  await page.unrouteAll();
  await field(page, "Summary").fill("Changed since.");
  await button(page, "Publish").click();
  await expect(page.getByText("Post published successfully!")).toBeVisible();

  await page.getByRole("link", { name: "Edit Crème brûlée" }).click();
  await expect(field(page, "Slug")).toHaveValue("creme-brulee");
  await expect(field(page, "Summary")).toHaveValue("Changed since.");
  await field(page, "Content").fill("Twice.");
  await button(page, "Publish").evaluate((publish) => [publish.click(), publish.click()]);
  await expect(page.getByText("Post updated successfully!")).toBeVisible();
  await expect(page.getByText("Earlier versions (2)")).toBeVisible();
});

test("a half-typed time does not publish at once", async ({ page }) => {
  await visit(page, await createPost(page, { published: false }));
  await page.getByLabel("Publish at").pressSequentially("03012031");
  await button(page, "Publish").click();
  await expect(page.getByLabel("Publish at")).toHaveAccessibleDescription(/both a date and a time/);
  expect((await page.request.get("/blog/oats")).status()).toBe(404);
});
