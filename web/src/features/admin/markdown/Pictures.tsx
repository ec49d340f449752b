import { useMutation } from "@tanstack/react-query";
import { ImagePlus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { FileButton } from "@/ui/FileButton";
import { TextField } from "@/ui/TextField";
import { IMAGE_TYPES, UPLOADING, uploadImage } from "../images";

/** Uploaded pictures, which wait in turn for their alt text. */
export function usePictures() {
  const [[waiting, ...later], setQueue] = useState<string[]>([]);
  const upload = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files) {
        const url = await uploadImage(file);
        setQueue((queue) => [...queue, url]);
      }
    },
  });
  return { upload, waiting, next: () => setQueue(later) };
}

type Props = ReturnType<typeof usePictures> & { onInsert: (markdown: string) => void };

export function Pictures({ upload, waiting, next, onInsert }: Props) {
  return (
    <>
      <div data-unfinished={upload.isPending ? UPLOADING : undefined}>
        <FileButton multiple accept={IMAGE_TYPES} disabled={upload.isPending} onFiles={upload.mutate}>
          <ImagePlus size={18} />
          {upload.isPending ? "Uploading..." : "Add a picture"}
        </FileButton>
      </div>
      <Failure title="The picture was not added" error={upload.error} />
      {waiting && <Waiting key={waiting} url={waiting} next={next} onInsert={onInsert} />}
    </>
  );
}

function Waiting({ url, next, onInsert }: { url: string } & Pick<Props, "next" | "onInsert">) {
  const [alt, setAlt] = useState("");
  function insert() {
    onInsert(`\n\n![${alt.trim().replace(/[[\]\\]/g, "\\$&")}](${url})\n\n`);
    next();
  }
  return (
    <div
      data-unfinished="A picture is waiting for its alt text. Insert it, or leave it out."
      className="space-y-3 rounded-xl bg-sand p-4"
    >
      <img src={url} alt="" className="max-h-32 rounded-lg" />
      <TextField
        autoFocus
        label="Alt text"
        hint="Describe the picture for people who cannot see it."
        value={alt}
        onChange={setAlt}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          if (alt.trim()) insert();
        }}
      />
      <div className="flex gap-2">
        <Button size="small" disabled={!alt.trim()} onClick={insert}>
          Insert picture
        </Button>
        <Button variant="quiet" size="small" onClick={next}>
          Leave it out
        </Button>
      </div>
    </div>
  );
}
