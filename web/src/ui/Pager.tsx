import { useRef } from "react";
import { useKept } from "@/lib/useKept";
import { Button } from "./Button";

/**
 * One page of a long list, and the controls to move through it. It starts over when `resetOn` changes.
 * `list` goes on the element that holds the items, so that a new page is read from its top. Lists that share a
 * screen each need a `name`.
 */
export function usePaged<T, List extends HTMLElement = HTMLUListElement>(
  items: T[],
  size: number,
  resetOn: string,
  name = "page",
) {
  const [chosen, choose] = useKept(name, { page: 0, resetOn });
  const list = useRef<List>(null);
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = chosen.resetOn === resetOn ? Math.min(chosen.page, pages - 1) : 0;
  function turn(to: number) {
    choose({ page: to, resetOn });
    list.current?.scrollIntoView();
    list.current?.focus({ preventScroll: true });
  }
  const step = (label: string, to: number) => (
    <Button variant="secondary" size="small" disabled={to < 0 || to >= pages} onClick={() => turn(to)}>
      {label}
    </Button>
  );
  const pager = pages > 1 && (
    <nav aria-label="Pages" className="flex items-center justify-center gap-4">
      {step("Previous", page - 1)}
      <span role="status" className="text-sm">{`Page ${page + 1} of ${pages}`}</span>
      {step("Next", page + 1)}
    </nav>
  );
  return { shown: items.slice(page * size, (page + 1) * size), pager, list: { ref: list, tabIndex: -1 } };
}
