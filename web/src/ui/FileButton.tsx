import { type ReactNode, useRef } from "react";
import { Button, type Look } from "./Button";

interface Props extends Look {
  accept: string;
  multiple?: boolean;
  /** Opens the camera. */
  capture?: "environment";
  disabled?: boolean;
  onFiles: (files: File[]) => void;
  children: ReactNode;
}

/** A button that opens the file picker. The same file can be chosen twice in a row. */
export function FileButton({
  accept,
  multiple,
  capture,
  onFiles,
  variant = "secondary",
  size = "small",
  ...rest
}: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant={variant} size={size} onClick={() => input.current?.click()} {...rest} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        capture={capture}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}
