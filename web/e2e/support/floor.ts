import { createRequire } from "node:module";
import { FLOORS } from "../../src/lib/browsers.ts";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

function isInEveryFloor({ __compat }) {
  return Object.entries(FLOORS).every(([browser, floor]) =>
    [__compat?.support[browser === "ios" ? "safari_ios" : browser] ?? { version_added: floor }]
      .flat()
      .some(
        (one) =>
          !one.flags &&
          !one.prefix &&
          !(version(one.version_removed) <= version(floor)) &&
          version(one.version_added) <= version(floor),
      ),
  );
}

/** Where each thing lives that one of the oldest browsers lacks, as [global, member]. */
const newer = Object.entries({ ...api, ...javascript.builtins }).flatMap(([name, feature]) =>
  isInEveryFloor(feature)
    ? Object.keys(feature)
        .filter((member) => member !== "__compat" && member !== name && !isInEveryFloor(feature[member]))
        .map((member) => [name, member])
    : [[name]],
);

/** MDN dates this by the iterators that it stands for, which are far older than its name. */
const UNLISTED = [["Iterator"]];

function remove(newer) {
  for (const [name, member] of newer) {
    // Playwright's own script needs this one.
    if (member === "checkVisibility") continue;
    const owner = name === "TypedArray" ? Object.getPrototypeOf(Int8Array) : globalThis[name];
    if (!member) Reflect.deleteProperty(globalThis, name);
    else if (!owner) continue;
    else if (member.endsWith("_static")) Reflect.deleteProperty(owner, member.replace("_static", ""));
    else {
      const key = member.startsWith("@@") ? Symbol[member.slice(2)] : member;
      const isGlobal = /^(Window|WorkerGlobalScope)$/.test(name);
      for (const holder of [owner.prototype ?? {}, isGlobal ? globalThis : owner]) Reflect.deleteProperty(holder, key);
    }
  }
}

/** A script that takes from a new browser every function that one of the oldest lacks, by MDN's data. */
export const AS_OLDEST = `(${remove})(${JSON.stringify([...newer, ...UNLISTED])});`;

/** Runs a script first in each of the readers' workers. */
export function inWorkers(context, script) {
  return context.route(/\/assets\/(pdf|ocr)\.worker-/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: script + (await response.text()) });
  });
}
