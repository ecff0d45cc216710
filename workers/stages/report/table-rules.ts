import { backgroundOf, type GreyImage } from './grey-image.ts';

/** The shortest table rule, in pixels at the scale that OCR reads. No stroke of a letter is as long. */
const shortestRule = 60;
/** A rule has blank paper this many pixels to each side. A smear of blurred text has not. */
const clearance = 5;
/** How much darker than the background a pixel has to be, to count as ink. */
const leastContrast = 24;

/** A way through the pixels: by rows or by columns. The steps are distances in the array of pixels. */
interface Direction {
  lines: number;
  length: number;
  stepAlong: number;
  stepAcross: number;
}

type IsInk = (pixel: number) => boolean;

function isThin(run: number[], { stepAcross }: Direction, isInk: IsInk): boolean {
  const aside = clearance * stepAcross;
  const crowded = run.filter((pixel) => isInk(pixel - aside) || isInk(pixel + aside));
  return crowded.length < run.length / 2;
}

/** Each long unbroken run of ink in this direction, as its pixels. */
function* longRuns({ lines, length, stepAlong, stepAcross }: Direction, isInk: IsInk): Generator<number[]> {
  for (let line = 0; line < lines; line++) {
    const first = line * stepAcross;
    let start = 0;
    for (let at = 0; at <= length; at++) {
      if (at < length && isInk(first + at * stepAlong)) continue;
      if (at - start >= shortestRule) {
        yield Array.from({ length: at - start }, (_, i) => first + (start + i) * stepAlong);
      }
      start = at + 1;
    }
  }
}

/** A dark-on-light picture without the lines of its tables, which Tesseract would take for parts of the letters. */
export function withoutRules(image: GreyImage): GreyImage {
  const { width, height, pixels } = image;
  const background = backgroundOf(pixels);
  const isInk: IsInk = (pixel) => (pixels[pixel] ?? background) < background - leastContrast;
  const rows = { lines: height, length: width, stepAlong: 1, stepAcross: width };
  const columns = { lines: width, length: height, stepAlong: width, stepAcross: 1 };

  const cleaned = Buffer.from(pixels);
  for (const direction of [rows, columns]) {
    for (const run of longRuns(direction, isInk)) {
      if (!isThin(run, direction, isInk)) continue;
      for (const pixel of run) cleaned[pixel] = background;
    }
  }
  return { ...image, pixels: cleaned };
}
