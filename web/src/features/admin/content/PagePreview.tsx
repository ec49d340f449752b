import * as Dialog from "@radix-ui/react-dialog";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { body, type Schema } from "@/api/client";
import { Button } from "@/ui/Button";
import { whileWriting } from "../session";

interface Props {
  kind: string;
  draft: Schema<"ContentDraft">;
  onRefused: (error?: Error) => void;
}

/** The page's own part of the HTML, unfolded, with nothing in it that runs or leads away. */
function still(html: string): string {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("script, link:not([rel=stylesheet]), #root > :not(main)")) part.remove();
  for (const fold of page.querySelectorAll("details")) fold.open = true;
  for (const control of page.querySelectorAll("a, button, input, select")) control.setAttribute("inert", "");
  page.querySelector("main")?.removeAttribute("class");
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** The public page with the form's text in it, drawn by the server as it draws every page. */
export function PagePreview({ kind, draft, onRefused }: Props) {
  const opener = useRef<HTMLButtonElement>(null);
  const preview = useMutation({
    async mutationFn() {
      onRefused();
      const call = whileWriting.POST("/api/ui/admin/content-preview/{kind}", {
        params: { path: { kind } },
        body: draft,
      });
      const { html, anchor } = await body(call);
      return { html: still(html), anchor };
    },
    onError: (error) => onRefused(error),
  });
  return (
    <Dialog.Root open={preview.isSuccess} onOpenChange={preview.reset}>
      <Button ref={opener} variant="secondary" aria-busy={preview.isPending} onClick={() => preview.mutate()}>
        {preview.isPending ? "Drawing..." : "Preview"}
      </Button>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-ink/50" />
        <Dialog.Content
          onCloseAutoFocus={() => opener.current?.focus()}
          className="fixed inset-0 z-50 flex flex-col overflow-hidden bg-paper sm:inset-6 sm:rounded-card"
        >
          <div className="flex items-center gap-4 border-b border-line px-4 py-2">
            <Dialog.Title className="text-xl">Preview</Dialog.Title>
            <Dialog.Description className="flex-1 text-sm text-muted">
              Not saved yet. Folded parts are open.
            </Dialog.Description>
            <Dialog.Close asChild>
              <Button variant="secondary" size="small">
                Close
              </Button>
            </Dialog.Close>
          </div>
          <iframe
            title="The page as it will look"
            srcDoc={preview.data?.html}
            className="min-h-0 w-full flex-1"
            onLoad={({ currentTarget }) =>
              currentTarget.contentDocument?.getElementById(preview.data?.anchor ?? "")?.scrollIntoView()
            }
          />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
