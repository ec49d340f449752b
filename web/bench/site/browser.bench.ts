import { chromium, expect } from "@playwright/test";
import lighthouse from "lighthouse";
import { dayAt, seeded, simulate } from "../../e2e/support/diaries.ts";
import { seed, waitUntilOffline } from "../../e2e/support/diary.ts";
import { freePort } from "../../e2e/support/site.ts";
import { visit } from "../../e2e/support/test.ts";
import { getOk, median, report, test } from "./measure.ts";

for (const path of ["/", "/sibo", "/quiz"]) {
  test(`Lighthouse on a phone: ${path}`, async ({ site, launchOptions }) => {
    await getOk(site.url + path);
    const port = await freePort();
    const browser = await chromium.launch({
      ...launchOptions,
      args: [...launchOptions.args, `--remote-debugging-port=${port}`],
    });
    const runs = [];
    try {
      for (let run = 0; run < 5; run++) runs.push((await lighthouse(site.url + path, { port })).lhr);
    } finally {
      await browser.close();
    }
    const lhr = runs.toSorted((a, b) => a.categories.performance.score - b.categories.performance.score)[2];
    for (const { id, score, auditRefs } of Object.values(lhr.categories)) {
      const lost = auditRefs
        .filter(({ id, weight }) => weight > 0 && lhr.audits[id].score < 1)
        .map(({ id }) => `${id} ${lhr.audits[id].displayValue ?? ""}`);
      report(lost.length ? `${id} (${lost.join(", ")})` : id, score * 100, {
        atLeast: id === "performance" ? 95 : 100,
      });
    }
    const scripts = lhr.audits["network-requests"].details.items.filter(
      ({ resourceType }) => resourceType === "Script",
    );
    report(
      "JavaScript on first load, KB with headers",
      scripts.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000,
      { atMost: 130 },
    );
  });
}

for (const [path, landmark] of [
  ["/diary", "[aria-pressed=true]"],
  ["/diary/progress", "figure svg"],
]) {
  test(`opening three years of diary at ${path}, with the CPU slowed four times`, async ({ site, page }) => {
    await page.setViewportSize({ width: 375, height: 760 });
    const start = dayAt(-1094, new Date().toISOString().slice(0, 10));
    await seed(page, simulate(seeded(1), { days: 1095, start, missing: 0 }), site.url);
    await waitUntilOffline(page);
    const session = await page.context().newCDPSession(page);
    const times = [];
    for (let run = 0; run < 11; run++) {
      await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
      await visit(page, `${site.url}/our-team`);
      await page.waitForLoadState("networkidle");
      await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      // Until a phone's first screen is laid out: from the first call on the database, and from before the code loads.
      const open = ([path, landmark]) =>
        new Promise((done) => {
          const marks = [performance.now()];
          const databases = indexedDB.databases.bind(indexedDB);
          indexedDB.databases = () => marks.push(performance.now()) && databases();
          const isShown = () => document.querySelector(landmark)?.getBoundingClientRect().height;
          const report = () =>
            isShown() && done({ whole: performance.now() - marks[0], entries: performance.now() - marks[1] });
          new MutationObserver(report).observe(document.body, { childList: true, subtree: true });
          history.pushState(null, "", path);
          dispatchEvent(new PopStateEvent("popstate"));
        });
      times.push(await page.evaluate(open, [path, landmark]));
    }
    report("median, ms", median(times.map(({ entries }) => entries)), { atMost: 300 });
    report("with loading its code, ms", median(times.map(({ whole }) => whole)));
  });
}

test("a keystroke in the food search, with the CPU slowed four times", async ({ site, page }) => {
  await page.setViewportSize({ width: 375, height: 760 });
  await visit(page, `${site.url}/food-database`);
  const box = page.getByPlaceholder("Search foods");
  await box.fill("rice");
  await expect(page.getByRole("region", { name: "Matching foods" })).toBeVisible();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });

  // From before React hears the key until the results that fit the screen are laid out.
  await page.evaluate(() => {
    window.times = [];
    addEventListener("input", () => Object.assign(window, { began: performance.now() }), true);
    addEventListener("input", () => document.body.offsetHeight && window.times.push(performance.now() - window.began));
  });
  for (const query of ["chicken", "courgette", "sweet potato", "brocoli", "lactose free milk"]) {
    await box.selectText();
    await box.pressSequentially(query, { delay: 150 });
  }
  await expect(page.getByRole("heading", { name: "Lactose-free milk", exact: true })).toBeVisible();
  const times = (await page.evaluate(() => window.times)).toSorted((a, b) => a - b);
  report("median, ms", median(times), { atMost: 50 });
  report("95th percentile, ms", times[Math.floor(times.length * 0.95)], { atMost: 50 });
});
