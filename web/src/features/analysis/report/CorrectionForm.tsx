import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { toast } from "@/ui/toast/store";
import { arriving } from "../announce";
import { type Draft, errorsByRow, hasErrors, type RowErrors, unmended } from "../entry/rows";
import { useCorrect } from "../reports";
import type { Correction, Report } from "../types";

/** After a change the card comes back into view, because its advice may have changed too. */
function useCorrection(report: Report, onDone?: () => void, quiet = false) {
  return useCorrect(report, () => {
    onDone?.();
    if (quiet) return;
    toast({ title: "Analysis Updated", description: "Your results were analyzed again with your changes." });
    arriving.set(report.id);
  });
}

export interface FormProps {
  report: Report;
  onClose: () => void;
  /** The page stays where it is after a change, because more are to come. */
  quiet?: boolean;
}

interface Props extends FormProps {
  draft: Draft;
  children: (errors: RowErrors) => ReactNode;
}

/** Sends a draft after the report's earlier corrections, and shows a refusal at its field. */
export function CorrectionForm({ report, draft, onClose, quiet, children }: Props) {
  const correction = useCorrection(report, onClose, quiet);
  const [sent, setSent] = useState<Draft>();
  const errors = errorsByRow(correction.error, sent, report.corrections.length);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setSent(draft);
    correction.reset();
    if (hasErrors(draft.errors)) return;
    if (draft.entries.length === 0) onClose();
    else correction.mutate([...report.corrections, ...draft.entries.map((entry) => entry.correction)]);
  }

  return (
    <form onSubmit={submit} className="space-y-3 rounded-xl bg-ground p-3 text-ink sm:p-4">
      {children(unmended(errors, sent, draft))}
      {!hasErrors(errors) && <Failure error={correction.error} />}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" size="small" disabled={correction.isPending}>
          Save and analyze again
        </Button>
        <Button variant="quiet" size="small" onClick={onClose}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

/** A change that needs no typing. `corrections` is the whole list that it leads to. */
export function CorrectionButton({
  report,
  corrections,
  variant = "quiet",
  children,
}: {
  report: Report;
  corrections: Correction[];
  variant?: "quiet" | "secondary";
  children: string;
}) {
  const correction = useCorrection(report);
  return (
    <>
      <Button
        variant={variant}
        size="small"
        disabled={correction.isPending}
        onClick={() => correction.mutate(corrections)}
      >
        {children}
      </Button>
      <Failure error={correction.error} className="w-full" />
    </>
  );
}
