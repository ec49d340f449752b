import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { body, describeError } from "@/api/client";
import { ArticleBody } from "@/ui/ArticleBody";
import { References } from "@/ui/health/References";
import { whileWriting } from "../session";

const PAUSE_MS = 300;

/** The text as the public page will show it, rendered by the same code. */
export function Preview({ markdown }: { markdown: string }) {
  const [content, setContent] = useState(markdown);
  useEffect(() => {
    const timer = setTimeout(setContent, PAUSE_MS, markdown);
    return () => clearTimeout(timer);
  }, [markdown]);
  const { data, error } = useQuery({
    queryKey: ["admin", "preview", content],
    queryFn: () => body(whileWriting.POST("/api/ui/admin/render", { body: { content } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section aria-label="Preview" className="flex min-w-0 flex-col">
      <p className="mb-1.5 font-semibold">Preview</p>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard
        tabIndex={0}
        className="max-h-[42rem] min-h-32 flex-1 overflow-y-auto rounded-lg border border-line bg-ground p-4"
      >
        {error ? (
          <p className="text-muted">{`No preview. ${describeError(error)}`}</p>
        ) : (
          data && (
            <div className="space-y-5">
              <ArticleBody body={data.body} />
              <References papers={data.references} heading="h3" />
            </div>
          )
        )}
      </div>
    </section>
  );
}
