// The entry that the Rust server runs in QuickJS. There is no Intl here: no locale methods during render.
import "./polyfills";
import { renderToString } from "react-dom/server";
import { parsePath, StaticRouter } from "react-router";
import { createQueryClient } from "@/api/queryClient";
import { type HeadCollector, HeadContext } from "@/ui/Head";
import { App } from "./App";
import { htmlDocument } from "./document";
import { type MissingKind, moduleOf, routes, sharedReads } from "./routes";
import { byPath, plan, type Screen, template } from "./screen";
import { pages } from "./serverPages";

export function routeTable(): string {
  return JSON.stringify({
    sharedReads,
    routes: routes.map((route) => ({
      path: route.path.replace(/:(\w+)/g, "{$1}"),
      reads: (route.reads ?? []).map((read) => template(read, route)),
      query: route.query ?? [],
      missing: route.missing,
      shared: Boolean(route.shared || route.shell),
      counted: Boolean(route.counted),
      noindex: Boolean(route.shell),
    })),
  });
}

/** `answersJson` holds the answer to each read, in the order of the route table. */
export function render(url: string, answersJson: string, missing?: MissingKind): string {
  const address = { pathname: "/", search: "", ...parsePath(missing ? "/404" : url) };
  const { route, reads } = plan(address);
  const data = byPath(reads, JSON.parse(answersJson));
  const first: Screen = missing ? { data, missing } : { route, data, Page: route && pages[moduleOf(route)] };
  const head: HeadCollector = {};
  const body = renderToString(
    <HeadContext value={head}>
      <StaticRouter location={address}>
        <App client={createQueryClient()} first={first} firstAddress={address} load={async () => first} />
      </StaticRouter>
    </HeadContext>,
  );
  const handover = `{"answers":${answersJson},${JSON.stringify({ address, missing }).slice(1)}`;
  return htmlDocument({ tags: head.tags, body, handover, module: first.route && moduleOf(first.route).slice(1) });
}
