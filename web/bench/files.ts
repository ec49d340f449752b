import { file, labFile, pdf, pictureTag, printed, redraw, withOrientation } from "../e2e/support/files.ts";
import { button, expect, test, visit } from "../e2e/support/test.ts";
import { read, row, score, sentText, WITH_MODELS } from "../e2e/support/upload.ts";

const REPORTS = ["breath", "celiac", "igg", "stool"];

const turned = (name, options) => async (page) => file("a.jpg", (await redraw(page, labFile(name), options)).bytes);
const each = (...endings) =>
  endings.flatMap((ending) => REPORTS.map((name) => [name, ending, () => labFile(`${name}.${ending}`)]));

/** Each set is [report, what was done to it, how to make the file]. */
const sets = {
  "text PDFs": each("pdf"),
  "scans, photos and screenshots": each("scan.png", "photo.jpg", "screen.png"),
  "turned and rewrapped": [
    ["stool", "photo, 12 megapixels, a quarter turn", turned("stool.photo.jpg", { degrees: 90, scale: 1.68 })],
    ["igg", "photo, upside down", turned("igg.photo.jpg", { degrees: 180 })],
    ["celiac", "scan, 12 degrees off", turned("celiac.scan.png", { degrees: 12 })],
    [
      "breath",
      "photo, upright by EXIF",
      async (page) =>
        file("a.jpg", withOrientation((await turned("breath.photo.jpg", { degrees: 270 })(page)).buffer, 6)),
    ],
    [
      "stool",
      "scan, in a PDF",
      async (page) => pdf("a.pdf", [{ picture: await redraw(page, labFile("stool.scan.png")) }]),
    ],
  ],
};

/** Notes when the progress bar shows the reader ready, and its lines of text found. */
function watchSteps() {
  window.steps = {};
  new MutationObserver(() => {
    const bar = document.querySelector("progress");
    if (!bar) return;
    steps.asked ??= performance.now();
    if (bar.ariaLabel === "Reading the picture") steps[bar.value < 0.3 ? "ready" : "found"] ??= performance.now();
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}

const tenths = (ms) => Math.round(ms / 100) / 10;

test.use({ siteEnv: WITH_MODELS });

for (const [title, files] of Object.entries(sets)) {
  test(title, async ({ page }) => {
    const total = { right: 0, wrong: 0, missed: 0, unlisted: 0, seconds: 0, starting: 0, finding: 0 };
    const results = {};
    let slowest = 0;
    for (const [name, what, make] of files) {
      await visit(page, "/upload");
      const given = await make(page);
      await page.evaluate(watchSteps);
      const started = performance.now();
      await read(page, given);
      const seconds = tenths(performance.now() - started);
      const { asked, ready = asked, found = ready } = await page.evaluate(() => steps);
      const tally = await score(
        page,
        name,
        (await button(page, "Send for Analysis").isVisible()) ? await sentText(page) : "",
      );
      const counts = Object.fromEntries(Object.entries(tally).map(([kind, list]) => [kind, list.length]));
      const figures = { ...counts, seconds, starting: tenths(ready - asked), finding: tenths(found - ready) };
      for (const kind of Object.keys(total)) total[kind] = tenths(1000 * (total[kind] + figures[kind]));
      for (const kind of ["wrong", "missed", "unlisted"])
        for (const item of tally[kind]) console.log(name, what, kind, item);
      results[`${name} ${what}`] = figures;
      slowest = Math.max(slowest, seconds);
    }
    console.table({ ...results, total });
    const values = total.right + total.wrong + total.missed;
    const isText = title === "text PDFs";
    expect((total.right - total.unlisted) / values).toBeGreaterThanOrEqual(isText ? 1 : 0.97);
    expect(total.wrong / values).toBeLessThanOrEqual(0.005);
    if (isText) expect(slowest).toBeLessThan(1);
  });
}

test("small and blurred photos ask for a retake", async ({ page }) => {
  const small = { bytes: labFile("celiac.too-small.jpg").buffer, width: 900, height: 1200 };
  const makers = [
    () => labFile("celiac.too-small.jpg"),
    () => pdf("a.pdf", [{ picture: small }]),
    turned("igg.photo.jpg", { scale: 0.5 }),
    turned("igg.photo.jpg", { blur: 1.5 }),
  ];
  for (const make of makers) {
    await visit(page, "/upload");
    const given = await make(page);
    await read(page, given);
    await expect(row(page, given.name)).toContainText("Please retake");
  }
});

for (const pages of [80, 200]) {
  for (const hasWatermark of [false, true]) {
    test(`a food panel of ${pages} pages${hasWatermark ? " under a watermark picture" : ""}`, async ({
      page,
      context,
    }) => {
      const foods = ["Almond", "Barley", "Casein", "Egg White", "Oat", "Rice", "Salmon", "Walnut"];
      const bar = `<td><div style="width:200px;height:8px;background:#9c9"></div>`;
      const rows = Array.from({ length: 32 }, (_, at) => `<tr><td>${foods[at % 8]}<td>${at}.5<td>U/mL<td>&lt;10${bar}`);
      const word = `<div style="width:816px;height:1040px;display:grid;place-items:center"><b style="font-size:150px;rotate:-50deg;color:#0003">SAMPLE</b></div>`;
      const mark = hasWatermark ? await pictureTag(context, word, "position:fixed;top:0") : "";
      const sheet = `<table style="break-after:page"><tr><th>Food<th>Result<th>Units<th>Reference${rows.join("")}</table>`;
      const given = await printed(context, "a.pdf", mark + sheet.repeat(pages));
      await visit(page, "/upload");
      const started = performance.now();
      await read(page, given);
      console.log(`${test.info().title}: ${((performance.now() - started) / 1000).toFixed(1)} s`);
      const sent = await sentText(page);
      expect(sent.match(/U\/mL/g)).toHaveLength(32 * pages);
      expect(sent).not.toContain("[unreadable]");
    });
  }
}
