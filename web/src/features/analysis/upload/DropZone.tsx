import clsx from "clsx";
import { Camera, FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { FileButton } from "@/ui/FileButton";
import { addFiles } from "./uploads";

export function DropZone() {
  const [isOver, setOver] = useState(false);

  // The whole window takes a drop: a near miss would otherwise open the file and leave the page.
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const take = (event: Event, data: DataTransfer | null) => {
      setOver(false);
      if (!data?.files.length) return;
      event.preventDefault();
      addFiles([...data.files]);
    };
    const hover = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    };
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, []);

  return (
    <div
      className={clsx(
        "rounded-card border-2 border-dashed px-4 py-7 text-center transition-colors",
        isOver ? "border-leaf bg-sage" : "border-edge bg-ground",
      )}
    >
      <FileUp size={36} strokeWidth={1.5} className="mx-auto text-leaf" />
      <p className="mt-2 font-serif text-xl font-semibold">
        {isOver ? "Let go to add your files" : "Drop your test results here"}
      </p>
      <p className="text-sm text-muted">PDF, JPG or PNG, up to 10MB per file. You can also paste a screenshot.</p>
      <div className="mt-4 flex flex-wrap justify-center gap-3">
        <FileButton accept=".pdf,.jpg,.jpeg,.png" multiple onFiles={addFiles}>
          Browse Files
        </FileButton>
        <FileButton accept="image/jpeg" capture="environment" className="pointer-fine:hidden" onFiles={addFiles}>
          <Camera size={18} />
          Take a Photo
        </FileButton>
      </div>
    </div>
  );
}
