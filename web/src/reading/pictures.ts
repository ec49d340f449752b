import type { Picture, Reading, Trouble } from "./types";

/** More adds nothing to a page of print, and phones refuse much larger canvases. */
const MAX_PIXELS = 9e6;
const MAX_SIDE = 16_000;

function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
}

/** On white, since a PNG may be see-through. Uses the bitmap up. */
export function toImage(bitmap: ImageBitmap): ImageData {
  const scale = Math.min(
    1,
    Math.sqrt(MAX_PIXELS / (bitmap.width * bitmap.height)),
    MAX_SIDE / Math.max(bitmap.width, bitmap.height),
  );
  const side = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  const [width, height] = [side(bitmap.width), side(bitmap.height)];
  const context = contextOf(width, height);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export async function toPicture(image: ImageData): Promise<Picture> {
  const { width, height } = image;
  const context = contextOf(width, height);
  context.putImageData(image, 0, 0);
  return { blob: await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 }), width, height };
}

/** The picture is kept, so that its values can be typed beside it. */
export async function unread(image: ImageData, trouble: Trouble): Promise<Reading> {
  return { rows: [], trouble, picture: await toPicture(image) };
}
