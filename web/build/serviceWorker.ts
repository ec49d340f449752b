import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build, type Manifest, type Plugin } from "vite";
import { moduleOf, routes, sharedReads } from "../src/app/routes.ts";

const ENTRY = "src/app/browser.tsx";
/** What the offline pages fetch on demand. The entry's own are every page of the site, so they are not followed. */
const ALSO = ["src/ui/toast/ToastView.tsx"];
/** Reading a photo needs the network for its models anyway. */
const LEFT_OUT = "src/features/foods/label/readPhoto.ts";
const LATE_READS = ["/api/ui/foods"];
const PUBLIC_FILES = ["/favicon.svg", "/diary.webmanifest", "/icon-192.png"];

/** Builds sw.js, and gives it the list of what the routes marked `offline` need. */
export function serviceWorker(clientDir: string): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    applyToEnvironment: (environment) => environment.name === "client",
    async writeBundle() {
      const manifest: Manifest = JSON.parse(readFileSync(`${clientDir}/.vite/manifest.json`, "utf8"));
      const offline = routes.filter((route) => route.offline);
      const files = filesOf(manifest, [ENTRY, ...ALSO, ...offline.map((route) => moduleOf(route).slice(1))]);
      const release = {
        id: createHash("sha256").update(files.join()).digest("hex").slice(0, 16),
        entry: manifest[ENTRY]?.file,
        files: [...files, ...PUBLIC_FILES],
        pages: offline.map(({ path }) => path),
        reads: [...new Set([...sharedReads, ...LATE_READS, ...offline.flatMap(({ reads }) => reads ?? [])])],
      };
      await build({
        configFile: false,
        logLevel: "warn",
        define: { RELEASE: JSON.stringify(release) },
        build: {
          target: this.environment.config.build.target,
          outDir: clientDir,
          emptyOutDir: false,
          copyPublicDir: false,
          rolldownOptions: { input: "src/worker/sw.ts", output: { format: "iife", entryFileNames: "sw.js" } },
        },
      });
    },
  };
}

function filesOf(manifest: Manifest, modules: string[]): string[] {
  const [needed, files] = [new Set(modules), new Set<string>()];
  for (const name of needed) {
    if (name === LEFT_OUT) continue;
    const chunk = manifest[name];
    if (!chunk) throw new Error(`${name} is not in the build`);
    for (const file of [chunk.file, ...(chunk.css ?? []), ...(chunk.assets ?? [])]) files.add(`/${file}`);
    for (const next of [...(chunk.imports ?? []), ...(name === ENTRY ? [] : (chunk.dynamicImports ?? []))])
      needed.add(next);
  }
  return [...files];
}
