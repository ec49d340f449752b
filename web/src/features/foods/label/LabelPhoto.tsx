import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Explained } from "@/api/client";
import { downloaded, stoppageOf, stoppages } from "@/reading/stoppage";
import { FileProblem, type Progress } from "@/reading/types";
import { Failure } from "@/ui/Failure";
import { FileButton } from "@/ui/FileButton";
import { Notice } from "@/ui/Notice";

export function LabelPhoto({ onText }: { onText: (text: string) => void }) {
  const [progress, setProgress] = useState<Progress>();
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const reading = useMutation({
    async mutationFn(file: File) {
      if (import.meta.env.SSR) return;
      running.current = new AbortController();
      setProgress({ label: "Opening the photo", done: 0 });
      try {
        const { readPhoto } = await downloaded(import("./readPhoto"));
        onText(await readPhoto(file, running.current.signal, setProgress));
      } catch (error) {
        const isWorded = error instanceof Explained || error instanceof FileProblem;
        throw new Explained(isWorded ? error.message : stoppages[stoppageOf(error)]);
      }
    },
  });
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-sm text-muted">
        <FileButton
          accept="image/jpeg,image/png"
          disabled={reading.isPending}
          onFiles={([file]) => file && reading.mutate(file)}
        >
          Read a photo of the label
        </FileButton>
        It stays on your device. The first one downloads the reader, which is large.
      </div>
      {reading.isPending && progress && (
        <label className="block text-sm">
          {progress.label}
          <progress value={progress.done} className="block w-full accent-leaf" />
        </label>
      )}
      <Failure title="The photo was not read" error={reading.error} />
      {reading.isSuccess && (
        <div role="status">
          <Notice tone="caution">
            Compare the text with the package. A photo can lose a word or a line, above all on a curved or shiny label.
          </Notice>
        </div>
      )}
    </div>
  );
}
