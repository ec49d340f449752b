import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { freePort } from "../../e2e/support/site.ts";
import { getOk, median, posting, releaseSite, report, residentMegabytes, test, timed, wrk } from "./measure.ts";

const ANALYZE = "/api/test-reports/analyze";

/** Pages that do not exist, of every kind, and a real one with a query that is never the same. */
const DISTINCT_URLS = `local n, kinds = math.random(1e9) + os.time() * 1e6, {"/no-%d", "/sibo?utm=%d", "/blog/no-%d", "/protocols/no-%d", "/research?tag=%d", "/conditions/no-%d"}
function request() n = n + 1; return wrk.format("GET", string.format(kinds[n % #kinds + 1], n)) end`;

async function hundredRows(site) {
  const catalog = JSON.parse(await getOk(`${site.url}/api/ui/markers`));
  const organisms = catalog.filter(({ units }) => units.includes("org/g")).slice(0, 60);
  const acids = catalog.filter(({ testTypes }) => testTypes[0] === "oat-test");
  const lines = [
    ...organisms.map(({ label }, n) => `${label}  ${n % 9 ? "4.10e2" : "7.10e4"}  < 5.00e3 org/g`),
    ...acids.map(({ label }, n) => `${label}  ${n % 9 ? 12 : 64}  mmol/mol  <29`),
  ];
  const body = { testType: "gi-stool", testData: lines.slice(0, 100).join("\n") };
  const response = await fetch(site.url + ANALYZE, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  expect((await response.json()).analysisResults.detectedMarkers).toHaveLength(100);
  return posting(body);
}

async function startNginxLike(site, path) {
  const response = await new Promise((resolve) =>
    get(site.url + path, { headers: { "Accept-Encoding": "gzip" } }, resolve),
  );
  writeFileSync(join(site.folder, "page"), await buffer(response));
  chmodSync(site.folder, 0o755);
  const { date, "content-length": length, "content-type": type, ...headers } = response.headers;
  const port = await freePort();
  const temp = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${site.folder}/temp;`)
    .join(" ");
  const added = Object.entries(headers)
    .map(([name, value]) => `add_header ${name} ${JSON.stringify(value)};`)
    .join(" ");
  writeFileSync(
    join(site.folder, "nginx.conf"),
    `daemon off; worker_processes auto; pid nginx.pid; events {}
    http { access_log off; sendfile on; tcp_nopush on; etag off; keepalive_requests 100000000; open_file_cache max=10; ${temp}
      server { listen 127.0.0.1:${port} reuseport; root ${site.folder}; default_type "${type}"; ${added} } }`,
  );
  const nginx = spawn("nginx", ["-p", site.folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const url = `http://127.0.0.1:${port}/page`;
  await expect(() => getOk(url)).toPass();
  return { url, stop: () => nginx.kill() && once(nginx, "exit") };
}

test("a cached guide against nginx", async ({ site }) => {
  const nginx = await startNginxLike(site, "/sibo");
  const [ours, theirs] = [[], []];
  try {
    for (let round = 0; round < 3; round++) {
      ours.push(await wrk(site, `${site.url}/sibo`, { seconds: 4 }));
      theirs.push(await wrk(site, nginx.url, { seconds: 4 }));
    }
  } finally {
    await nginx.stop();
  }
  expect([...ours, ...theirs].filter(({ refused, failed }) => refused + failed > 0)).toEqual([]);
  const [us, them] = [ours, theirs].map((runs) => median(runs.map(({ perSecond }) => perSecond)));
  report("gutguide, requests a second", us);
  report("nginx, requests a second", them);
  report("ratio", us / them, { atLeast: 0.65 });
});

test("analyses of a 100-row report, stored on SQLite", async ({ site }) => {
  const lua = `${await hundredRows(site)}\nwrk.headers["Accept-Encoding"] = nil`;
  const { requests, perSecond, refused, failed } = await wrk(site, site.url + ANALYZE, { seconds: 10, lua });
  report("KB stored for each", statSync(join(site.folder, "data/reports.sqlite")).size / requests / 1024, {
    atLeast: 2,
  });
  report("analyses a second", perSecond, { atLeast: 1000 });
  report("errors", refused + failed, { atMost: 0 });
});

test("cached pages during floods", async ({ site }) => {
  await getOk(`${site.url}/sibo`);
  const floods = {
    analyses: [ANALYZE, await hundredRows(site)],
    logins: ["/api/admin/login", posting({ password: "guess" })],
    "unknown URLs": ["/", DISTINCT_URLS],
  };
  for (const [name, [path, lua]] of Object.entries(floods)) {
    const [pages] = await Promise.all([
      wrk(site, `${site.url}/sibo`, { connections: 8 }),
      wrk(site, site.url + path, { connections: 64, lua }),
    ]);
    expect(pages.refused + pages.failed).toBe(0);
    report(`p99 in ms while ${name} flood in`, pages.p99, { atMost: 25 });
  }
});

test("memory", async ({ site }) => {
  await getOk(site.url);
  await sleep(2000);
  report("MB when idle", residentMegabytes(site), { atMost: 60 });
  let requests = 0;
  for (let round = 0; round < 20 && requests < 1e6; round++)
    requests += (await wrk(site, site.url, { seconds: 10, lua: DISTINCT_URLS })).requests;
  report("requests to distinct URLs", requests, { atLeast: 1e6 });
  report("MB after them", residentMegabytes(site), { atMost: 200 });
});

test("start to first page", async () => {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const site = releaseSite();
    times.push(await timed(async () => getOk((await site.start()).url)));
    await site.remove();
  }
  report("ms, on an empty data folder", median(times), { atMost: 1000 });
});
