import { Plus } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { createStore } from "@/lib/store";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { AnalyzeButton } from "../AnalyzeButton";
import { announceFailure, announceSuccess } from "../announce";
import { defaultName } from "../naming";
import { useAnalyze } from "../reports";
import { TestTypeField } from "../TestTypeField";
import type { TestType } from "../types";
import { ResultFields } from "./ResultFields";
import {
  type Draft,
  draftResults,
  draftSamples,
  EMPTY_RESULT,
  EMPTY_SAMPLE,
  errorsByRow,
  hasErrors,
  unmended,
} from "./rows";
import { SampleFields, type Sugar } from "./SampleFields";

const NO_RESULTS = [EMPTY_RESULT, EMPTY_RESULT, EMPTY_RESULT];
// The times are left for the visitor: kits differ, and a wrong time changes the answer.
const NO_SAMPLES = [{ ...EMPTY_SAMPLE, minutes: "0" }, ...Array(6).fill(EMPTY_SAMPLE)];

/** In memory only, so that it is still there after Back and is gone with the tab. */
const grid = createStore({
  testType: "" as TestType | "",
  results: NO_RESULTS,
  samples: NO_SAMPLES,
  sugar: "" as Sugar,
});

function change(changes: Partial<ReturnType<typeof grid.get>>): void {
  grid.set({ ...grid.get(), ...changes });
}

/** A whole report typed from scratch. It is sent as corrections to an empty text. */
export function ResultsGrid({ onDone }: { onDone?: () => void }) {
  const { testType, results, samples, sugar } = grid.use();
  const [sent, setSent] = useState<Draft>();
  const analysis = useAnalyze();
  const isBreath = testType === "sibo-test";
  const draft = isBreath ? draftSamples(samples) : draftResults(results);
  const refused = errorsByRow(analysis.error, sent);
  const errors = unmended(refused, sent, draft);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setSent(draft);
    analysis.reset();
    if (!testType || hasErrors(draft.errors)) return;
    const corrections = draft.entries.map(({ correction }) => correction);
    if (isBreath && sugar) corrections.push({ action: "setSubstrate", substrate: sugar });
    analysis.mutate(
      { testData: "", testType, fileName: defaultName(testType), corrections },
      {
        onError: announceFailure,
        onSuccess(report) {
          change(isBreath ? { samples: NO_SAMPLES, sugar: "" } : { results: NO_RESULTS });
          announceSuccess(report);
          onDone?.();
        },
      },
    );
  }

  return (
    <form onSubmit={submit} className="space-y-5">
      <TestTypeField
        value={testType}
        onChange={(type) => {
          change({ testType: type });
          setSent(undefined);
          analysis.reset();
        }}
      />
      {isBreath ? (
        <SampleFields
          rows={samples}
          onRows={(samples) => change({ samples })}
          sugar={sugar}
          onSugar={(sugar) => change({ sugar })}
          errors={errors}
        />
      ) : (
        <div className="space-y-3">
          <p className="text-sm text-muted">
            {"Type each as printed, such as 85, <2 or Not Detected. Give your lab's range too, such as <50 or 10-40."}
          </p>
          {results.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows are only ever appended
            <fieldset key={index} aria-label={`Row ${index + 1}`} className="min-w-0 border-t border-line pt-3">
              <ResultFields
                row={row}
                errors={errors[index]}
                onChange={(changed) => change({ results: results.with(index, changed) })}
              />
            </fieldset>
          ))}
          <Button variant="quiet" size="small" onClick={() => change({ results: [...results, EMPTY_RESULT] })}>
            <Plus size={18} />
            Add a row
          </Button>
        </div>
      )}
      {!hasErrors(refused) && <Failure error={analysis.error} />}
      <AnalyzeButton
        missing={[
          !testType && "choose the test type",
          draft.entries.length === 0 && !hasErrors(draft.errors) && "type at least one result",
        ]}
        isPending={analysis.isPending}
      />
    </form>
  );
}
