import { logIn } from "./support/admin.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

const isCount = (request) => request.url().endsWith("/api/ui/count");

test("a view and a click arrive in the totals, and private pages send nothing", async ({ page, context }) => {
  const counted = [];
  context.on("request", (request) => isCount(request) && counted.push(request));
  const heard = () => page.waitForResponse((response) => isCount(response.request()));
  const PRIVATE = [
    "/quiz",
    "/upload",
    "/test-analysis",
    "/results/sibo",
    "/trends",
    "/food-database",
    "/lab-markers",
    "/diary",
  ];
  for (const path of PRIVATE) await visit(page, path);
  await page
    .getByRole("banner")
    .getByRole("button", { name: /Search/ })
    .click();
  await expect(page.getByRole("dialog").locator("input")).toBeFocused();
  await page.keyboard.type("bloating");
  await expect(page.getByRole("dialog").getByText("Bloating").first()).toBeVisible();

  await context.addCookies([{ name: "gutguide_reports", value: "x", url: page.url() }]);
  await Promise.all([heard(), visit(page, "/testing-options?from=somewhere#gi-stool")]);
  await page.evaluate(() =>
    addEventListener("click", (event) => event.target.closest("[target]") && event.preventDefault()),
  );
  await Promise.all([heard(), page.getByRole("link", { name: /Order Test.*GI Stool Analysis/ }).click()]);
  await Promise.all([heard(), page.getByRole("contentinfo").getByRole("link", { name: "IBS" }).click()]);
  await page.getByRole("contentinfo").getByRole("link", { name: "Gut Health Assessment" }).click();
  await logIn(page);
  expect(counted.map((request) => request.postDataJSON().page)).toEqual([
    "/testing-options",
    "/testing-options",
    "/ibs",
  ]);
  for (const request of counted) expect((await request.allHeaders()).cookie).toBeUndefined();

  await page.getByRole("link", { name: "Views and clicks" }).click();
  await expect(page.getByRole("main").locator("dl")).toHaveText("Page views2Paid clicks1");
  await expect(page.getByRole("table", { name: "Clicks by paid link" })).toContainText(
    "Order Test: GI Stool Analysis on /testing-options",
  );
  await expect(page.getByRole("table", { name: "Views by page" })).toContainText("/testing-options11/ibs10");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);

  await Promise.all([
    page.waitForResponse((response) => response.request().method() === "PUT"),
    page.getByLabel("Count views and clicks").uncheck(),
  ]);
  await visit(page, "/sibo");
  await visit(page, "/admin/visits");
  await expect(page.getByLabel("Count views and clicks")).not.toBeChecked();
  expect(counted).toHaveLength(3);
});
