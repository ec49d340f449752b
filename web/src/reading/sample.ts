// Each browser's canvas smooths in its own way, and that is enough to change a "<" or a digit. This is the same in all.
import type { Box } from "./types";

const WHITE = 255;

/** What lies in a box, level and at this size. Where it shrinks, each pixel is the mean of several samples. */
export function sample(image: ImageData, box: Box, width: number, height: number): ImageData {
  const { data, width: wide, height: high } = image;
  const [across, down] = [box.width / width, box.height / height];
  const count = Math.max(1, Math.ceil(Math.max(across, down) - 0.25));
  const [cos, sin] = [Math.cos(box.angle), Math.sin(box.angle)];
  const sampled = new ImageData(width, height);
  const out = sampled.data.fill(WHITE);
  const total = new Float32Array(3);
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0; column < width; column++, to += 4) {
      for (let step = 0; step < count * count; step++) {
        const u = (column + ((step % count) + 0.5) / count - width / 2) * across;
        const v = (row + (Math.floor(step / count) + 0.5) / count - height / 2) * down;
        // Past its edges, the picture goes on as it ends.
        const x = Math.max(0, Math.min(wide - 1, box.x + u * cos - v * sin - 0.5));
        const y = Math.max(0, Math.min(high - 1, box.y + u * sin + v * cos - 0.5));
        const left = Math.floor(x);
        const top = Math.floor(y);
        const right = x > left ? 4 : 0;
        const below = y > top ? 4 * wide : 0;
        for (let color = 0, at = 4 * (top * wide + left); color < 3; color++, at++) {
          const upper = mix(data[at] as number, data[at + right] as number, x - left);
          const lower = mix(data[at + below] as number, data[at + below + right] as number, x - left);
          total[color] = (step ? (total[color] as number) : 0) + mix(upper, lower, y - top);
        }
      }
      for (let color = 0; color < 3; color++) out[to + color] = (total[color] as number) / (count * count);
    }
  }
  return sampled;
}

const mix = (one: number, other: number, share: number) => one + (other - one) * share;

const whole = ({ width, height }: ImageData): Box => ({ x: width / 2, y: height / 2, width, height, angle: 0 });

export function resized(image: ImageData, width: number, height: number): ImageData {
  return sample(image, whole(image), width, height);
}

/** Clockwise. */
export function turn(image: ImageData, quarters: 1 | 2): ImageData {
  const [width, height] = quarters === 1 ? [image.height, image.width] : [image.width, image.height];
  return sample(image, { ...whole(image), width, height, angle: (-quarters * Math.PI) / 2 }, width, height);
}
