import { labFile, pdf, printed, redraw } from "./support/files.ts";
import { AS_OLDEST, inWorkers } from "./support/floor.ts";
import { button, expect, expectAccessible, test, visit } from "./support/test.ts";
import { read, row, score, sentText, WITH_MODELS } from "./support/upload.ts";

const PHOTO = labFile("breath.photo.jpg");

test.use({ siteEnv: WITH_MODELS, viewport: { width: 375, height: 700 } });

const grantAtMost = (megabytes) => `WebAssembly.Memory = class extends WebAssembly.Memory {
  constructor(wanted) {
    if (wanted.maximum > ${megabytes * 16}) throw new RangeError("Out of memory");
    super(wanted);
  }
};`;

const NO_GROWTH = `WebAssembly.Memory.prototype.grow = ((grow) => function (pages) {
  if (this.buffer.byteLength / 65536 + pages > 128 * 16) throw new RangeError("Out of memory");
  return grow.call(this, pages);
})(WebAssembly.Memory.prototype.grow);`;

async function expectWayOn(page, file, cause, { hasPicture, canRetry }) {
  await expect(row(page, file.name).getByRole("alert")).toContainText(cause);
  await expect(button(page, "Try again")).toHaveCount(Number(canRetry));
  const typing = page.getByRole("region", { name: /^Type the values from your/ });
  await expect(typing.getByRole("group", { name: "Row 1" })).toBeVisible();
  await expect(typing.getByRole("img", { name: /^Your picture/ })).toHaveCount(Number(hasPicture));
}

test("the oldest browsers read PDFs, and a scan in half a gigabyte of memory", async ({ page, context }) => {
  const embedded = await printed(context, "fonts.pdf", "<table><tr><td>Calprotectin<td>187<td>ug/g<td>&lt;50</table>");
  const scan = pdf("scan.pdf", [{ picture: await redraw(page, labFile("breath.scan.png")) }]);
  await inWorkers(context, AS_OLDEST + grantAtMost(512));
  await visit(page, "/upload");
  expect(await page.evaluate(() => [typeof Promise.withResolvers, typeof Object.groupBy])).toEqual([
    "undefined",
    "undefined",
  ]);
  await read(page, labFile("stool.pdf"), embedded, scan);
  expect(await score(page, "stool", await sentText(page, 1))).toMatchObject({ wrong: [], missed: [] });
  expect(await sentText(page, 2)).toContain("Calprotectin\t187\tug/g\t<50");
  const { right, wrong } = await score(page, "breath", await sentText(page, 3));
  expect([right.length > 25, wrong]).toEqual([true, []]);
});

for (const [when, script] of [
  ["at the start", grantAtMost(128)],
  ["while reading", NO_GROWTH],
]) {
  test(`memory that is refused ${when} is named, and the photo can be typed`, async ({ page, context }) => {
    await inWorkers(context, script);
    await visit(page, "/upload");
    await read(page, PHOTO);
    await expectWayOn(page, PHOTO, "too little memory", { hasPicture: true, canRetry: true });
  });
}

test("without WebAssembly a PDF is read, and a photo can be typed", async ({ page }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await visit(page, "/upload");
  await read(page, PHOTO, labFile("stool.pdf"));
  await expectWayOn(page, PHOTO, "WebAssembly turned off", { hasPicture: true, canRetry: false });
  expect(await sentText(page)).toContain("Calprotectin");
});

for (const [what, address, file, hasPicture] of [
  ["a model", /rec\.onnx/, PHOTO, true],
  ["the photo reader", /ocr\.worker-/, PHOTO, false],
  ["the PDF reader", /pdf\.worker-/, labFile("stool.pdf"), false],
]) {
  test(`a failed download of ${what} is named, and can be tried again`, async ({ page, context }) => {
    await context.route(address, (route) => route.abort(), { times: 1 });
    await visit(page, "/upload");
    await read(page, file);
    await expectWayOn(page, file, "could not be downloaded", { hasPicture, canRetry: true });
    await expectAccessible(page);
    await button(page, "Try again").click();
    await expect(button(page, "Send for Analysis")).toBeVisible({ timeout: 90_000 });
    await expect(page.getByRole("heading", { name: /^Type the values/ })).toBeHidden();
  });
}

test("a browser below the floor is told so, on each page and when a reader fails", async ({ page, context }) => {
  const warning = () => page.locator("main").evaluate((main) => getComputedStyle(main, "::before").content);
  await visit(page, "/upload");
  expect(await warning()).toBe("none");

  await page.addInitScript("CSS.supports = () => false");
  await context.route(/\.css$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace("1rlh", "1unknown") });
  });
  await context.route(/\/assets\/pdf-/, (route) =>
    route.fulfill({ contentType: "text/javascript", body: "new syntax!" }),
  );
  await visit(page, "/upload");
  expect(await warning()).toContain("too old");
  const file = labFile("stool.pdf");
  await read(page, file);
  await expectWayOn(page, file, "It needs iOS or Safari 16.4", { hasPicture: false, canRetry: false });
});

test("a guide's folds open for printing without the newest CSS, and close again", async ({ page }) => {
  await visit(page, "/sibo");
  const closed = page.locator("details.prints-open:not([open])");
  const before = await closed.count();
  expect(before).toBeGreaterThan(5);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(closed).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(closed).toHaveCount(before);
});
