import { useState } from "react";
import { body, Explained, type Schema } from "@/api/client";
import { useLeaveWarning } from "@/lib/useLeaveWarning";
import { count } from "@/lib/words";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Failure } from "@/ui/Failure";
import { FileButton } from "@/ui/FileButton";
import { Notice } from "@/ui/Notice";
import { admin, sendFiles, useAdminQuery, useChange } from "../session";
import { MissingPictures, Outcomes } from "./Outcomes";

type Report = Schema<"ImportReport">;

interface Run {
  files: File[];
  dryRun: boolean;
  publishUnmarked: boolean;
}

const MAX_BYTES = 2 ** 31 - 2 ** 24;

function send({ files, dryRun, publishUnmarked }: Run): Promise<Report> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
    return Promise.reject(new Explained("That is over 2 GB. Import the posts first, and then the pictures in parts."));
  }
  return sendFiles(`/api/ui/admin/import?dry_run=${dryRun}&publish_unmarked=${publishUnmarked}`, files);
}

function inWords({ posts, pages, pictures }: Report): string {
  const parts = Object.entries({ post: posts, page: pages, picture: pictures }).filter(([, n]) => n > 0);
  return new Intl.ListFormat("en").format(parts.map(([noun, n]) => count(n, noun)));
}

export function Import() {
  const [publishUnmarked, setPublishUnmarked] = useState(false);
  const missing = useAdminQuery(["list", "missing-pictures"], () => body(admin.GET("/api/ui/admin/missing-pictures")));
  const run = useChange(send);
  const { data: report, variables: last } = run;
  useLeaveWarning(run.isPending);
  const preview = (files: File[], publishUnmarked: boolean) =>
    files.length > 0 && run.mutate({ files, publishUnmarked, dryRun: true });

  return (
    <>
      <FileButton multiple accept="" disabled={run.isPending} onFiles={(files) => preview(files, publishUnmarked)}>
        Choose files to import
      </FileButton>
      <fieldset disabled={run.isPending} className="text-sm">
        <Checkbox
          checked={publishUnmarked}
          onChange={(checked) => {
            setPublishUnmarked(checked);
            if (last?.dryRun) preview(last.files, checked);
          }}
        >
          Publish Markdown files that do not say whether they are public. Otherwise they become drafts.
        </Checkbox>
      </fieldset>
      {run.isPending && (
        <p role="status">{last?.dryRun ? "Reading the files..." : "Importing. Many pictures can take some minutes."}</p>
      )}
      <Failure
        title="The import did not finish"
        error={run.error}
        onRetry={last && !last.dryRun ? () => run.mutate(last) : undefined}
      />
      {report && last?.dryRun && (
        <Notice title="Preview: nothing has changed yet">
          <p>{inWords(report) ? `Importing adds ${inWords(report)}.` : "There is nothing to add."}</p>
          <div className="flex gap-2">
            {inWords(report) && (
              <Button size="small" onClick={() => run.mutate({ ...last, dryRun: false })}>
                Import
              </Button>
            )}
            <Button variant="quiet" size="small" onClick={run.reset}>
              Cancel
            </Button>
          </div>
        </Notice>
      )}
      {report && !last?.dryRun && <Notice tone="success">{`Imported ${inWords(report) || "nothing"}.`}</Notice>}
      {report && <Outcomes key={run.submittedAt} report={report} isDone={!last?.dryRun} />}
      <MissingPictures pictures={report?.missing_pictures ?? missing.data ?? []} />
    </>
  );
}
