import { Explained } from "@/api/client";
import { Ocr, readFile } from "@/reading/readFile";
import { stoppages } from "@/reading/stoppage";
import type { Progress, Trouble } from "@/reading/types";

const troubles: Partial<Record<Trouble, string>> = {
  ...stoppages,
  "no-models": "This site cannot read photos right now. Type or paste the list instead.",
  unclear: "The print is too small or blurred to trust. Retake the photo closer, in good light, with the label flat.",
};

/** The photo's text, line by line. It is read on this device. */
export async function readPhoto(
  file: File,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<string> {
  const ocr = new Ocr();
  try {
    const parts = await readFile(file, { ocr, signal, onProgress });
    const lines = parts
      .flatMap(({ rows }) => rows)
      .map((cells) =>
        cells
          .map(({ text }) => text)
          .filter(Boolean)
          .join(" "),
      );
    if (lines.length > 0) return lines.join("\n");
    throw new Explained(troubles[parts[0]?.trouble ?? "no-text"] ?? "We found no readable print in that picture.");
  } finally {
    ocr.close();
  }
}
