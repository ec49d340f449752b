import type { QueryClient } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { hasStatus } from "@/api/client";
import { readQuery } from "@/api/reads";
import { moduleOf, type Route } from "./routes";
import { type Address, byPath, plan, type Screen } from "./screen";

const pages = import.meta.glob<ComponentType>(["/src/features/*/*Page.tsx", "/src/app/*Page.tsx"], {
  import: "default",
});

export async function loadPage(route?: Route): Promise<ComponentType | undefined> {
  return route && pages[moduleOf(route)]?.();
}

/** Only the server knows the old addresses. If this is one, the browser goes there and this never resolves. */
async function followRedirect({ pathname, search }: Address): Promise<void> {
  const answer = await fetch(pathname + search, { method: "HEAD", redirect: "manual" }).catch(() => undefined);
  if (answer?.type !== "opaqueredirect" || location.pathname !== pathname) return;
  location.reload();
  await new Promise(() => {});
}

/** Fetches an address's code and data together. `previous` keeps the header and footer drawn if that fails. */
export async function loadScreen(client: QueryClient, address: Address, previous: Screen): Promise<Screen> {
  const { route, reads } = plan(address);
  try {
    const fetching = Promise.all(reads.map(([, url]) => client.fetchQuery(readQuery(url))));
    const [Page, answers] = await Promise.all([loadPage(route), fetching]);
    if (!route) await followRedirect(address);
    return { route, Page, data: byPath(reads, answers), missing: route ? undefined : "page" };
  } catch (error) {
    const { data } = previous;
    if (hasStatus(error, 404)) await followRedirect(address);
    return hasStatus(error, 404) ? { data, missing: route?.missing ?? "page" } : { data, failed: true };
  }
}
