import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { Builder, By } from "selenium-webdriver";
import { freePort } from "./site.ts";

/** Playwright drives only its own builds of these, so the system's are driven by WebDriver. scripts/test finds them. */
export const ENGINES = {
  WebKit: {
    driver: process.env.GUTGUIDE_TEST_WEBKIT_DRIVER,
    needsScreen: true,
    capabilities: { browserName: "MiniBrowser" },
  },
  Firefox: {
    driver: process.env.GUTGUIDE_TEST_GECKODRIVER,
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.GUTGUIDE_TEST_FIREFOX, args: ["-headless"] },
    },
  },
};

/** Runs `use` with a browser as narrow as it will go, on the site at `origin`. */
export async function withBrowser({ driver, needsScreen, capabilities }, origin, use) {
  const started = [];
  const start = (program, args, env) => {
    started.push(spawn(program, args, { env, stdio: ["ignore", "pipe", "ignore"], detached: true }));
    return started.at(-1).stdout.resume();
  };
  // Each with its children, and also when a test is given up.
  const stop = () =>
    started
      .splice(0)
      .filter(({ pid, exitCode, signalCode }) => pid && exitCode === null && !signalCode)
      .map(({ pid }) => process.kill(-pid));
  process.once("exit", stop);
  try {
    const [screen] = needsScreen ? await once(start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]), "data") : [];
    const port = await freePort();
    start(driver, [`--port=${port}`], {
      ...process.env,
      ...(screen && { DISPLAY: `:${Number.parseInt(screen, 10)}` }),
    });
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000 });
    const session = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    // WebKit may never answer a resize before it has shown a page.
    await session.get(`${origin}/robots.txt`);
    await session.manage().window().setRect({ width: 390, height: 840 });
    await use(new Tab(session, origin)).finally(() => session.quit());
  } finally {
    process.off("exit", stop);
    stop();
  }
}

class Tab {
  constructor(session, origin) {
    Object.assign(this, { session, origin });
  }

  run(script) {
    return this.session.executeScript(script);
  }

  async visit(path) {
    await this.session.get(this.origin + path);
    await this.find("//main[@data-ready]");
  }

  /** Waits for the element, and tries again if the page redraws it or something still covers it. */
  async with(xpath, act, timeout = 20_000) {
    let result = null;
    await expect(async () => {
      result = await act(await this.session.findElement(By.xpath(xpath)));
    }).toPass({ timeout, intervals: [200] });
    return result;
  }

  find(xpath, timeout) {
    return this.with(xpath, (element) => element, timeout);
  }

  sees(text) {
    return expect.poll(() => this.run(() => document.querySelector("main").textContent)).toContain(text);
  }

  click(xpath) {
    return this.with(xpath, async (element) => {
      await this.session.executeScript((target) => target.scrollIntoView({ block: "center" }), element);
      await element.click();
    });
  }

  press(name, within = "") {
    return this.click(`${within}//button[contains(., "${name}")]`);
  }

  type(xpath, ...keys) {
    return this.with(xpath, (element) => element.sendKeys(...keys));
  }
}

export const field = (label) => `//*[@id=//label[starts-with(normalize-space(), "${label}")]/@for]`;
