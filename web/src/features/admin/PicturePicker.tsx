import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Failure } from "@/ui/Failure";
import { FileButton } from "@/ui/FileButton";
import { IMAGE_TYPES, UPLOADING, uploadImage } from "./images";

interface Props {
  label: string;
  onChoose: (url: string) => void;
  /** The picture as it is now. */
  shown: ReactNode;
  children?: ReactNode;
}

/** Uploads the one picture that a field holds. */
export function PicturePicker({ label, onChoose, shown, children }: Props) {
  // The form may be typed in while the picture is on its way.
  const latest = useRef(onChoose);
  useLayoutEffect(() => {
    latest.current = onChoose;
  });
  const upload = useMutation({ mutationFn: uploadImage, onSuccess: (url) => latest.current(url) });
  return (
    <>
      <div data-unfinished={upload.isPending ? UPLOADING : undefined} className="flex flex-wrap items-center gap-3">
        {shown}
        <FileButton accept={IMAGE_TYPES} disabled={upload.isPending} onFiles={([file]) => file && upload.mutate(file)}>
          {label}
        </FileButton>
        {children}
      </div>
      <Failure title="The picture was not changed" error={upload.error} />
    </>
  );
}
