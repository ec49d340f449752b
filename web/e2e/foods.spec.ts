import { createPost, logIn } from "./support/admin.ts";
import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";
import { WITH_MODELS } from "./support/upload.ts";

const searchBox = (page) => page.getByPlaceholder("Search foods, recipes, or ingredients...");
const foods = (page) => page.getByRole("region", { name: "Matching foods" }).getByRole("listitem");
const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** Records the API calls made from now on, each as its method and its path and query. */
function watchCalls(page) {
  const calls = [];
  page.on(
    "request",
    (request) => request.url().includes("/api/") && calls.push(`${request.method()} ${request.url().split("/api")[1]}`),
  );
  return calls;
}

test("the groups and recipes are in the HTML, and the full list is not", async ({ request }) => {
  const html = await (await request.get("/food-database")).text();
  expect(html.match(/>Read the diet guide</g)).toHaveLength(5);
  expect(html.match(/href="\/recipes\//g)).toHaveLength(30);
  expect(await (await request.get("/recipes/lemon-herb-chicken-tray")).text()).toMatch(
    /"@type":"Recipe".*>Instructions</,
  );
  expect(html).not.toContain("Jerusalem");
});

test("search narrows foods and recipes as you type, with filters, and sends nothing", async ({ page }) => {
  const calls = watchCalls(page);
  await visit(page, "/food-database");
  expect(calls).toEqual([]);
  await searchBox(page).pressSequentially("garlic");
  await expect(foods(page).first()).toContainText(/^GarlicHigh FODMAP.*fructans.*Low-FODMAP swap.*Basis/);
  await expectAccessible(page);

  await page.getByText("Filter by condition").click();
  await page.getByLabel("Condition", { exact: true }).selectOption("IBS (low FODMAP)");
  await expect(page.getByText(/Your filters hide \d+ more/)).toBeVisible();
  await expect(foods(page).filter({ hasNotText: "Low FODMAP" })).toHaveCount(0);
  await page.getByLabel("Condition", { exact: true }).selectOption("Celiac disease (no gluten)");
  await expect(page.getByText("They can still pick it up in a factory")).toBeVisible();
  await button(page, "Clear filters").click();
  await searchBox(page).fill("");
  await page.getByLabel("Level").selectOption("high");
  await page.getByLabel("Category").selectOption("fruits");
  await expect(foods(page).first()).toContainText(/^Apple.*High FODMAP/);
  await button(page, "Clear filters").click();

  await searchBox(page).fill("milk");
  await page.getByLabel("FODMAP group").selectOption("Low in lactose");
  await expect(page.getByText("Cow's milk does not pass your filters.")).toBeVisible();
  await expect(foods(page).filter({ hasText: /FODMAP groups:.*lactose/ })).toHaveCount(0);
  await page.getByLabel("FODMAP group").selectOption("Holds lactose");
  await expect(foods(page).first()).toContainText(/^Cow's milk.*Our estimate: keep to .* \(\d+ g\).*A usual serving/);
  await button(page, "Clear filters").click();

  await searchBox(page).fill("salmon");
  await openTab(page, /^Recipes \(\d\)/);
  await expect(page.getByRole("article").filter({ hasNotText: /salmon/i })).toHaveCount(0);
  expect(calls).toEqual(["GET /ui/foods"]);
});

test("each look-up leads with its answer, and no guess or brand is called low", async ({ page }) => {
  await visit(page, "/food-database");
  for (const [query, lead] of [
    ["scrambled eggs", /^EggsLow FODMAP/],
    ["jacket potato", /^PotatoesLow FODMAP/],
    ["2 large Courgettes", /^Zucchini/],
    ["JALAPEÑOS", /^Jalape/],
    ["naan bread", /^NaanHigh/],
    ["cornflakes", /^Corn flakes.*Our estimate/],
    ["caulif", /^Cauliflower/],
    ["gluten free pasta", /^Gluten-free pasta/],
    ["fish n chips", /^Fish and chipsHigh.*Usually made with.*wheat flour \(high\).*swap/],
    ["cheese sandwich", /^Cheese sandwichHigh/],
    ["chicken and rice", /^Chicken and riceLow FODMAPPart by part: chicken \(low\), white rice \(low\)/],
    ["salmon sandwich", /High FODMAPPart by part/],
    ["lemon chicken", /Not rated/],
    ["zorblat chicken", /Not rated.*We do not know "zorblat"/],
    ["2 slices of cheddar", /^CheddarLow/],
    ["lemon slice", /Not rated/],
    ["tang", /Not rated/],
    ["micro eggs", /Not rated/],
    ["turkey in red wine", /Not rated/],
    ["unseasoned chicken", /Not rated/],
    ["hot chocolate with almond milk", /Not rated.*no entry for that version/],
    ["alpro almond", /Kind of food: Almond milk/],
    ["cheddars", /^Cheddars.*Recipes vary/],
    ["baked alaska", /Not rated/],
    ["vegan prosciutto", /Not rated.*no entry for that version/],
    ["cheese", /Not rated.*depends on which/],
    ["Heinz", /Not rated.*maker's name/],
    ["Heinz baked beans", /^Heinz baked beansIts kind is High.*Baked beans/],
    ["Tesco basmati rice", /Depends on the label.*White rice/],
    ["cool ranch Doritos", /^DoritosIts kind is High.*Recipes vary/],
    ["Bisto", /^Bisto.*Gravy/],
    ["Fanta", /^Fanta.*Regular soda/],
    ["Coca-Cola", /^Coca-Cola.*Regular soda/],
    ["diet coke", /^Diet CokeDepends on the label/],
  ]) {
    await searchBox(page).fill(query);
    await expect(foods(page).first(), query).toContainText(lead);
  }
  await expectAccessible(page);
  await page.getByRole("link", { name: "Check its label" }).first().click();
  await expect(page.getByRole("textbox", { name: "Ingredients" })).toBeVisible();
  await page.goBack();
  await expect(foods(page).first()).toContainText("Diet Coke");

  await searchBox(page).fill("carots");
  await expect(page.getByText("Did you mean")).toBeVisible();
  await expect(foods(page)).toHaveCount(0);
  await button(page, "Carrots").click();
  await expect(foods(page).first()).toContainText(/^CarrotsLow FODMAP.*\d+ g/);
  await searchBox(page).fill("zzqqxx ((");
  await expect(page.getByText("No food matches.")).toBeVisible();
});

test("each cuisine says what to order, and a week's shopping list prints alone", async ({ page }) => {
  await visit(page, "/food-database#eating-out");
  await expect(page.getByRole("tabpanel").getByRole("heading", { level: 2 })).toHaveCount(13);
  await page.getByRole("heading", { name: "Japanese" }).click();
  await expect(page.getByRole("tabpanel").getByText("Low FODMAP").filter({ visible: true }).first()).toBeVisible();
  await openTab(page, "Recipes");
  await page.getByRole("link", { name: "A two-week menu" }).click();
  await expect(page.getByRole("heading", { name: /^Day \d+$/ })).toHaveCount(14);
  const list = page.getByRole("region", { name: "Shopping list for week 2" });
  const eggs = async () =>
    Number(/\d+/.exec(await list.getByRole("listitem").filter({ hasText: /^Eggs/ }).textContent()));
  const forTwo = await eggs();
  await page.getByLabel("People to shop for").selectOption("4");
  expect(Math.ceil((await eggs()) / 2)).toBe(forTwo);
  await page.evaluate(() => Object.assign(window, { print() {} }));
  await button(list, "Print this list").click();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading", { level: 3 })).toHaveText(["Shopping list for week 2, for 4 people"]);
});

async function photographLabel(page) {
  const label = await page.context().newPage();
  await label.setContent(`<p style="width: 900px; padding: 60px; font: 38px/1.3 sans-serif; background: #f1e7c8; rotate: 1.5deg">
    <b>INGREDIENTS:</b> Potatoes, Sunflower Oil, Seasoning (Sugar, Salt, Dried Onion, Garlic Powder, Yeast Extract,
    Citric Acid, Dried Parsley), Maltodextrin, Colour: Paprika Extract. May contain wheat and mustard.</p>`);
  const buffer = await label.screenshot({ type: "jpeg" });
  await label.close();
  await visit(page, "/food-database#label-checker");
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Read a photo of the label").click();
  await (await chooser).setFiles({ name: "label.jpg", mimeType: "image/jpeg", buffer });
}

test("with no models, a photo of a label is refused in words", async ({ page }) => {
  await photographLabel(page);
  await expect(page.getByRole("alert")).toContainText("cannot read photos right now");
});

test("a label reader that cannot be downloaded is named as the cause", async ({ page, context }) => {
  await context.route(/\/assets\/readPhoto-/, (route) => route.abort());
  await photographLabel(page);
  await expect(page.getByRole("alert")).toContainText("The reader could not be downloaded");
});

test.describe("with the models", () => {
  test.use({ siteEnv: WITH_MODELS });

  test("a photo of a label is read on the device", async ({ page, context }) => {
    const methods = new Set();
    context.on("request", (request) => methods.add(request.method()));
    await photographLabel(page);
    await expect(page.getByText("Compare the text with the package")).toBeVisible({ timeout: 90_000 });
    await expect(page.getByRole("region", { name: /^High in/ }).getByRole("listitem")).toHaveText([
      /^Dried Onion/,
      /^Garlic Powder/,
    ]);
    await expect(page.getByRole("region", { name: /^Fine/ })).toContainText(/Potatoes.*Sunflower Oil.*Paprika Extract/);
    await expect(page.getByText(/^Not read as ingredients: "May contain wheat/)).toBeVisible();
    expect([...methods]).toEqual(["GET"]);
  });
});

test("several recipes can be open, and one prints alone", async ({ page }) => {
  await visit(page, "/food-database");
  await page.getByRole("tab", { name: "Foods by Condition" }).press("ArrowRight");
  const first = page.getByRole("article").first();
  await expect(first.getByRole("listitem")).toHaveCount(4);
  await expect(first.getByText(/^\+\d+ more$/)).toBeVisible();
  for (let open = 0; open < 2; open++) await button(page, "View Full Recipe").first().click();
  await expect(page.getByRole("heading", { name: "Instructions" })).toHaveCount(2);
  await expectAccessible(page);

  await page.evaluate(() => Object.assign(window, { print() {} }));
  await button(first, "Print recipe").click();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading", { level: 2 })).toHaveCount(1);
  await page.emulateMedia({ media: "screen" });
  await button(first, "Hide Recipe Details").click();
  await expect(page.getByRole("heading", { name: "Instructions" })).toHaveCount(1);
});

test("the label checker sorts an ingredient list", async ({ page }) => {
  await visit(page, "/food-database");
  const calls = watchCalls(page);
  await openTab(page, "Label Checker");
  await page
    .getByRole("textbox", { name: "Ingredients" })
    .fill("Wheat flour, lactose-free milk, sweetener (E420), <b>zorblat</b>");
  await expect(page.getByRole("region", { name: /^High in/ })).toContainText(
    /Wheat flour.*Contains gluten.*E420.*sorbitol/,
  );
  await expect(page.getByRole("region", { name: /^Fine/ })).toContainText("lactose-free milk");
  await expect(page.getByRole("region", { name: /^Not recognized/ })).toContainText("<b>zorblat</b>");
  await expect(page.getByText("This is not an allergy check")).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  expect(calls).toEqual(["GET /ui/foods"]);
});

test("site search finds every kind of thing by keyboard, but no draft", async ({ page }) => {
  await logIn(page);
  await createPost(page, { title: "Quillfeather porridge" });
  await createPost(page, { title: "Quillfeather secrets", slug: "draft", published: false });
  await visit(page, "/our-team");
  const opener = button(page, "Search the site");
  async function find(text) {
    await opener.press("Enter");
    await expect(page.getByRole("combobox", { name: "Search for" })).toBeFocused();
    await page.keyboard.type(text);
    return page.getByRole("listbox").getByRole("option");
  }

  await expect(await find("quillfeather")).toHaveText([/porridge/]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();

  for (const [text, kind, landing] of [
    ["sibo", "Guide", page.getByRole("heading", { level: 1, name: /Small Intestinal/ })],
    ["celiac profile", "Test", page.locator("#celiac-profile")],
    ["berberin", "Supplement", page.locator("#sibo-berberine")],
    ["calprotectin", "Lab marker", page.locator("#marker-calprotectin")],
    ["courgette", "Food", foods(page).filter({ hasText: "Zucchini" }).first()],
    ["lemon herb chicken", "Recipe", page.getByRole("heading", { level: 1, name: /^Lemon Herb/ })],
  ]) {
    await expect((await find(text)).first()).toContainText(kind);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await expect(landing).toBeInViewport();
  }
});
