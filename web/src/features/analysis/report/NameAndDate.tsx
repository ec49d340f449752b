import { Pencil } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { useFieldErrors } from "@/api/useFieldErrors";
import { formatDay, today } from "@/lib/dates";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { Notice } from "@/ui/Notice";
import { TextField } from "@/ui/TextField";
import { isInFuture, takenOn, useReportName } from "../naming";
import { useCorrect } from "../reports";
import { useTestTypeLabel } from "../TestTypeField";
import type { Correction, Report } from "../types";
import { CorrectionButton } from "./CorrectionForm";

function withDate({ corrections }: Report, date: string): Correction[] {
  return [...corrections.filter(({ action }) => action !== "setDate"), { action: "setDate", date }];
}

/** The head of a report's card. */
export function NameAndDate({ report }: { report: Report }) {
  const [isEditing, setEditing] = useState(false);
  const name = useReportName()(report);
  const { testType, breath, sampleDates = [], dateIsUnlabeled } = report.analysisResults;
  const type = useTestTypeLabel()(testType);
  const facts = [!name.includes(type) && type, takenOn(report), breath && `Sugar: ${breath.substrate ?? "not known"}`];
  return (
    <>
      <div className="flex items-start justify-between gap-2">
        <div className="min-w-0">
          <h3 className="text-2xl wrap-anywhere">{name}</h3>
          <p className="text-sm text-muted">{facts.filter(Boolean).join(". ")}.</p>
        </div>
        <Button
          variant="quiet"
          size="small"
          className="-mr-4 shrink-0"
          aria-label="Edit the name and date"
          aria-expanded={isEditing}
          onClick={() => setEditing(!isEditing)}
        >
          <Pencil size={18} />
          Edit
        </Button>
      </div>
      {isEditing && <EditNameAndDate report={report} name={name} onClose={() => setEditing(false)} />}
      {!isEditing && isInFuture(report) && (
        <Notice tone="caution">That day is still to come, so we are not using it. Correct it under Edit.</Notice>
      )}
      {!isEditing && !isInFuture(report) && (sampleDates.length > 1 || dateIsUnlabeled) && (
        <Notice title="Which day was the sample taken?">
          <div className="flex flex-wrap gap-2">
            {sampleDates.map((date) => (
              <CorrectionButton key={date} variant="secondary" report={report} corrections={withDate(report, date)}>
                {formatDay(date)}
              </CorrectionButton>
            ))}
            <Button variant="quiet" size="small" onClick={() => setEditing(true)}>
              Another day
            </Button>
          </div>
        </Notice>
      )}
    </>
  );
}

function EditNameAndDate({ report, name, onClose }: { report: Report; name: string; onClose: () => void }) {
  const { sampleDates = [], dateIsUnlabeled } = report.analysisResults;
  const [before] = useState({ name, date: sampleDates.length === 1 && !dateIsUnlabeled ? (sampleDates[0] ?? "") : "" });
  const [typed, setTyped] = useState(before);
  const correction = useCorrect(report, onClose, typed.name === before.name ? undefined : typed.name);
  const { errors, error } = useFieldErrors(correction.error, { fileName: typed.name });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    correction.mutate(typed.date === before.date ? report.corrections : withDate(report, typed.date));
  }

  return (
    <form onSubmit={submit} className="space-y-3 rounded-xl bg-ground p-3 sm:p-4">
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Name"
          error={errors.fileName}
          value={typed.name}
          onChange={(name) => setTyped({ ...typed, name })}
        />
        <TextField
          label="Day the sample was taken"
          type="date"
          min="1900-01-01"
          max={typed.date === before.date ? undefined : today()}
          value={typed.date}
          onChange={(date) => setTyped({ ...typed, date })}
        />
      </div>
      {!errors.fileName && <Failure error={error} />}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" size="small" disabled={correction.isPending}>
          Save
        </Button>
        <Button variant="quiet" size="small" onClick={onClose}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
