import { resolve } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { clientManifest } from "./build/clientManifest.ts";
import { devPage } from "./build/devPage.ts";
import { precompress } from "./build/precompress.ts";
import { serviceWorker } from "./build/serviceWorker.ts";
import { FLOORS } from "./src/lib/browsers.ts";

const output = resolve(process.env.GUTGUIDE_WEB ?? "dist");
const server = process.env.GUTGUIDE_DEV_SERVER ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [
    react(),
    tailwindcss(),
    clientManifest(`${output}/client`),
    precompress(),
    serviceWorker(`${output}/client`),
    devPage(),
  ],
  resolve: { alias: { "@": resolve("src"), "@labs": resolve("../crates/labs/data") } },
  build: {
    target: Object.entries(FLOORS).map((floor) => floor.join("")),
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    emptyOutDir: true,
  },
  worker: { format: "es" },
  builder: {
    // The server's bundle lists the browser's files, so it is built second.
    async buildApp(builder) {
      for (const environment of [builder.environments.client, builder.environments.ssr]) {
        if (environment) await builder.build(environment);
      }
    },
  },
  environments: {
    client: {
      build: {
        outDir: `${output}/client`,
        manifest: true,
        modulePreload: { polyfill: false },
        rolldownOptions: {
          input: "src/app/browser.tsx",
          // Left alone, each small shared part is a request of its own.
          output: {
            codeSplitting: {
              groups: [
                { name: "parts", test: /src\/(ui|art)\/(?!toast|health\/AlarmList)|lucide-react/, minShareCount: 2 },
                // What these import stays outside them, or pages that only read would fetch them too.
                {
                  name: "diary",
                  test: /src\/features\/diary\/(?!data\/(backup|csv)\.|program\/calendar)/,
                  minShareCount: 2,
                  includeDependenciesRecursively: false,
                },
                {
                  name: "device",
                  test: /src\/device\/(cells|database|offline)|src\/lib\/(days|turns)/,
                  includeDependenciesRecursively: false,
                },
              ],
            },
          },
        },
      },
    },
    // One self-contained script for QuickJS, which has no modules, Node or DOM.
    ssr: {
      define: { "process.env.NODE_ENV": '"production"' },
      resolve: { noExternal: true, conditions: ["module", "browser", "production"] },
      build: {
        outDir: `${output}/server`,
        copyPublicDir: false,
        minify: true,
        target: "es2023",
        rolldownOptions: {
          input: "src/app/server.tsx",
          platform: "browser",
          output: { format: "iife", name: "gutguide", entryFileNames: "render.js" },
        },
      },
    },
  },
  server: {
    proxy: { "/api": server, "/media": server, "/ocr-models": server },
    fs: { allow: [".", "../crates/labs/data"] },
  },
  test: { include: ["src/**/*.test.ts"], alias: { "@e2e": resolve("e2e") } },
});
