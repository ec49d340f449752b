import { button, expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

const OPTIONS = ["Never", "Rarely", "Sometimes", "Often"];

const question = (page, number) => page.getByText(`Question ${number} of 12`);

test.beforeEach(async ({ page }) => {
  await page.clock.install();
  await visit(page, "/quiz");
  await page.clock.pauseAt(Date.now() + 600_000);
});

/** Answers with Tab and Enter alone. After the first question, focus is already on the heading. */
async function answerByKeyboard(page, scores) {
  await page.getByRole("main").focus();
  for (const [index, points] of scores.entries()) {
    if (index === 6) {
      await expect(page.getByRole("heading", { name: "You're halfway there!" })).toBeFocused();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    await expect(question(page, index + 1)).toBeVisible();
    if (index > 0) await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toBeFocused();
    for (let tabs = 0; tabs <= points; tabs++) await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(button(page, OPTIONS[points])).toHaveAttribute("aria-pressed", "true");
    await page.clock.runFor(500);
  }
  await expect(page.getByText("Analyzing Your Results...")).toBeFocused();
  await page.clock.runFor(1999);
  await expect(page.getByText("Analyzing Your Results...")).toBeVisible();
  await page.clock.runFor(1);
  await page.clock.resume();
}

test("the quiz works by keyboard, sends and stores nothing, and keeps its results across a guide", async ({ page }) => {
  const calls = [];
  page.on("request", (request) => request.url().includes("/assets/") || calls.push(request.url()));
  await answerByKeyboard(page, Array(12).fill(3));
  await expect(page.getByText("36 out of 36")).toBeVisible();
  await expect(page.getByText("Why it matched")).toHaveCount(6);
  const orders = page.getByRole("link", { name: "Order Test" });
  await expect(orders).toHaveText([/GI Stool/, /SIBO Breath/, /Organic Acids/]);
  await expect(orders.first()).toHaveAttribute("href", /\?utm_source=gutguide&utm_medium=quiz$/);
  expect(calls.filter((url) => !url.endsWith("favicon.svg"))).toEqual([]);
  expect(
    await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie, location.search]),
  ).toEqual([0, 0, "", ""]);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Read the IBS guide" }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Irritable Bowel");
  await page.goBack();
  await expect(page.getByText("36 out of 36")).toBeVisible();
  await expectNoSidewaysScroll(page);
});

test("the results lead to a sheet for the doctor, with the main symptoms and warning signs", async ({ page }) => {
  await answerByKeyboard(page, [3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
  await page.getByRole("checkbox", { name: "Losing weight without trying" }).check();
  await page.getByRole("link", { name: "Make a sheet for your doctor" }).click();
  const sheet = page.getByRole("region", { name: "The sheet" });
  await expect(sheet).toContainText(/Main complaint[^.]*bloating[^.]*: often\.How long.*Losing weight/i);
  await page.goBack();
  await expect(page.getByText("4 out of 36")).toBeVisible();
});

test("an alarm symptom replaces great news and sales with advice", async ({ page }) => {
  await answerByKeyboard(page, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]);
  await expect(page.getByRole("heading", { name: "Great News!" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Food Sensitivities" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Schedule Wellness Consultation" })).toHaveAttribute(
    "href",
    "/find-care",
  );

  await page.getByLabel("Losing weight without trying").check();
  const first = page.getByRole("main").getByRole("heading", { level: 2 }).first();
  await expect(first).toHaveText("See a doctor before you treat yourself");
  await page.getByLabel("Fainting or new confusion").check();
  await expect(first).toContainText("Call 911");
  await expect(page.getByRole("main")).not.toContainText(/Great News|Order Test|\$429/);
});

test("frequent symptoms are never great news, and a doctor's tests come before the paid ones", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await answerByKeyboard(page, [3, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
  await expect(button(page, "None of these apply")).toBeInViewport();
  await button(page, "None of these apply").click();
  await expect(page.getByRole("heading", { name: "Frequent symptoms deserve a look" })).toBeInViewport();
  const main = page.getByRole("main");
  await expect(main).not.toContainText(/Great News|Minimal Symptoms|averaged/);
  await expect(main).toContainText(/celiac blood test.*calprotectin.*Order Test/s);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("Bloating or gas. Diarrhea or constipation.")).toBeVisible();
  await expect(page.getByRole("heading", { name: "A celiac blood test" })).toBeVisible();
});

test("trying again after a dropped connection keeps the results", async ({ page, site }) => {
  await answerByKeyboard(page, Array(12).fill(3));
  await site.stop();
  await page.getByRole("link", { name: "Read the IBS guide" }).click();
  // This try must be over before the server is back, or it would succeed.
  const gaveUp = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/favicon.svg"));
  await button(page, "Try again").click();
  await gaveUp;
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This page could not be loaded");
  await site.start();
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Irritable Bowel");
  await page.goBack();
  await expect(page.getByText("36 out of 36")).toBeVisible();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("when only a reload brings a page's code, the results come through it", async ({ page }) => {
  await answerByKeyboard(page, Array(12).fill(3));
  let hasReloaded = false;
  page.on("request", (request) => {
    hasReloaded ||= request.isNavigationRequest();
  });
  await page.route("**/assets/*.js", (route) => (hasReloaded ? route.continue() : route.abort()));
  await page.getByRole("link", { name: "Read the IBS guide" }).click();
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Irritable Bowel");
  await page.goBack();
  await expect(page.getByText("36 out of 36")).toBeVisible();
  expect([hasReloaded, await page.evaluate(() => sessionStorage.length)]).toEqual([true, 0]);
});

test("a double click answers once, and Back during the delay cancels the move", async ({ page }) => {
  await button(page, "Often").dblclick();
  await expect(button(page, "Never")).toBeDisabled();
  await page.clock.runFor(499);
  await expect(question(page, 1)).toBeVisible();
  await page.clock.runFor(5000);
  await expect(question(page, 2)).toBeVisible();

  await button(page, "Rarely").press("Enter");
  await button(page, "Back to previous question").press("Enter");
  await page.clock.runFor(5000);
  await expect(question(page, 1)).toBeVisible();
  await expect(button(page, "Often")).toHaveAttribute("aria-pressed", "true");
  await expect(button(page, "Often")).toBeEnabled();
});
