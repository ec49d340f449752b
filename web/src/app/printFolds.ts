/** Opens the folds that print open, for browsers that lack the `::details-content` which index.css uses for it. */
export function openFoldsForPrint(): void {
  const closed = document.querySelectorAll<HTMLDetailsElement>("details.prints-open:not([open])");
  const show = (open: boolean) => {
    for (const fold of closed) fold.open = open;
  };
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
}
