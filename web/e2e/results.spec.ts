import { analyze, BREATH, openSaved } from "./support/analysis.ts";
import {
  button,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectOnePrintedPage,
  test,
  visit,
} from "./support/test.ts";

test.beforeEach(({ page }) => visit(page, "/test-analysis"));

test("a corrected report is saved, expires, is opened again and compared with a newer one", async ({ page, site }) => {
  const card = await analyze(
    page,
    "gi-stool",
    "Patient: Pat Example\nCalprotectin 41 ug/g <50\nSecretory IgA 94 mg/dL 30-275",
  );
  await card.locator("summary", { hasText: "Calprotectin" }).click();
  await expect(card).toContainText("Line 2: Calprotectin 41 ug/g <50");
  await button(card, "Correct this result").click();
  await card.getByLabel("Result", { exact: true }).fill("lots");
  await button(card, "Save and analyze again").click();
  await expect(card.getByLabel("Result", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await card.getByLabel("Result", { exact: true }).fill("410");
  await button(card, "Save and analyze again").click();
  await expect(card.getByRole("heading", { name: "See a doctor within days" })).toBeVisible();
  await expect(card).toContainText("Will be deleted");

  const saving = page.waitForEvent("download");
  await button(card, "Save a copy").click();
  const copy = await (await saving).path();

  site.setClock({ hours: 25 });
  await page.reload();
  await expect(page.getByText("No test reports uploaded yet.")).toBeVisible();
  await openSaved(page, copy);
  await expect(card.locator("summary", { hasText: "Calprotectin" })).toContainText(/410 ug\/g.*Entered by you/);

  await analyze(page, "gi-stool", "Calprotectin 35 ug/g <50\nSecretory IgA 900 ug/g 510-2010");
  await page.getByRole("link", { name: "Compare two reports" }).click();
  await expect(page.getByLabel("Earlier test")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "Calprotectin" })).toContainText("Down by 375 ug/g");
  await expect(page.getByRole("listitem").filter({ hasText: "Secretory IgA" })).toContainText(
    "Not compared: the units differ",
  );
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("a report saved in format version 1 still opens, with every kind of correction", async ({ page }) => {
  await openSaved(page, "e2e/fixtures/saved-v1.gutguide.json");
  const card = page.getByRole("article");
  await expect(card.locator("summary", { hasText: "Calprotectin" })).toContainText("410 ug/g");
  await expect(card.locator("summary", { hasText: "Tryptase" })).toContainText("27 ng/mL");
  await expect(card.locator("summary", { hasText: "Hydrogen" }).first()).toContainText("41 ppm");
  await expect(card.locator("summary", { hasText: "Zonulin" })).toHaveCount(0);
  await expect(card).not.toContainText("could not be read");
});

test("a saved report keeps what was checked, and still asks about the rest", async ({ page }) => {
  await openSaved(page, "e2e/fixtures/saved-v1-checked.gutguide.json");
  const card = page.getByRole("article");
  await expect(card.getByRole("listitem")).toHaveText([/^Zonulin.*from a picture/]);
  await button(card, "Yes").click();
  await expect(card.getByRole("heading", { name: "3 results in range" })).toBeVisible();
});

test("a file that is no saved report is refused and the list is unchanged", async ({ page }) => {
  await analyze(page, "gi-stool", "Calprotectin 12 ug/g <50");
  await expect(page.getByText("Normal Results, Lasting Symptoms")).toBeVisible();
  await openSaved(page, { name: "notes.json", mimeType: "application/json", buffer: Buffer.from('{"a": 1}') });
  await expect(page.getByRole("main").getByRole("alert")).toContainText("not a report saved from this site");
  await expect(page.getByRole("article")).toHaveCount(1);
});

test("a pressing result in one report withholds the protocol that another would offer", async ({ page }) => {
  await analyze(page, "sibo-test", BREATH);
  await expect(page.locator("#plan")).toContainText("Protocol for SIBO");
  await expect(page.getByRole("img", { name: /Hydrogen peaks at 70 ppm/ })).toBeVisible();

  await analyze(page, "gi-stool", "Calprotectin 400 ug/g <50");
  await expect(page.getByRole("heading", { name: "All 2 reports together: see a doctor within days" })).toBeVisible();
  await expect(page.locator("#plan")).toContainText("We are not suggesting any self-treatment");
  await expect(page.locator("section", { has: page.locator("#reports") })).not.toContainText(
    /protocol|supplement|berberine/i,
  );
  await expect(page.locator("a[rel~=sponsored], main a[href*=protocol], main a[href*=supplement]")).toHaveCount(0);

  await page.getByRole("link", { name: "Summary for your doctor" }).click();
  await expect(page.getByRole("main")).toContainText("Calprotectin 400 ug/g: high");
  await expectAccessible(page);
  await expectOnePrintedPage(page);
});

test("an unread line can be typed in, a row removed, and both undone", async ({ page }) => {
  const card = await analyze(page, "gi-stool", "Calprotectin 12 ug/g <50\nLactoferrin 1O5");
  await button(card, "Type it in").click();
  await card.getByLabel("Marker").fill("Lactoferrin");
  await card.getByLabel("Result", { exact: true }).fill("Positive");
  await button(card, "Save and analyze again").click();
  await expect(card.getByRole("heading", { name: "See a doctor within days" })).toBeVisible();
  await expect(card).not.toContainText("could not be read");

  await card.locator("summary", { hasText: "Calprotectin" }).click();
  await button(card, "Remove it").click();
  await expect(card.locator("summary", { hasText: "Calprotectin" })).toHaveCount(0);
  await expect(card).toContainText("leaves out what you removed: Calprotectin 12 ug/g.");
  await button(card, "Undo my changes").click();
  await expect(card).toContainText("1 line could not be read");
});

test("a breath test can be typed from scratch and then corrected", async ({ page }) => {
  await page.getByRole("link", { name: "Type them in" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Type In Your Results");
  await page.getByLabel("Test Type").selectOption("sibo-test");
  await page.getByLabel("Sugar you drank").selectOption("glucose");
  for (const [index, readings] of [
    ["0", "3", "1"],
    ["45", "x", "2"],
    ["90", "30", "1"],
  ].entries()) {
    for (const [column, gas] of ["Time", "Hydrogen", "Methane"].entries()) {
      await page.getByLabel(`${gas}, sample ${index + 1}`).fill(readings[column]);
    }
  }
  await button(page, "Analyze Results").click();
  await expect(page.getByLabel("Hydrogen, sample 2")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Hydrogen, sample 2").fill("9");
  await button(page, "Analyze Results").click();
  const card = page.getByRole("article");
  await expect(card.locator("summary", { hasText: "Hydrogen" })).toContainText(/27 ppm.*High/);

  await button(card, "Correct the breath samples").click();
  await card.getByLabel("Hydrogen, sample 3").fill("13");
  await expectNoSidewaysScroll(page);
  await button(card, "Save and analyze again").click();
  await expect(card.locator("summary", { hasText: "Hydrogen" })).toContainText(/10 ppm.*Normal/);
  await expect(card).not.toContainText("of yours");
});

test("the card names the sugar, and taking it back changes the verdict", async ({ page }) => {
  const card = await analyze(page, "sibo-test", "Substrate: lactose\nMinutes H2 CH4\n0 4 1\n60 6 1\n90 8 1\n120 50 1");
  await expect(card).toContainText(/Sugar: lactose.*Poor absorption/);
  await button(card, "Correct the breath samples").click();
  await card.getByLabel("Sugar you drank").selectOption("");
  await button(card, "Save and analyze again").click();
  await expect(card).toContainText("Sugar: not known");
  await expect(card).not.toContainText("Poor absorption of");
});

test("a report's only result cannot be removed, and the message says what to do", async ({ page }) => {
  const card = await analyze(page, "gi-stool", "Calprotectin 12 ug/g <50");
  await card.locator("summary", { hasText: "Calprotectin" }).click();
  await button(card, "Remove it").click();
  await expect(card.getByRole("alert")).toContainText("Delete the report instead");
});

test("a result outside only a functional range comes after the findings and stays off the sheet", async ({ page }) => {
  const card = await analyze(page, "gi-stool", "Pancreatic elastase 300 ug/g >200\nCalprotectin 80 ug/g <50");
  await expect(card).toContainText(/What stands out.*Calprotectin.*outside a practitioner's.*Pancreatic elastase/);
  await page.getByRole("link", { name: "Summary for your doctor" }).click();
  await expect(page.getByRole("main")).toContainText("In range: Pancreatic elastase 300 ug/g.");
  await expect(page.getByRole("main")).not.toContainText(/borderline|practitioner/);
});

test("a sample report stays out of the plan and summary once there is a real one", async ({ page }) => {
  await page.getByLabel("Test Type").selectOption("celiac-profile");
  await button(page, "Load Sample Data").click();
  await button(page, "Analyze Results").click();
  await expect(page.getByRole("article")).toContainText("This is our invented sample");
  await analyze(page, "gi-stool", "Calprotectin 12 ug/g <50");
  await expect(page.locator("#plan")).toContainText("Normal Results, Lasting Symptoms");
  await expect(page.getByRole("link", { name: "Compare two reports" })).toHaveCount(0);
  await page.getByRole("link", { name: "Summary for your doctor" }).click();
  await expect(page.getByRole("main")).toContainText("Calprotectin 12");
  await expect(page.getByRole("main")).not.toContainText("Celiac");
});
