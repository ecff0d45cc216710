import { parseNetpbm, type Raster } from './netpbm.ts';

/** One byte a pixel; 255 is white. */
export type GreyImage = Raster;

export const parsePgm = (file: Buffer | undefined): GreyImage | null => parseNetpbm(file, 'grey');

export const toPgm = ({ width, height, pixels }: GreyImage): Buffer =>
  Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);

/** The commonest shade. */
export function backgroundOf(pixels: Uint8Array): number {
  const counts = new Uint32Array(256);
  for (const shade of pixels) counts[shade] = (counts[shade] ?? 0) + 1;
  return counts.indexOf(Math.max(...counts));
}

/** Terminals and Nsight's dark theme are light on dark, which Tesseract reads slowly and badly. */
export function darkOnLight(image: GreyImage): GreyImage {
  if (backgroundOf(image.pixels) >= 128) return image;
  return { ...image, pixels: Buffer.from(image.pixels.map((shade) => 255 - shade)) };
}
