import { CircleAlert, FileText } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { MEGABYTE } from "@/reading/inspect";
import { mayPass } from "@/reading/stoppage";
import { Button } from "@/ui/Button";
import { SelectField } from "@/ui/SelectField";
import { TextField } from "@/ui/TextField";
import { useTestTypeLabel } from "../TestTypeField";
import { cancelReading, progress, retry } from "./reading";
import { changeUpload, groups, newGroup, removeUploads, type Upload, uploads } from "./uploads";

export function FileRow({ upload, onRemoved }: { upload: Upload; onRemoved: () => void }) {
  const { id, file, problem, group } = upload;
  const now = progress.use();
  const isReading = now?.id === id;
  const shown = group === undefined ? problem : undefined;
  const Icon = shown ? CircleAlert : FileText;

  function remove() {
    if (isReading) cancelReading();
    removeUploads([id]);
    onRemoved();
  }

  return (
    <li aria-label={file.name} className="space-y-2 py-2.5">
      <div className="flex items-center gap-3">
        <Icon size={22} className={shown ? "text-red" : "text-leaf"} />
        <p className="min-w-0 flex-1 leading-snug wrap-anywhere">
          <span className="mr-1 font-semibold">{file.name}</span>{" "}
          <span className="text-sm whitespace-nowrap text-muted">{(file.size / MEGABYTE).toFixed(2)} MB</span>
        </p>
        <Button variant="quiet" size="small" aria-label={`Remove ${file.name}`} onClick={remove}>
          Remove
        </Button>
      </div>
      {isReading && (
        <div className="text-sm">
          <p role="status">{now.label}</p>
          <progress
            aria-label={now.label}
            value={now.done}
            className="mt-1 block h-2.5 w-full appearance-none overflow-hidden rounded-full bg-sage [&::-moz-progress-bar]:bg-leaf [&::-webkit-progress-bar]:bg-sage [&::-webkit-progress-value]:bg-leaf"
          />
        </div>
      )}
      {shown && (
        <p role="alert" className="text-sm font-semibold text-red">
          {shown.message}
        </p>
      )}
      {shown?.remedy === "password" && <PasswordForm id={id} />}
      {upload.sheets?.some(({ trouble }) => mayPass(trouble)) && (
        <Button variant="secondary" size="small" onClick={() => retry(id, upload.password)}>
          Try again
        </Button>
      )}
      {upload.found && !now && <GroupField upload={upload} />}
    </li>
  );
}

function PasswordForm({ id }: { id: number }) {
  const [password, setPassword] = useState("");
  function submit(event: SubmitEvent) {
    event.preventDefault();
    retry(id, password);
  }
  return (
    <form onSubmit={submit} className="flex flex-wrap items-end gap-3">
      <TextField
        label="PDF password"
        hint="It stays on your device."
        type="password"
        value={password}
        onChange={setPassword}
      />
      <Button type="submit" variant="secondary" size="small" disabled={!password}>
        Open
      </Button>
    </form>
  );
}

/** A file without results of its own may still belong to a report, as its second page or its key. */
function GroupField({ upload }: { upload: Upload }) {
  const typeLabel = useTestTypeLabel();
  const hasResults = Boolean(upload.found?.rows.length);
  const isShared = uploads.use().some(({ id, group }) => id !== upload.id && group === upload.group);
  const options = groups
    .use()
    .map(({ id, testType }, at): [string, string] => [
      String(id),
      `Report ${at + 1}${testType && `: ${typeLabel(testType)}`}`,
    ]);
  if (!hasResults) options.unshift(["", "No report"]);
  else if (isShared) options.push(["new", "A separate report"]);
  if (options.length < 2) return null;

  function move(choice: string) {
    const group = choice === "new" ? newGroup(upload.found?.detectedType ?? "") : Number(choice) || undefined;
    changeUpload(upload.id, { group });
  }
  return (
    <SelectField
      label="Goes into"
      className="flex items-baseline gap-3 text-sm whitespace-nowrap sm:max-w-sm [&_select]:text-[16px]"
      value={String(upload.group ?? "")}
      options={options}
      onChange={move}
    />
  );
}
