import { expect, test, visit } from "./support/test.ts";

const GUIDES = ["/sibo", "/ibs", "/food-sensitivities", "/parasites", "/leaky-gut", "/candida"];
const SELLING = [...GUIDES, "/supplements", "/resources", "/sibo-protocols", "/protocols/candida/mid-tier"];
const PHONE = { width: 390, height: 664 };

const unfoldAll = (page) =>
  page.locator("details").evaluateAll((all) => all.map((fold) => fold.setAttribute("open", "")));

test("no paid link comes before the cautions of a pregnant visitor on warfarin", async ({ page }) => {
  let sales = 0;
  for (const path of SELLING) {
    await visit(page, path);
    await unfoldAll(page);
    await page.getByRole("checkbox", { name: /^Pregnant/ }).check();
    await page.getByRole("checkbox", { name: /warfarin/ }).check();
    const links = await page.locator("a[rel~=sponsored]").evaluateAll((all) =>
      all.map((link) => {
        const before = document.createRange();
        before.setStartBefore(link.closest("[data-supplement], [data-bundle]") ?? link);
        before.setEndBefore(link);
        const check = document.getElementById("safety-check");
        const isAfterCheck = Boolean(check.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING);
        return { name: link.textContent, isAfterCheck, before: before.toString() };
      }),
    );
    for (const { name, isAfterCheck, before } of links) {
      expect(isAfterCheck, `${path} ${name}`).toBe(true);
      if (name.startsWith("Order Test")) continue;
      expect(before, `${path} ${name}`).toMatch(/Cautions for you.*Pregnant.*prescription medicine/s);
      expect(before, `${path} ${name}`).not.toContain("Not for you");
      sales++;
    }
  }
  expect(sales).toBeGreaterThan(10);
});

test("what is ruled out or advised against has no buy button, and the ticks follow the visitor", async ({ page }) => {
  const card = (id) => page.locator(`[data-supplement=${id}]`);
  const paid = (scope) => scope.locator("a[rel~=sponsored]");
  await visit(page, "/sibo");
  await expect(paid(card("grapefruit-seed-extract"))).toHaveCount(0);
  await expect(paid(card("berberine"))).toHaveCount(1);
  await expect(page.getByRole("link", { name: "Shop SIBO Bundle" })).toBeVisible();
  await page.locator("summary", { hasText: "About you" }).click();
  await page.getByRole("checkbox", { name: /^Pregnant/ }).check();
  await expect(card("berberine").locator("summary")).toContainText("Not for you");
  await expect(paid(card("berberine"))).toHaveCount(0);
  await expect(page.locator("[data-bundle]")).toContainText(/Not for you.*Do not take.*Berberine/);
  await expect(paid(page.locator("[data-bundle]"))).toHaveCount(0);

  await page.getByRole("contentinfo").getByRole("link", { name: "Parasites" }).click();
  await expect(page.getByText("We do not link to a bundle for this")).toBeVisible();
  await expect(page.locator("summary", { hasText: "About you" })).toContainText("1 ticked");
  await page.getByRole("button", { name: "Clear my ticks" }).click();
  await expect(page.locator("summary", { hasText: "About you" })).not.toContainText("ticked");
  await expect(paid(card("berberine"))).toHaveCount(0);
});

test("on a phone a guide opens with five steps and a contents list, and is short", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const screens = () => page.evaluate(() => document.documentElement.scrollHeight / innerHeight);
  for (const path of GUIDES) {
    await visit(page, path);
    await expect(page.locator("#first li")).toHaveCount(5);
    await expect(page.locator("#first li").first()).toBeInViewport();
    expect.soft(await screens(), path).toBeLessThanOrEqual(12);
  }
  await expect(page.getByRole("heading", { name: "Caprylic" })).toBeHidden();
  await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Diet Strategy" }).click();
  await expect(page.getByText("Before you change your diet")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  const height = (id) => page.locator(id).evaluate((fold) => fold.offsetHeight);
  expect(await height("#protocol")).toBeGreaterThan(400);
  await page.emulateMedia({ media: "screen" });
  await visit(page, "/supplements");
  expect(await screens()).toBeLessThanOrEqual(10);
});

test("a visitor starts from a symptom on the home page", async ({ page }) => {
  await visit(page, "/");
  await page.getByRole("link", { name: "Diarrhea", exact: true }).click();
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toContainText([
    "What to try this week",
    "What a pharmacy has",
    "When to see a doctor",
    "First tests to ask for",
    "Likely causes",
  ]);
  await page.locator("main a[href^='#']").first().click();
  await expect(page.getByRole("heading", { name: "When to see a doctor" })).toBeInViewport();
  await expect(page.locator("a[rel~=sponsored]")).toHaveCount(0);
});

test("a box takes no tick until it can act on it, and a condition's own advice holds on every page", async ({
  page,
}) => {
  const held = [];
  await page.route("**/assets/*.js", (route) => held.push(route));
  await page.goto("/supplements", { waitUntil: "commit" });
  await page.locator("summary", { hasText: "About you" }).click();
  await expect(page.getByRole("checkbox", { name: /^Pregnant/ })).toBeDisabled();
  await page.route("**/assets/*.js", (route) => route.continue());
  for (const route of held) await route.continue();
  await expect(page.getByRole("checkbox", { name: /^Pregnant/ })).toBeEnabled();
  await expect(page.locator("#sibo-berberine a[rel~=sponsored]")).toHaveCount(1);
  await expect(page.locator("#parasites-berberine a[rel~=sponsored]")).toHaveCount(0);
});
