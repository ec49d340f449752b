import { api, body, type Schema } from "@/api/client";
import { draftOf, hasText } from "./draft";
import { changeUpload, groups, hiddenWords, newGroup, uploads } from "./uploads";

type Preview = Schema<"Preview">;

const NO_RESULTS = "We found no results in this file. It may be a cover page or only a chart.";

/**
 * Two files are pages of one report only if nothing says otherwise: in one report, the later of two results for a
 * test would hide the earlier.
 */
function mayBeOneReport(a: Preview, b: Preview): boolean {
  const printed = new Map(a.rows.map((row) => [row.label, row.printed]));
  return (
    (!a.collectedOn || !b.collectedOn || a.collectedOn === b.collectedOn) &&
    b.rows.every((row) => (printed.get(row.label) ?? row.printed) === row.printed)
  );
}

/**
 * Sends the text of each new file to find its test and date, and puts it into a report. Nothing is stored.
 * Gives false when a file needs a word from the visitor first.
 */
export async function sortNewFiles(): Promise<boolean> {
  let isSettled = true;
  for (const upload of uploads.get().filter((upload) => hasText(upload) && !upload.found)) {
    const testData = draftOf([upload], [], hiddenWords.get()).text;
    const found = await body(api.POST("/api/ui/report-preview", { body: { testData } }));
    const hasResults = found.rows.length > 0;
    changeUpload(
      upload.id,
      hasResults ? { found, group: groupFor(found) } : { found, problem: { message: NO_RESULTS } },
    );
    isSettled &&= hasResults && Boolean(found.detectedType);
  }
  return isSettled;
}

function groupFor(found: Preview): number {
  const testType = found.detectedType ?? "";
  const fits = (id: number) =>
    uploads.get().every((other) => other.group !== id || !other.found || mayBeOneReport(other.found, found));
  return groups.get().find((group) => group.testType === testType && fits(group.id))?.id ?? newGroup(testType);
}
