import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Key } from "selenium-webdriver";
import { BREATH } from "./support/analysis.ts";
import { labFile } from "./support/files.ts";
import { test as base, expect } from "./support/test.ts";
import { score, WITH_MODELS } from "./support/upload.ts";
import { ENGINES, field, withBrowser } from "./support/webdriver.ts";

base.use({ siteEnv: WITH_MODELS });

/** Reads one of the invented reports, and gives the text that would be sent. */
async function read(tab, site, name) {
  writeFileSync(join(site.folder, name), labFile(name).buffer);
  await tab.visit("/upload");
  await tab.type('//input[@type="file"][@multiple]', join(site.folder, name));
  await tab.press("Analyze My Results");
  await tab.find('//button[.="Send for Analysis"] | //main//*[@role="alert"]', 200_000);
  await tab.sees("Check the text before it is sent");
  return tab.with("//main//textarea", (text) => text.getAttribute("value"));
}

for (const [name, engine] of Object.entries(ENGINES)) {
  const test = base.extend({
    tab: ({ site }, use) =>
      withBrowser(engine, site.url, async (tab) => {
        await use(tab);
        expect(await tab.run(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
      }),
  });

  test.describe(name, () => {
    test.skip(!engine.driver, "Its driver is not set");
    test.slow();

    test("the quiz is scored, and its results survive a guide and Back", async ({ tab }) => {
      await tab.visit("/quiz");
      for (let number = 1; number <= 12; number++) {
        if (number === 7) await tab.press("Continue");
        await tab.sees(`Question ${number} of 12`);
        await tab.press("Often");
      }
      await tab.sees("36 out of 36");
      await tab.click('//a[contains(., "Read the IBS guide")]');
      await tab.find('//h1[contains(., "Irritable Bowel")]');
      await tab.session.navigate().back();
      await tab.sees("36 out of 36");
    });

    test("a pasted report is analyzed, and is there after a reload", async ({ tab }) => {
      await tab.visit("/test-analysis");
      await tab.click(`${field("Test Type")}/option[@value="sibo-test"]`);
      await tab.type(field("Test Results"), BREATH.replaceAll("\n", Key.ENTER));
      await tab.press("Analyze Results");
      await tab.find('//article[contains(., "51 ppm")]');
      await tab.visit("/test-analysis");
      await tab.find('//article[contains(., "51 ppm")]');
    });

    test("a PDF is read, masked and analyzed", async ({ tab, site, request }) => {
      const text = await read(tab, site, "stool.pdf");
      expect(await score({ request }, "stool", text)).toMatchObject({ wrong: [], missed: [], unlisted: [] });
      expect(text).not.toContain("Jane");
      await tab.press("Send for Analysis");
      await tab.find('//article[contains(., "Calprotectin")]');
    });

    test("a photo is read, and its values are shown beside their crops", async ({ tab, site, request }) => {
      const tally = await score({ request }, "celiac", await read(tab, site, "celiac.photo.jpg"));
      expect(tally).toMatchObject({ wrong: [], missed: [] });
      await tab.press("Send for Analysis");
      await tab.find('//main//*[local-name()="image"]');
    });

    test("the diary opens and keeps a day with the server stopped", async ({ tab, site }) => {
      const pain = '//fieldset[starts-with(normalize-space(), "Worst belly pain")]';
      await tab.visit("/diary");
      await expect
        .poll(() => tab.run(() => Boolean(navigator.serviceWorker.controller)), { timeout: 60_000 })
        .toBe(true);
      await site.stop();
      await tab.visit("/diary");
      await tab.press("5", pain);
      await tab.type('//section[@aria-label="Meals and drinks"]//input', "Garlic bread", Key.ENTER);
      await tab.sees("high FODMAP");
      await tab.sees("Saved on this device.");
      await tab.visit("/diary");
      await tab.sees("Garlic bread");
      await tab.find(`${pain}//button[@aria-pressed="true"][.="5"]`);
      await site.start();
    });
  });
}
