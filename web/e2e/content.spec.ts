import { join } from "node:path";
import { answer, field, logIn } from "./support/admin.ts";
import { Site } from "./support/site.ts";
import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

test.beforeEach(({ page }) => logIn(page));

async function open(page, section, link) {
  await page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name: "Content" }).click();
  await page.getByRole("heading", { name: section, exact: true }).click();
  await page.getByRole("main").getByRole("link", { name: link, exact: true }).click();
}

async function fill(page, values) {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}

async function save(page) {
  await button(page, "Save").click();
  await expect(page.getByText("Saved. The site shows it now.")).toBeVisible();
}

async function add(page, title) {
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}

test("the whole site is edited with no restart, and a backup holds it", async ({ page, context, site }) => {
  test.slow();
  await open(page, "Tests and prices", "GI Stool Analysis");
  await expect(field(page, "Price")).toHaveValue("429");
  await field(page, "Price").fill("399.90");
  await save(page);

  await open(page, "Guides", "IBS");
  const intro = field(page, "Introduction");
  await intro.fill(`${await intro.inputValue()}\n\nOur own paragraph.`);
  await button(page, "Preview").click();
  await expect(page.frameLocator("iframe").getByText("Our own paragraph.")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Close").click();
  await save(page);
  await expectAccessible(page);

  await open(page, "Home page", "Home page");
  await field(page, "Headline").fill("Our own headline");
  await save(page);

  await open(page, "Supplements", "Add a supplement");
  await button(page, "Add a use").click();
  await page.getByLabel("Evidence grade").selectOption("C");
  await fill(page, {
    Name: "Fennel tea",
    "What it is": "Seeds in hot water.",
    Dose: "1~2 cups",
    Limit: "Two weeks at most.",
    "Use 1": "Gas",
    "Why it has that grade": "Small trials.",
    "Words to search Amazon for": "fennel tea",
  });
  await add(page, "Fennel tea");

  await open(page, "Recipes", "Add a recipe");
  for (const entry of ["an ingredient", "a step", "a benefit"]) await button(page, `Add ${entry}`).click();
  await page.getByLabel("Listed under").selectOption("IBS");
  await page.getByLabel("It is low FODMAP").check();
  await fill(page, {
    Title: "Carrot purée",
    Description: "Smooth.",
    Label: "IBS",
    Difficulty: "Easy",
    Servings: "2",
    "Minutes to prepare": "5",
    "Minutes to cook": "20",
    "Line to show": "4 carrots",
    "Step 1": "Boil and blend.",
    "Benefit 1": "Simple",
    Nutrition: "Some fiber.",
  });
  const food = page.getByRole("combobox", { name: "Food" });
  await food.fill("garlic");
  await button(page, "Save").click();
  await expect(food).toHaveAccessibleDescription(/Garlic is not a low-FODMAP food/);
  await food.fill("Carrots");
  await add(page, "Carrot purée");

  await open(page, "Your own pages", "Add a page");
  await fill(page, { Title: "Our clinic", Description: "Who we are.", Text: "A test is {{price:gi-stool}}." });
  await add(page, "Our clinic");

  const changes = {
    "/testing-options": "$399.90",
    "/ibs": "Our own paragraph.",
    "/supplements": "Fennel tea",
    "/recipes/carrot-puree": "Boil and blend.",
    "/pages/our-clinic": "A test is $399.90.",
  };
  const reader = await context.newPage();
  for (const [path, words] of Object.entries({ ...changes, "/": "Our own headline" })) {
    await visit(reader, path);
    await expect(reader.getByRole("main").getByText(words).first()).toBeVisible();
  }
  await reader.getByRole("contentinfo").getByRole("link", { name: "Our clinic" }).click();
  await expect(reader.getByRole("heading", { level: 1 })).toHaveText("Our clinic");

  await open(page, "Home page", "Home page");
  answer(page);
  await button(page, "Back to the original").click();
  await expect(field(page, "Headline")).toHaveValue("Your Guide to a Healthier Gut");
  await page.getByRole("link", { name: "Back", exact: true }).click();
  await page.getByLabel("Search content").fill("fennel");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText("Fennel teaAdded");
  await expectAccessible(page);

  site.run("backup", "site.zip");
  const restored = new Site();
  restored.run("restore", join(site.folder, "site.zip"));
  await restored.start();
  try {
    for (const [path, words] of Object.entries({ ...changes, "/": "Your Guide to a Healthier Gut" })) {
      expect(await (await fetch(restored.url + path)).text()).toContain(words);
    }
  } finally {
    await restored.remove();
  }
});

test("an invalid or stale edit is refused at its field, and nothing typed is lost", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await visit(tab, "/admin/content/test/gi-stool");
  await fill(page, { Name: "Stool panel", Price: "399,90" });
  await button(page, "Save").click();
  await expect(field(page, "Price")).toBeFocused();
  await expect(field(page, "Price")).toHaveAccessibleDescription(/decimal point/);
  await expectAccessible(page);
  await field(page, "Price").fill("399");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(field(page, "Name")).toHaveValue("Stool panel");

  await fill(other, { Price: "500", Category: "Stool" });
  await save(other);
  await button(page, "Save").click();
  await expect(field(page, "Price")).toHaveAccessibleDescription(/changed somewhere else/);
  await expect(field(page, "Price, saved")).toHaveValue("500");
  await expectAccessible(page);
  await button(page, "Continue with mine").click();
  await save(page);
  for (const [name, value] of Object.entries({ Name: "Stool panel", Price: "399", Category: "Stool" })) {
    await expect(field(page, name)).toHaveValue(value);
  }

  await page.getByText("History (2)").click();
  await page.getByLabel("Version saved").selectOption({ index: 2 });
  await button(page, "Restore this version into the form").click();
  await expect(field(page, "Price")).toHaveValue("500");
  await expectNoSidewaysScroll(page);
});

test("a warning is added freely, and taking one away asks first, however it is done", async ({ page }) => {
  await visit(page, "/admin/content/supplement/serrapeptase");
  await button(page, "Add a warning").click();
  await page.keyboard.type("Our own warning.");
  await save(page);

  let asked = answer(page, false);
  await button(page, "Remove warning 1").click();
  expect(await asked).toContain("bleed more easily");
  await expect(field(page, "Warning 4")).toHaveValue("Our own warning.");
  answer(page);
  await button(page, "Remove warning 1").click();
  await save(page);

  await field(page, "Warning 1").fill("");
  asked = answer(page, false);
  await button(page, "Save").click();
  expect(await asked).toContain("Do not take it if you are pregnant");
  await expect(page.getByText("History (2)")).toBeVisible();

  await button(page, "Hide from the site").click();
  await expect(page.getByText("Hidden. The site no longer shows it")).toBeVisible();
  expect(await (await page.request.get("/sibo")).text()).not.toContain('data-supplement="serrapeptase"');
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("a page's advice on seeing a doctor is guarded, and a save whose answer is lost can be taken back", async ({
  page,
}) => {
  await visit(page, "/admin/content/symptom/heartburn");
  await field(page, "Text").fill("Just rest.");
  const asked = answer(page, false);
  await button(page, "Save").click();
  expect(await asked).toContain("safety advice");

  await visit(page, "/admin/content/test/gi-stool");
  await page.route("/api/ui/admin/content/test", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await field(page, "Price").fill("19");
  await button(page, "Save").click();
  await expect(page.getByText("it may have saved this all the same")).toBeVisible();
  await field(page, "Price").fill("429");
  await save(page);
  expect(await (await page.request.get("/testing-options")).text()).toContain("$429");
});
