import ICAL from "ical.js";
import { dayAt, doc, seeded, simulate } from "./support/diaries.ts";
import { addMeal, comeBackAt, downloaded, expectSaved, group, meals, score, section, seed } from "./support/diary.ts";
import {
  button,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectOnePrintedPage,
  test,
  visit,
} from "./support/test.ts";

// The clocks go forward there on March 14, 2027, which is day 70.
test.use({ timezoneId: "America/Los_Angeles", viewport: { width: 375, height: 760 } });

const evening = (day) => `${dayAt(day)}T20:00:00-08:00`;
const heading = (page, name) => page.getByRole("heading", { name });
const tick = (page, name) => page.getByRole("checkbox", { name }).check();

async function check(page) {
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
}

async function calendar(page) {
  const events = ICAL.Component.fromString(await downloaded(page, "Add to calendar (.ics)")).getAllSubcomponents(
    "vevent",
  );
  return events.map((event) => new ICAL.Event(event));
}

test("twelve weeks, from the baseline to the printed sheet", async ({ page }) => {
  test.slow();
  let today = 0;
  /** Logs each day up to `last`, but for every ninth, and ends on the program. */
  async function liveUntil(last) {
    await section(page, "Day");
    await expect(page.getByLabel("Day", { exact: true })).toHaveValue(dayAt(today));
    while (today < last) {
      today++;
      await comeBackAt(page, evening(today));
      await expect(page.getByLabel("Day", { exact: true })).toHaveValue(dayAt(today));
      if (today % 9 === 0) continue;
      await score(page, today < 14 ? 6 : 2, today < 14 ? 7 : 3);
      await page.getByRole("button", { name: today < 14 ? /^Type 6/ : /^Type 4/ }).click();
      await button(meals(page), "Chicken with white rice").click();
    }
    await section(page, "Diet");
  }

  async function challenge(name, step, reactions, food) {
    await expect(page.getByLabel("Group", { exact: true }).locator(":checked")).toHaveText(name);
    if (food) await page.getByLabel("Food", { exact: true }).selectOption(food);
    await tick(page, "My symptoms have settled");
    await button(page, "Begin this test today").click();
    for (const [turn, reaction] of reactions.entries()) {
      if (turn > 0) await liveUntil(today + step);
      await button(group(page, /^Today/), reaction).click();
    }
    if (name === "Lactose") await check(page);
    await button(page, "Save this result").click();
    await liveUntil(today + 3);
    await expect(heading(page, /^Rest$/)).toBeVisible();
    await liveUntil(today + 1);
  }

  await page.clock.install({ time: evening(0) });
  await visit(page, "/diary/program");
  await check(page);
  await button(page, "Start with a baseline").click();
  await section(page, "Day");
  await score(page, 6, 7);
  await addMeal(page, "Chicken with white rice");
  await expectSaved(page);

  await liveUntil(13);
  await expect(page.getByText("You can begin in 1 day")).toBeVisible();
  await liveUntil(14);
  await check(page);
  await button(page, "Begin the elimination today").click();
  await liveUntil(27);
  await expect(heading(page, "Elimination, day 14")).toBeVisible();
  await expect(heading(page, "Did it help?")).toBeHidden();
  await liveUntil(28);
  await page.reload();
  await expect(page.getByText("Your diary says that it helped.").locator("..")).toContainText(
    /averaged 2.5 .* against 6.5/,
  );
  await check(page);
  await button(page, "Yes: begin the challenges").click();

  const planned = await calendar(page);
  expect(planned.map(({ summary }) => summary[0]).join("")).toBe("TTTRRR".repeat(4) + "TRTRTRRR".repeat(4));
  expect(planned.map(({ startDate }) => String(startDate))).toEqual(planned.map((_, day) => dayAt(28 + day)));
  expect(new Set(planned.map(({ uid }) => uid)).size).toBe(56);
  await check(page);

  const calm = ["No symptoms", "No symptoms", "No symptoms"];
  await challenge("Lactose", 1, ["No symptoms", "Moderate or severe symptoms"]);
  await challenge("Fructose", 1, calm, "Chopped mango");
  await button(page, "I have a flare today: delay the tests").click();
  expect((await calendar(page))[0]).toMatchObject({ uid: planned[12].uid, summary: "Test Sorbitol, portion 1" });
  expect(String((await calendar(page))[0].startDate)).toBe(dayAt(today + 4));
  await liveUntil(today + 4);
  await challenge("Sorbitol", 1, ["No symptoms", "No symptoms", "Mild symptoms"]);
  await challenge("Mannitol", 1, calm);
  await challenge("GOS (beans and lentils)", 2, calm);
  await challenge("Fructans in wheat", 2, calm);
  await challenge("Fructans in onion", 2, ["Moderate or severe symptoms"]);
  await challenge("Fructans in garlic", 2, calm);
  expect(today).toBe(83);
  await button(page, "Finish and make my list").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Lactose" })).toContainText(
    "ReactedCow's milk: no symptoms up to ⅓ cup (80 ml), then moderate or severe symptoms with more. Tested once.",
  );
  await check(page);

  await section(page, "Progress");
  await expect(heading(page, "Pain and bloating are better than at the start")).toBeVisible();
  await expect(page.getByText("Too little data to compare any food.")).toBeVisible();
  await page.getByText("The same weeks as a table").click();
  await expect(page.getByRole("rowheader")).toHaveCount(12);
  await expect(page.getByRole("row", { name: /^Jan 11/ })).toHaveText("Jan 1166.07.06 loose");
  await check(page);

  await page.getByRole("link", { name: "Food Database" }).click();
  const card = page.getByRole("region", { name: "Matching foods" }).getByRole("listitem").first();
  await page.getByPlaceholder("Search foods").fill("milk");
  await expect(card).toContainText("You reacted to: Lactose");
  await page.getByPlaceholder("Search foods").fill("honey");
  await page.getByText("Filter by condition").click();
  await page.getByLabel("Condition", { exact: true }).selectOption("My own groups");
  await expect(card).toContainText(/^HoneyHigh FODMAPYou tolerated/);
  await button(page, "Clear filters").click();
  await page.getByPlaceholder("Search foods").fill("");
  await page.getByRole("tab", { name: "Recipes" }).click();
  await expect(page.getByRole("article").filter({ hasText: "Not low FODMAP" }).first()).toContainText(
    /You (reacted|tolerated)/,
  );
  await page.getByRole("tab", { name: "Label Checker" }).click();
  await page.getByRole("textbox", { name: "Ingredients" }).fill("Rice, onion powder");
  await expect(page.getByRole("region", { name: /^High in/ })).toContainText("You reacted to: Fructans in onion");

  await visit(page, "/diary/doctor");
  await page.getByLabel("Your main complaint").fill("Bloating and loose stools");
  await page.getByLabel("How long").fill("Eight months");
  await page.getByText("Which first tests have you had?").click();
  await button(group(page, /^Celiac/), "Done").click();
  await button(group(page, "Stool calprotectin"), "Not done").click();
  await expect(page.getByText("None added.")).toBeVisible();
  await check(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("textbox")).toHaveCount(0);
  const sheet = page.getByRole("region", { name: "The sheet" });
  await expect(sheet).toContainText(
    /Bloating and loose stools.*Eight months.*None ticked.*Mostly formed.*against 6.5.*elimination Jan 18 to Jan 31, 2027.*Finished.*Chopped mango.*Done: Celiac.*Not done: Stool calprotectin/,
  );
  await expect(sheet.getByRole("img", { name: /^Weekly pain/ })).toBeVisible();
  await expectOnePrintedPage(page);
});

test("some should not start, some need a clinician, and celiac disease leaves wheat out", async ({ page }) => {
  await visit(page, "/food-database#planner");
  await page.getByRole("link", { name: "Open the low-FODMAP program" }).click();
  const start = page.getByRole("button", { name: /baseline|go to the challenges/ });
  for (const name of ["eating disorder", "hereditary fructose intolerance"]) {
    await tick(page, name);
    await expect(page.getByText("Do not start this diet")).toBeVisible();
    await expect(start).toHaveCount(0);
    await page.getByRole("checkbox", { name }).uncheck();
  }
  await tick(page, "I am pregnant");
  await tick(page, "I have celiac disease");
  await expect(start).toHaveCount(0);
  await tick(page, "A doctor or dietitian knows");
  await start.last().click();
  await expect(page.getByLabel("Group", { exact: true }).getByRole("option")).toHaveCount(7);
  await expect(page.getByRole("main")).not.toContainText(/wheat/i);
  await expect(button(page, "Begin this test today")).toBeDisabled();
});

test("a warning sign during a test puts the program on hold, and its symptoms are kept", async ({ page }) => {
  await page.clock.install({ time: evening(0) });
  await visit(page, "/diary/program");
  await page.getByRole("button", { name: "go to the challenges" }).click();
  await tick(page, "My symptoms have settled");
  await button(page, "Begin this test today").click();
  await button(page, "Mild symptoms").click();
  await section(page, "Day");
  await page.getByText("Any warning signs").click();
  await tick(page, "Swollen tongue or throat");
  await comeBackAt(page, evening(1));
  await expect(page.getByText("The program is on hold")).toContainText("Have no more test food");
  await section(page, "Diet");
  await expect(page.getByRole("main")).not.toContainText("cup");
  await check(page);
  await page.getByRole("button", { name: "A doctor has checked it" }).click();
  await expect(heading(page, /^Rest$/)).toBeVisible();
  await expect(page.getByText("Cow's milk: mild symptoms from the first portion")).toBeVisible();
});

test("a diet that has not helped in six weeks is stopped", async ({ page }) => {
  await page.clock.install({ time: evening(56) });
  const days = Array.from({ length: 56 }, (_, day) => doc(dayAt(day), { pain: 5, bloating: 5 }));
  await seed(page, [...days, doc("program:a", { started: dayAt(0), eliminating: dayAt(14) })]);
  await section(page, "Day");
  await expect(page.getByText("six weeks, which is the limit")).toBeVisible();
  await section(page, "Diet");
  await expect(page.getByText("Your diary shows no clear gain.")).toBeVisible();
  await expect(button(page, "Go back a step")).toBeHidden();
  await button(page, "No: stop the diet").click();
  await expect(heading(page, "Go back to your usual food")).toBeVisible();
  await button(page, "Go back a step").click();
  await expect(heading(page, "Did it help?")).toBeVisible();
});

test("foods worth testing wait for enough days, then come as a pair with their counts and a challenge", async ({
  page,
}) => {
  await page.clock.install({ time: evening(54) });
  await seed(page, simulate(seeded(7), { days: 55, delay: 0, effect: 3, twin: true }));
  await section(page, "Progress");
  await expect(page.getByText("Too little data so far.")).toBeVisible();
  await comeBackAt(page, evening(60));
  await expect(page.getByRole("article")).toHaveText([
    /^Onion and Garlic.*on the \d+ days when you had onion, and .* on the other \d+\..*cannot tell.*Fructans in onion; Fructans in garlic/,
  ]);

  await page.getByLabel("Treatment", { exact: true }).fill("Psyllium");
  await page.getByLabel("Began").fill(dayAt(58));
  await page.getByLabel("Ended").fill(dayAt(57));
  await button(page, "Add the treatment").click();
  await expect(page.getByText("That is before it began.")).toBeVisible();
  await page.getByLabel("Ended").fill("");
  await button(page, "Add the treatment").click();
  await expect(page.getByRole("img", { name: /^Weekly pain/ })).toContainText("Psyllium");
  await check(page);
});
