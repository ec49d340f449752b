import { analyze, BREATH, opened, openSaved } from "./support/analysis.ts";
import {
  button,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectOnePrintedPage,
  test,
  visit,
} from "./support/test.ts";

const ANEMIA = "Collected: 14 Sep 2026\nHemoglobin 104 g/L 115-165\nMCV 76 fL 80-100\nFerritin 7 ug/L 15-150";
const RETEST = "Collected: 20 Jun 2026\nCalprotectin 32 mg/kg <50\nPancreatic elastase 480 ug/g >200";
const FLARE = "e2e/fixtures/saved-v1-dated.gutguide.json";

test.beforeEach(({ page }) => visit(page, "/test-analysis"));

test("iron-deficiency anemia leads the plan and withholds the breath test's protocol", async ({ page }) => {
  await analyze(page, "blood-test", ANEMIA);
  await analyze(page, "sibo-test", BREATH);
  const plan = page.locator("#plan");
  await expect(plan.getByRole("heading", { name: "All 2 reports together: see a doctor within days" })).toBeVisible();
  await expect(plan.getByRole("listitem").first()).toContainText(/Ferritin: 7 ug\/L.*Hemoglobin: 104.*low iron/);
  await expect(plan).toContainText("We are not suggesting any self-treatment");
  await expect(page.locator("section", { has: page.locator("#reports") })).not.toContainText(/protocol|supplement/i);
  await expect(page.getByRole("article").first()).toContainText("Blood Test");

  await expect(plan.locator("a[href='/results/sibo']")).toBeVisible();
  const paths = await plan.getByRole("link").evaluateAll((links) => links.map((link) => link.pathname));
  expect(paths).toEqual(["/doctor-summary", "/find-care", "/results/iron-deficiency-anemia", "/results/sibo"]);
  for (const path of paths.slice(1)) {
    await visit(page, path);
    await expect(page.locator("main a[rel~=sponsored], main a[href*=protocol], main a[href*=suppl]")).toHaveCount(0);
  }
});

test("a blood result that only needs an appointment also withholds the protocol", async ({ page }) => {
  await analyze(page, "sibo-test", BREATH);
  await expect(page.locator("#plan")).toContainText("Protocol for SIBO");
  await analyze(page, "blood-test", "Ferritin 11 ng/mL 15-150");
  await expect(page.locator("#plan")).toContainText(/book an appointment.*not suggesting any self-treatment/s);
  await expect(page.locator("#plan")).not.toContainText("Protocol");
});

test("an old saved copy opened after a normal retest leads neither the plan nor the sheet", async ({ page }) => {
  await analyze(page, "gi-stool", RETEST);
  await openSaved(page, FLARE);
  const recovery = "Calprotectin is back to normal: 32 mg/kg on June 20, 2026, after 410 ug/g on February 1, 2025.";
  await expect(page.locator("#plan").getByRole("heading", { name: /call for no visit/ })).toBeVisible();
  await expect(page.locator("#plan")).toContainText(recovery);
  await expect(page.getByRole("article")).toHaveText([
    /^GI Stool Test.*June 20, 2026/,
    /^Winter flare.*February 1, 2025.*Earlier results/,
  ]);

  await page.getByRole("link", { name: "Summary for your doctor" }).click();
  const sheet = page.getByRole("main");
  await expect(sheet).toContainText("Advice given: These results alone call for no visit.");
  await expect(sheet.getByRole("heading", { level: 2 })).toHaveText([
    /^GI Stool Test. Sample taken June 20, 2026/,
    /^Earlier: GI Stool Test. Sample taken February 1, 2025\*/,
    /questions/,
  ]);
  await expect(sheet).toContainText("Pancreatic elastase 400 ug/g*");
  await expect(sheet).not.toContainText("Removed by the patient");
  await page.getByLabel(/Winter flare/).uncheck();
  await expect(sheet).toContainText("The patient left off 1 other report.");
  await expect(sheet).not.toContainText("410");

  await page.goBack();
  await page.getByRole("link", { name: "Compare two reports" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Calprotectin" })).toContainText("Down by 378 mg/kg");
  await expect(button(page, "Swap")).toBeDisabled();

  await page.goBack();
  await page.getByRole("link", { name: "Results over time" }).click();
  const trend = page.locator("section", { has: page.getByRole("heading", { name: "Calprotectin" }) });
  await expect(trend.getByRole("row")).toHaveText([/Sample taken/, /February 1, 2025.*410 ug\/g.*High/, /June 20.*32/]);
  await expect(trend.getByRole("img", { name: /went from 410 to 32 mg\/kg/ })).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("a date that reads two ways is asked about, and a saved copy keeps the date and the name", async ({ page }) => {
  const card = await analyze(page, "gi-stool", "Collected: 03/04/2026\nCalprotectin 20 ug/g <50");
  await expect(card).toContainText("Sample taken March 4, 2026 or April 3, 2026");
  await expect(page.getByRole("main")).not.toContainText("gi-stool");
  await button(card, "April 3, 2026").click();
  await expect(card).toContainText("Sample taken April 3, 2026.");

  await button(card, "Edit the name and date").click();
  await card.getByLabel("Name", { exact: true }).fill("After <b>antibiotics</b>");
  await card.getByLabel("Day the sample was taken").fill("2026-04-05");
  await expectAccessible(page);
  await button(card, "Save").click();
  await expect(card).toContainText(/After <b>antibiotics<\/b>.*GI Stool Test. Sample taken April 5, 2026/);

  const saving = page.waitForEvent("download");
  await button(card, "Save a copy").click();
  await openSaved(page, await (await saving).path());
  await expect(page.getByRole("article", { name: /saved copy/ })).toContainText(/antibiotics.*April 5, 2026/);
});

test("a date in the future, or one with no label, does not displace a graver result", async ({ page }) => {
  const plan = page.locator("#plan");
  await analyze(page, "gi-stool", "Collected: 14 Jan 2026\nCalprotectin 410 ug/g <50");
  await analyze(page, "gi-stool", "Collected: 20 Jun 2098\nCalprotectin 30 ug/g <50");
  await analyze(page, "gi-stool", "20 Jun 2026\nCalprotectin 32 ug/g <50");
  await expect(plan).toContainText("All 3 reports together: see a doctor within days");
  await expect(page.getByText("That day is still to come")).toBeVisible();
  await button(page, "June 20, 2026").click();
  await expect(plan).toContainText("All 3 reports together: these results alone call for no visit");
});

test("three reports fit in eight phone screens, with the plan on the first two", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await analyze(page, "blood-test", ANEMIA);
  await analyze(page, "sibo-test", BREATH);
  await analyze(page, "gi-stool", RETEST);
  await page.reload();
  await expect(page.getByRole("link", { name: /Hydrogen Rise/ })).toBeVisible();
  const bottom = (locator) => locator.evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
  expect(await bottom(page.locator("#plan"))).toBeLessThan(2 * 667);
  expect(await bottom(page.locator("body"))).toBeLessThan(8 * 667);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Summary for your doctor" }).click();
  await expect(page.getByRole("main")).toContainText("Hydrogen in ppm: 4 at 0 min; 12 at 30 min; 38 at 60 min");
  await expectOnePrintedPage(page);
});

test("a change in a second tab does not undo the first tab's", async ({ page, context }) => {
  const first = await analyze(page, "gi-stool", "Calprotectin 40 ug/g <50\nZonulin 60 ng/g <175");
  const other = await context.newPage();
  await visit(other, page.url());
  const second = other.getByRole("article");
  await second.locator("summary", { hasText: "Zonulin" }).click();

  await first.locator("summary", { hasText: "Calprotectin" }).click();
  await button(first, "Correct this result").click();
  await first.getByLabel("Result", { exact: true }).fill("400");
  await button(first, "Save and analyze again").click();
  await expect(first).toContainText("See a doctor within days");

  await button(second, "Remove it").click();
  await expect(second.getByRole("alert")).toContainText("changed in another tab");
  await button(second, "Remove it").click();
  await expect(second).toContainText("leaves out what you removed: Zonulin 60 ng/g");
  await expect(second.locator("summary", { hasText: "Calprotectin" })).toContainText("400 ug/g");
});

test("when the plan cannot be loaded, the gravest report still speaks", async ({ page }) => {
  await page.route("**/api/ui/picture", (route) => route.abort());
  await analyze(page, "blood-test", "Potassium 7.1 mmol/L 3.5-5.2");
  await analyze(page, "sibo-test", BREATH);
  await expect(page.locator("#plan")).toContainText(/Contact a doctor today.*Your plan could not be loaded/s);
  await expect(page.getByRole("main")).not.toContainText("Protocol");
  await expect(await opened(page.getByRole("article").first())).toContainText("Potassium");
});
