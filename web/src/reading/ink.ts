import { quantile } from "./numbers";

function brightness({ data }: ImageData): Float32Array {
  const at = (index: number) => data[index] as number;
  return new Float32Array(data.length / 4).map((_, i) => (at(4 * i) + 2 * at(4 * i + 1) + at(4 * i + 2)) / 4);
}

/** How steep the letters' edges are for their height. Small print and blur both lower it. */
export function sharpness(pixels: ImageData): number {
  const light = brightness(pixels);
  const steps = light.map((value, at) => Math.abs(value - (light[at + 1] ?? value)));
  return quantile(steps, 0.98) / Math.max(1, quantile(light, 0.98) - quantile(light, 0.02));
}

/** Whether a crop shows a filled bar or square, which the recognizer takes for "1" or "0". A dash is too flat to count. */
export function isSolid(pixels: ImageData): boolean {
  const { width, height } = pixels;
  const light = brightness(pixels);
  const at = (x: number, y: number) => light[y * width + x] ?? Number.NaN;
  const [cx, cy] = [width >> 1, height >> 1];
  const contrast = quantile(light, 0.98) - quantile(light, 0.02);
  const isSame = (x: number, y: number) => x >= 0 && x < width && Math.abs(at(x, y) - at(cx, cy)) < 0.4 * contrast;
  const reach = (dx: number, dy: number, y = cy) => {
    let steps = 0;
    while (isSame(cx + dx * (steps + 1), y + dy * (steps + 1))) steps++;
    return steps;
  };
  const [up, down] = [reach(0, -1), reach(0, 1)];
  if (up + down < height / 5 || up + down > height - 3) return false;
  // Every row of it is as wide as the middle one, unlike a digit with its flag and foot.
  const rows = Array.from({ length: up + down - 3 }, (_, step) => cy - up + 2 + step);
  const isEven = (dx: number) => rows.every((y) => Math.abs(reach(dx, 0, y) - reach(dx, 0)) <= 1);
  return isEven(-1) && isEven(1);
}
