import { createContext, useContext, useEffect } from "react";
import { useLocation } from "react-router";
import { useSite } from "@/api/reads";
import { jsonForScript } from "@/lib/jsonForScript";

export interface HeadTags {
  title: string;
  meta: { name?: string; property?: string; content: string }[];
  canonical?: string;
  icons: { rel: string; href: string }[];
}

export interface HeadCollector {
  tags?: HeadTags;
}

/** Present on the server only, where the tags are collected and written into the document. */
export const HeadContext = createContext<HeadCollector | null>(null);

interface Props {
  title: string;
  description: string;
  /** The canonical path, when it is not the page's own. */
  path?: string;
  /** The picture for link previews. */
  image?: string;
  noindex?: boolean;
  article?: boolean;
  /** schema.org things that the page describes. */
  structuredData?: object[];
}

/** The page's title and what search engines and link previews read. */
export function Head({ title, description, path, image, noindex, article, structuredData }: Props) {
  const site = useSite();
  const { pathname } = useLocation();
  const url = site.origin + (path ?? pathname);
  const shared = [
    { property: "og:title", content: title },
    { property: "og:description", content: description },
    { property: "og:type", content: article ? "article" : "website" },
    { property: "og:url", content: url },
    { property: "og:image", content: site.origin + (image || site.logo || "/og.png") },
    { property: "og:site_name", content: site.name },
    { name: "twitter:card", content: image || !site.logo ? "summary_large_image" : "summary" },
  ];
  const tags: HeadTags = {
    title: `${title} | ${site.name}`,
    meta: [
      { name: "description", content: description },
      ...(noindex ? [{ name: "robots", content: "noindex" }] : shared),
    ],
    canonical: noindex ? undefined : url,
    icons: [
      { rel: "icon", href: site.logo || "/favicon.svg" },
      { rel: "apple-touch-icon", href: site.logo || "/apple-touch-icon.png" },
    ],
  };

  const collector = useContext(HeadContext);
  if (collector) collector.tags = tags;
  const serialized = JSON.stringify(tags);
  useEffect(() => apply(JSON.parse(serialized)), [serialized]);

  if (noindex) return null;
  const graph = structuredData ?? [{ "@type": "WebPage", name: title, description, url }];
  const json = jsonForScript(JSON.stringify({ "@context": "https://schema.org", "@graph": graph }));
  // biome-ignore lint/security/noDangerouslySetInnerHtml: JSON with "<" escaped
  return <script type="application/ld+json" dangerouslySetInnerHTML={{ __html: json }} />;
}

function apply({ title, meta, canonical, icons }: HeadTags): void {
  for (const { rel, href } of icons) {
    document.head.querySelector(`link[rel=${rel}]:not([href="${href}"])`)?.setAttribute("href", href);
  }
  document.title = title;
  for (const old of document.head.querySelectorAll("[data-page]")) old.remove();
  const add = (tag: string, attributes: Record<string, string>) => {
    const element = document.head.appendChild(document.createElement(tag));
    for (const [name, value] of Object.entries({ ...attributes, "data-page": "" })) element.setAttribute(name, value);
  };
  for (const attributes of meta) add("meta", attributes);
  if (canonical) add("link", { rel: "canonical", href: canonical });
}
