import { readFileSync } from "node:fs";
import { analyze } from "./support/analysis.ts";
import { dayAt, doc } from "./support/diaries.ts";
import {
  addMeal,
  comeBackAt,
  downloaded,
  expectPain,
  expectSaved,
  group,
  meals,
  NOTHING_STORED,
  restore,
  score,
  section,
  seed,
  storage,
  waitUntilOffline,
} from "./support/diary.ts";
import {
  button,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  expectOnePrintedPage,
  test,
  visit,
} from "./support/test.ts";

test.use({ timezoneId: "America/New_York", viewport: { width: 375, height: 760 } });

const FIXTURE = readFileSync(new URL("fixtures/diary-v1.json", import.meta.url), "utf8");
const note = (page) => page.getByRole("textbox", { name: "Note", exact: true });
const shownDay = (page) => page.getByLabel("Day", { exact: true });
const mealList = (page) => meals(page).getByRole("listitem");

test("every screen is accessible while empty, and opening them stores no entry", async ({ page }) => {
  for (const path of ["", "/progress", "/program", "/doctor", "/data", "/blank"]) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await visit(page, `/diary${path}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByText("Opening your diary")).toBeHidden();
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
  }
  expect((await storage(page)).databases).toBe(0);
  await expectOnePrintedPage(page);
});

test("an ordinary day takes eight taps, and any day can be changed", async ({ page }) => {
  await page.clock.install({ time: `${dayAt(1)}T20:00:00-05:00` });
  const usual = ["Oats with milk", "Chicken and zorblat", "Salmon, potatoes"];
  await seed(page, [doc(dayAt(0), { pain: 5, meal: usual, medicine: ["Peppermint oil"] })]);
  await section(page, "Day");
  const taps = [
    button(group(page, "Worst belly pain"), "3"),
    button(group(page, "Worst bloating"), "4"),
    button(page, "Type 5 Soft pieces"),
    ...[...usual, "Peppermint oil", "Low"].map((name) => button(page, name)),
  ];
  expect(taps).toHaveLength(8);
  for (const target of taps) await target.click();
  await expectSaved(page);
  await page.reload();
  await expectPain(page, 3);
  await expect(mealList(page)).toContainText([
    "Cow's milk (high FODMAP)",
    "Chicken, Zorblat (not in our list)",
    "Salmon, Potatoes",
  ]);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);

  await button(page, "Peppermint oil").click();
  await button(page, "Remove Peppermint oil").first().click();
  await expect(button(page, "Remove Peppermint oil")).toHaveCount(1);

  await button(page, "The day before").click();
  await expectPain(page, 5);
  await button(page, "Remove Oats with milk").click();
  await button(page, "Edit Salmon, potatoes").click();
  await page.keyboard.press("End");
  await page.keyboard.type(", <b>peas</b>");
  await expectSaved(page);
  await page.reload();
  await expect(mealList(page)).toContainText(["Chicken", "Salmon, potatoes, <b>peas</b>"]);
  expect(new URL(page.url()).href).toMatch(/\/diary$/);
  await page.goBack();
  await expectPain(page, 3);
  await shownDay(page).fill(dayAt(5));
  await expect(page.getByText("That day has not come yet.")).toBeVisible();

  await section(page, "Backup");
  expect((await downloaded(page, "Save as a spreadsheet (CSV)")).split("\r\n")[2]).toBe(
    `"${dayAt(1)}",3,4,"type 5","","${usual.join("; ")}","Peppermint oil","low","","","",""`,
  );
});

test("a warning sign gets its advice at once, and follows the visitor to the other screens", async ({ page }) => {
  await visit(page, "/diary");
  await score(page, 9);
  await expect(page.getByText(/If it came on suddenly.*call 911/)).toBeVisible();
  await note(page).fill("Some blood this morning");
  await expect(page.getByText('You wrote "blood"')).toBeVisible();
  await page.getByText("Any warning signs").click();
  await page.getByRole("checkbox", { name: "Black or dark red stool" }).check();
  await expect(page.getByRole("heading", { name: "Get medical care today" })).toBeInViewport();
  await expectAccessible(page);
  for (const name of ["Progress", "Diet"]) {
    await section(page, name);
    await expect(page.getByRole("heading", { name: "You logged a warning sign" })).toBeVisible();
  }
  await expect(button(page, "Start with a baseline")).toBeHidden();
  await section(page, "Doctor");
  await expect(page.getByRole("region", { name: "The sheet" })).toContainText(
    /Black or dark red stool.*Pain of 8 or more on 1 day.*Some blood this morning/,
  );
  await page.getByRole("checkbox", { name: "Add my lab results" }).uncheck();
  await section(page, "Day");
  await section(page, "Doctor");
  await expect(page.getByRole("checkbox", { name: "Add my lab results" })).not.toBeChecked();
});

test.describe(() => {
  test.use({ timezoneId: "" });
  test("an entry stays on its day across midnight, a clock change and a flight west", async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    await session.send("Emulation.setTimezoneOverride", { timezoneId: "America/New_York" });
    await page.clock.install({ time: "2027-03-13T23:59:00-05:00" });
    await visit(page, "/diary");
    await note(page).fill("Begun on Saturday");
    await page.clock.fastForward("02:00");
    await expect(page.getByText("You are logging Saturday, Mar 13.")).toBeVisible();
    await score(page, 4);
    await comeBackAt(page, "2027-03-15T00:30:00-04:00");
    await expect(shownDay(page)).toHaveValue("2027-03-15");
    await score(page, 6);
    await expectSaved(page);

    // The same browser, landed in Honolulu, where it is still the day before.
    await session.send("Emulation.setTimezoneOverride", { timezoneId: "Pacific/Honolulu" });
    await page.reload();
    await expect(shownDay(page)).toHaveValue("2027-03-14");
    await button(page, "The day after").click();
    await expectPain(page, 6);
    await shownDay(page).fill("2027-03-13");
    await expectPain(page, 4);
    await expect(note(page)).toHaveValue("Begun on Saturday");
  });
});

test("two tabs keep each other's entries, even when one has not heard of them", async ({ page, context }) => {
  const deaf = await context.newPage();
  await deaf.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  for (const tab of [page, deaf]) await visit(tab, "/diary");
  await score(page, 2);
  await addMeal(page, "Rice");
  await note(page).fill("From the first");
  await expectSaved(page);
  await note(deaf).fill("From the second");
  await addMeal(deaf, "Eggs");
  await expect(mealList(page)).toContainText(["Rice", "Eggs"]);
  await page.reload();
  await expectPain(page, 2);
  await expect(note(page)).toHaveValue("From the first");
  await expect(page.getByLabel("Note 2")).toHaveValue("From the second");
});

test("a full device is named, what was typed stays, and it is saved once there is room", async ({
  page,
  context,
  site,
}) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize: 1 });
  await visit(page, "/diary");
  await note(page).fill("Do not lose this");
  await expect(page.getByRole("alert").filter({ hasText: "not saved" })).toContainText("out of storage");
  await section(page, "Progress");
  await section(page, "Day");
  await expect(note(page)).toHaveValue("Do not lose this");
  expect(await downloaded(page, "Save a backup")).toContain("Do not lose this");
  await expectAccessible(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: site.url });
  await button(page, "Try again").click();
  await expectSaved(page);
  await page.reload();
  await expect(note(page)).toHaveValue("Do not lose this");

  await note(page).fill("x".repeat(2001));
  await expect(page.getByText("This is over 2,000 characters")).toBeVisible();
  await expect(note(page)).toHaveValue("x".repeat(2001));
});

test("a browser that refuses storage says so, and data from a newer release is left alone", async ({
  page,
  context,
}) => {
  const blocked = await context.newPage();
  await blocked.addInitScript(() =>
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await visit(blocked, "/diary");
  await button(group(blocked, "Worst belly pain"), "2").click();
  await expect(blocked.getByText("Your browser refused to keep data")).toBeVisible();
  await expectPain(blocked, 2);

  await visit(page, "/our-team");
  await page.evaluate(() => new Promise((done) => Object.assign(indexedDB.open("gutguide", 99), { onsuccess: done })));
  await visit(page, "/diary");
  await expect(page.getByText("A newer version of this site has opened your data.")).toBeVisible();
  await expect(group(page, "Worst belly pain")).toBeHidden();
});

test("a backup is asked for weekly, and merges into a second profile", async ({ page, browser, site }) => {
  const time = `${dayAt(7)}T20:00:00-05:00`;
  await page.clock.install({ time });
  await seed(page, [doc(dayAt(0), { pain: 5 })]);
  await section(page, "Day");
  await score(page, 3);
  await addMeal(page, "Rice");
  await expect(page.getByText("Time for a backup")).toBeVisible();
  const backup = await downloaded(page, "Save a backup");
  await expect(page.getByText("Time for a backup")).toBeHidden();

  const other = await (await browser.newContext({ baseURL: site.url })).newPage();
  await other.clock.install({ time: `${dayAt(7)}T21:00:00-05:00` });
  await visit(other, "/diary");
  await button(group(other, "Worst belly pain"), "7").click();
  await addMeal(other, "Eggs");
  await section(other, "Backup");
  const before = await downloaded(other, "Save a backup");
  for (const [text, message] of [
    [backup.replace('"pain":[3,', '"pain":[33,'), "That backup is damaged"],
    [backup.replace('"version":1', '"version":2'), "newer version"],
    ["{}", "not a diary backup"],
  ]) {
    await restore(other, text);
    await expect(other.getByRole("alert")).toContainText(message);
  }
  await other.reload();
  expect(await downloaded(other, "Save a backup")).toBe(before);

  await restore(other, backup);
  await expect(other.getByText("Added or updated: 2 days.")).toBeVisible();
  await restore(other, backup);
  await expect(other.getByText("holds nothing newer")).toBeVisible();
  await section(other, "Day");
  await expectPain(other, 7);
  await expect(mealList(other)).toContainText(["Rice", "Eggs"]);
  await other.context().close();
});

for (const source of ["backup", "database"]) {
  test(`a ${source} of version 1 opens whole`, async ({ page }) => {
    await page.clock.install({ time: "2026-03-01T12:00:00-05:00" });
    await visit(page, source === "backup" ? "/diary/data" : "/our-team");
    if (source === "backup") {
      await restore(page, FIXTURE);
      await expect(page.getByText("2 days; your program, treatments or sheet; 2 lab reports")).toBeVisible();
    } else {
      await page.evaluate(({ docs, reports }) => {
        const opening = indexedDB.open("gutguide", 1);
        opening.onupgradeneeded = () => {
          for (const [name, rows] of Object.entries({ docs, reports })) {
            const store = opening.result.createObjectStore(name, { keyPath: "id" });
            for (const row of rows) store.put(row);
          }
          opening.result.createObjectStore("local").put(true, "keepsReports");
        };
        return new Promise((done) => Object.assign(opening, { onsuccess: () => done(opening.result.close()) }));
      }, JSON.parse(FIXTURE));
    }
    await visit(page, "/diary/doctor");
    await expect(page.getByRole("region", { name: "The sheet" })).toContainText(
      /Bloating.*A year.*Losing weight.*A lump.*Three a day.*1 loose.*Iron.*Loperamide.*Smaller meals.*Psyllium.*Finished.*up to ⅓ cup.*Done: Celiac.*Could it be bile.*Calprotectin 32.*Calprotectin 410/,
    );
    await section(page, "Backup");
    const byId = ({ docs, reports }) => Object.fromEntries([...docs, ...reports].map((row) => [row.id, row]));
    expect(byId(JSON.parse(await downloaded(page, "Save a backup")))).toEqual(byId(JSON.parse(FIXTURE)));
  });
}

test("erasing everything leaves nothing here, in another tab or on the server", async ({ page, context }) => {
  await visit(page, "/test-analysis");
  await analyze(page, "gi-stool", "Collected: March 4, 2026\nCalprotectin 12 ug/g <50");
  await page.getByRole("checkbox", { name: "Keep my results" }).click();
  await expect(page.getByText("1 report kept")).toBeVisible();
  const other = await context.newPage();
  await visit(other, "/diary");
  await note(other).fill("Private");
  await expectSaved(other);
  await visit(page, "/diary/data");
  await waitUntilOffline(page);
  await button(page, "Erase everything").click();
  await button(page, "Yes, erase it all").click();
  await expect(page.getByText("Everything has been erased.")).toBeVisible();
  await expect(note(other)).toHaveValue("");
  await visit(page, "/test-analysis");
  await expect(page.getByText("No test reports uploaded yet.")).toBeVisible();
  expect(await storage(page)).toEqual(NOTHING_STORED);
});
