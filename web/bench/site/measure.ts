import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base, expect } from "@playwright/test";
import { PASSWORD, Site, TARGET } from "../../e2e/support/site.ts";

export const releaseSite = (env = {}) => new Site(env, join(TARGET, "release/gutguide"));

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = await releaseSite().start();
    await use(site);
    await site.remove();
  },
});

/** Prints a figure, and fails the run if it misses its target. */
export function report(what, value, { atLeast = 0, atMost = Number.POSITIVE_INFINITY } = {}) {
  console.log(`  ${what}: ${Number(value.toFixed(2))}`);
  expect.soft(value, what).toBeGreaterThanOrEqual(atLeast);
  expect.soft(value, what).toBeLessThanOrEqual(atMost);
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function getOk(url) {
  const response = await fetch(url);
  expect(response.status, url).toBe(200);
  return response.text();
}

/** Logs in, and returns a function that makes admin calls. */
export async function adminOf(site) {
  const call = async (method, path, body, token) => {
    const isFile = body instanceof File;
    const form = new FormData();
    if (isFile) form.append("file", body);
    const headers = { Authorization: `Bearer ${token}`, ...(!isFile && { "Content-Type": "application/json" }) };
    const sent = isFile ? form : body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(site.url + path, { method, headers, body: sent });
    expect(response.ok, path).toBe(true);
    return JSON.parse((await response.text()) || "null");
  };
  const { token } = await call("POST", "/api/admin/login", { password: PASSWORD });
  return (method, path, body) => call(method, path, body, token);
}

/** Now, or with "VmHWM" at its highest. */
export function residentMegabytes(site, field = "VmRSS") {
  return (
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${site.server.pid}/status`, "utf8"))[1]) / 1024
  );
}

const SUMMARY = `function done(s, latency)
  local e = s.errors
  print(string.format('{"requests":%d,"seconds":%f,"p99":%f,"refused":%d,"failed":%d}',
    s.requests, s.duration / 1e6, latency:percentile(99) / 1e3, e.status, e.connect + e.read + e.write + e.timeout))
end`;

let scripts = 0;

/** Loads an address with wrk. `lua` shapes the requests. */
export async function wrk(site, url, { seconds = 8, connections = 32, lua = "" } = {}) {
  const script = join(site.folder, `${scripts++}.lua`);
  writeFileSync(script, `wrk.headers["Accept-Encoding"] = "gzip"\n${lua}\n${SUMMARY}`);
  const { stdout } = await promisify(execFile)("wrk", [
    "-t1",
    `-c${connections}`,
    `-d${seconds}s`,
    "--timeout",
    "10s",
    "-s",
    script,
    url,
  ]);
  const result = JSON.parse(stdout.trim().split("\n").at(-1));
  return { ...result, perSecond: result.requests / result.seconds };
}

export const posting = (body) =>
  `wrk.method = "POST"\nwrk.headers["Content-Type"] = "application/json"\nwrk.body = [==[${JSON.stringify(body)}]==]`;
