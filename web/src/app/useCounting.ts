import { useEffect } from "react";
import type { Location } from "react-router";
import type { Schema } from "@/api/client";
import type { Screen } from "./screen";

/** With no cookie, and no word of the page that came before. */
function send(click?: Schema<"Click">): void {
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]");
  if (!canonical) return;
  const visit: Schema<"Visit"> = { page: new URL(canonical.href).pathname, click };
  const headers = { "Content-Type": "application/json" };
  const options = { credentials: "omit", referrerPolicy: "origin", keepalive: true } as const;
  fetch("/api/ui/count", { method: "POST", headers, body: JSON.stringify(visit), ...options }).catch(() => {});
}

/** Counts a view of the page, and clicks on its paid links, if its route says so. */
export function useCounting({ pathname }: Location, { route, data }: Screen): void {
  const page =
    route?.counted && (data["/api/ui/site"] as Schema<"Site"> | undefined)?.count_visits ? pathname : undefined;
  useEffect(() => {
    if (!page) return;
    const viewed = setTimeout(() => send());
    const listening = new AbortController();
    function onClick({ target, button }: MouseEvent) {
      const link = button <= 1 && target instanceof Element && target.closest("a[rel~=sponsored]");
      if (link) send({ link: link.getAttribute("href") ?? "", words: link.textContent ?? "" });
    }
    for (const kind of ["click", "auxclick"] as const)
      document.addEventListener(kind, onClick, { signal: listening.signal });
    return () => {
      clearTimeout(viewed);
      listening.abort();
    };
  }, [page]);
}
