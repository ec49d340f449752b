import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { AS_OLDEST } from "./floor.ts";
import { Site } from "./site.ts";

export { expect };

/**
 * Each test gets its own site, and fails on any console, hydration or policy error, or any request to another origin.
 * Its pages have only the functions that the oldest supported browsers have.
 */
export const test = base.extend({
  siteEnv: [{}, { option: true }],
  site: async ({ siteEnv }, use) => {
    const site = await new Site(siteEnv).start();
    await use(site);
    await site.remove();
  },
  baseURL: async ({ site }, use) => use(site.url),
  context: async ({ context, site }, use) => {
    const problems = [];
    context.on("weberror", (event) => problems.push(event.error().message));
    context.on("console", (message) => {
      // The browser notes each refused request, which tests provoke on purpose. Missing files are caught below.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        problems.push(message.text());
    });
    context.on("response", (response) => {
      if (!response.ok() && response.status() !== 304 && response.url().includes("/assets/"))
        problems.push(response.url());
    });
    context.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(site.url)) problems.push(request.url());
    });
    await context.addInitScript(AS_OLDEST);
    await use(context);
    expect(problems).toEqual([]);
  },
});

/** Opens a page and waits until it has hydrated. */
export async function visit(page, path) {
  const response = await page.goto(path);
  await page.locator("main[data-ready]").waitFor();
  return response;
}

export async function expectAccessible(page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${page.url()} ${id}: ${html}`))).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  await page.setViewportSize({ width: 320, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBeLessThanOrEqual(320);
}

export async function expectOnePrintedPage(page) {
  expect(String(await page.pdf()).match(/\/Type \/Page\b/g)).toHaveLength(1);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}
