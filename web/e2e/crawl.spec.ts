import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectNoSidewaysScroll, test, visit } from "./support/test.ts";

const PLACEHOLDERS = ["/protocols/ibs", "/conditions/IBS", "/conditions/Leaky%20Gut"];
/** Reached from a visitor's own results, which the test of the plan follows. */
const FROM_RESULTS = /^\/results\//;
const SHARDS = 4;

const papers = readFileSync(new URL("../../content/papers.toml", import.meta.url), "utf8");

async function sitemap(request) {
  const xml = await (await request.get("/sitemap.xml")).text();
  return [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => new URL(url).pathname);
}

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("every link and anchor leads somewhere, and every page is linked to", async ({ page, request, site }) => {
    const listed = await sitemap(request);
    const queue = new Set(["/", ...PLACEHOLDERS, ...listed.filter((path) => FROM_RESULTS.test(path))]);
    const [pages, links] = [new Map(), []];
    for (const path of queue) {
      expect((await page.goto(path)).status(), path).toBe(200);
      const found = await page.evaluate(() => ({
        ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
        anchors: [...document.links].map(({ href, target, rel }) => ({ href, target, rel })),
        canonical: document.querySelector("link[rel=canonical]")?.href,
        noindex: Boolean(document.querySelector("meta[name=robots][content=noindex]")),
        image: Boolean(document.querySelector("meta[property='og:image']")),
        data: JSON.parse(document.querySelector("script[type='application/ld+json']")?.textContent ?? "null"),
        text: document.querySelector("main").textContent,
        title: document.title,
      }));
      pages.set(path, found);
      expect(found.text, path).not.toMatch(/\{\{|\[@|undefined/);
      expect(new Set(found.ids).size, `${path} repeats an id`).toBe(found.ids.length);
      for (const { href, target, rel } of found.anchors) {
        const url = new URL(href);
        if (url.origin === site.url) {
          if (!url.pathname.includes(".")) queue.add(url.pathname);
          links.push(url);
        } else if (url.host === "doi.org") {
          expect(papers, `${path} cites an unlisted paper`).toContain(`"${decodeURIComponent(url.pathname.slice(1))}"`);
        } else {
          const paid = /amazon|fullscript|rupahealth/.test(url.host);
          expect([target, rel], `${path} ${href}`).toEqual(["_blank", paid ? "sponsored noopener" : "noopener"]);
        }
      }
    }

    for (const { pathname, hash } of links.filter((url) => url.hash))
      expect(pages.get(pathname).ids, pathname).toContain(hash.slice(1));
    for (const path of PLACEHOLDERS) expect(pages.get(path).noindex, path).toBe(true);
    const indexed = [...pages].filter(([path, found]) => found.canonical === site.url + path);
    expect(indexed.map(([path]) => path).sort()).toEqual(listed.sort());
    expect(new Set(indexed.map(([, { title }]) => title)).size).toBe(indexed.length);
    for (const [path, found] of indexed) {
      expect(found, path).toMatchObject({
        image: true,
        data: { "@context": "https://schema.org" },
      });
    }
  });
});

for (let shard = 0; shard < SHARDS; shard++) {
  test(`pages hydrate, pass axe and fit 320 px (${shard + 1} of ${SHARDS})`, async ({ page, request }) => {
    test.slow();
    const paths = [...(await sitemap(request)), ...PLACEHOLDERS, "/unsubscribe", "/no/such/page"];
    for (const path of paths.filter((_, index) => index % SHARDS === shard)) {
      await page.setViewportSize({ width: 1280, height: 800 });
      await visit(page, path);
      // The first 30 folded panels are enough: their contents repeat.
      await page
        .locator("details")
        .evaluateAll((all) => all.slice(0, 30).map((panel) => panel.setAttribute("open", "")));
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
    }
  });
}
