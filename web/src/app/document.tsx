import manifest from "virtual:client-manifest";
import { renderToStaticMarkup } from "react-dom/server";
import { jsonForScript } from "@/lib/jsonForScript";
import type { HeadTags } from "@/ui/Head";

const ENTRY = "src/app/browser.tsx";

interface Parts {
  tags?: HeadTags;
  body: string;
  handover: string;
  /** The page's own code, fetched alongside the entry. */
  module?: string;
}

export function htmlDocument({ tags, body, handover, module }: Parts): string {
  const entry = manifest[ENTRY];
  const scripts = withImports(module ? [ENTRY, module] : [ENTRY]);
  const head = renderToStaticMarkup(
    <>
      <meta charSet="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{tags?.title}</title>
      {tags?.meta.map((attributes) => (
        <meta key={attributes.name ?? attributes.property} data-page="" {...attributes} />
      ))}
      {tags?.canonical && <link data-page="" rel="canonical" href={tags.canonical} />}
      <meta name="theme-color" content="#faf6ee" />
      {tags?.icons.map((icon) => (
        <link key={icon.rel} {...icon} />
      ))}
      <link rel="alternate" type="application/rss+xml" title="Research Blog" href="/rss.xml" />
      {entry?.assets
        ?.filter((file) => file.endsWith(".woff2"))
        .map((file) => (
          <link key={file} rel="preload" as="font" type="font/woff2" crossOrigin="" href={`/${file}`} />
        ))}
      {entry?.css?.map((file) => (
        <link key={file} rel="stylesheet" href={`/${file}`} />
      ))}
      {[...scripts].map((file) => (
        <link key={file} rel="modulepreload" fetchPriority="low" href={`/${file}`} />
      ))}
    </>,
  );
  return (
    `<!doctype html><html lang="en"><head>${head}</head><body><div id="root">${body}</div>` +
    `<script type="application/json" id="handover">${jsonForScript(handover)}</script>` +
    `<script type="module" src="/${entry?.file}"></script></body></html>`
  );
}

function withImports(modules: string[], files = new Set<string>()): Set<string> {
  for (const chunk of modules.map((name) => manifest[name])) {
    if (chunk && !files.has(chunk.file)) withImports(chunk.imports ?? [], files.add(chunk.file));
  }
  return files;
}
