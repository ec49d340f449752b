import { sum } from "@/lib/sum";
import type { Point } from "./area";
import { infer, type Models, type Scaling } from "./models";
import { fitLine, median } from "./numbers";
import { resized } from "./sample";
import type { Box } from "./types";

/** The detector's time grows with its pixels, so it gets the larger figure only where lines come out too low. */
const PIXELS = { first: 1.2e6, closer: 2.2e6 };
const LOWEST_LINE = 15;

// These four are from the model's own configuration.
const SCALING: Scaling = { means: [0.485, 0.456, 0.406], deviations: [0.229, 0.224, 0.225] };
const INK = 0.2;
const SURE = 0.45;
/** The model marks the core of each line. This grows it back, in units of area over perimeter. */
const GROWTH = 1.4;

export const isLong = (box: Box) => box.width > 3 * box.height;

interface Lines {
  boxes: Box[];
  /** Most of them run up or down. */
  sideways: boolean;
}

/** Where the lines of text are. */
export async function detect(models: Models, image: ImageData): Promise<Lines> {
  const [first, closer] = [scaleFor(image, PIXELS.first), scaleFor(image, PIXELS.closer)];
  const lines = await detectAt(models, image, first);
  const isClear = median(lines.boxes.map(({ height }) => height)) * first >= LOWEST_LINE;
  return isClear || lines.sideways || closer === first ? lines : detectAt(models, image, closer);
}

function scaleFor({ width, height }: ImageData, pixels: number): number {
  // A long screenshot holds several pages' worth of print.
  const pages = Math.min(2.5, Math.max(1, width / height / 2, height / width / 2));
  return Math.min(2, Math.sqrt((pixels * pages) / (width * height)));
}

async function detectAt(models: Models, image: ImageData, scale: number): Promise<Lines> {
  const side = (pixels: number) => Math.max(32, Math.round((pixels * scale) / 32) * 32);
  const [width, height] = [side(image.width), side(image.height)];
  const { values } = await infer(models.detector, resized(image, width, height), SCALING);
  const [across, down] = [image.width / width, image.height / height];
  const regions = findRegions(values, width).map((region) =>
    region.map((at): Point => [((at % width) + 0.5) * across, (Math.floor(at / width) + 0.5) * down]),
  );

  const own = regions.map((points) => enclose(points, direction(points), across));
  const long = own.filter(isLong);
  const level = long.filter(({ angle }) => Math.abs(angle) < Math.PI / 4);
  const lengthOf = (boxes: Box[]) => sum(boxes.map((box) => box.width));
  // A short box has no clear direction of its own, and a wrong one turns 6 into 9.
  const samples = level.map((box) => ({ at: box.y, value: box.angle, weight: box.width ** 2 }));
  const angleAt = fitLine(samples, image.height / 30, 0.02);
  const boxes = own.map((box, at) =>
    level.includes(box) && box.width > 6 * box.height ? box : enclose(regions[at] ?? [], angleAt(box.y), across),
  );
  return { boxes, sideways: lengthOf(level) < lengthOf(long) / 2 };
}

/** The connected areas that the model is sure of, as pixel indexes. */
function findRegions(chances: Float32Array, width: number): number[][] {
  const open = new Uint8Array(chances.map((chance) => Number(chance > INK)));
  const regions: number[][] = [];
  for (let start = open.indexOf(1); start >= 0; start = open.indexOf(1, start)) {
    const region = [start];
    open[start] = 0;
    for (const at of region) {
      const x = at % width;
      for (const next of [at - width, at + width, x > 0 ? at - 1 : -1, x < width - 1 ? at + 1 : -1]) {
        if (!open[next]) continue;
        open[next] = 0;
        region.push(next);
      }
    }
    if (region.length >= 9 && sum(region.map((at) => chances[at] as number)) > SURE * region.length)
      regions.push(region);
  }
  return regions;
}

function direction(points: Point[]): number {
  const mean = (of: (point: Point) => number) => sum(points.map(of)) / points.length;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  return (
    Math.atan2(
      2 * mean(([x, y]) => (x - cx) * (y - cy)),
      mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2),
    ) / 2
  );
}

function enclose(points: Point[], angle: number, pixel: number): Box {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const [x, y] of points) {
    const [u, v] = [x * cos + y * sin, y * cos - x * sin];
    [left, right, top, bottom] = [Math.min(left, u), Math.max(right, u), Math.min(top, v), Math.max(bottom, v)];
  }
  const [width, height] = [right - left + pixel / 2, bottom - top + pixel / 2];
  const growth = (GROWTH * width * height) / (width + height);
  const [u, v] = [(left + right) / 2, (top + bottom) / 2];
  return { x: u * cos - v * sin, y: u * sin + v * cos, width: width + growth, height: height + growth, angle };
}
