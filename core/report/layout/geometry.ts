/** A rectangle in points, measured from the page's top left corner. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Word extends Box {
  text: string;
  /** OCR read the word with little confidence. */
  unsure: boolean;
}

/** A part of a page that was read by OCR. */
export interface Picture extends Box {
  words: Word[];
  /** False where the picture holds text that could not be read. */
  legible: boolean;
}

/** What a reader sees on one page. */
export interface Page {
  number: number;
  words: Word[];
  pictures: Picture[];
}

export const widthOf = ({ left, right }: Box): number => right - left;
export const heightOf = ({ top, bottom }: Box): number => bottom - top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const middleOf = ({ top, bottom }: Box): number => (top + bottom) / 2;

/** An overlap is negative where there is a gap between the boxes. */
export const overlapAcross = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapDown = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
export const sharedArea = (a: Box, b: Box): number => Math.max(0, overlapAcross(a, b)) * Math.max(0, overlapDown(a, b));

/** The smallest box that holds all of these. */
export function around(boxes: Box[]): Box {
  return {
    left: Math.min(...boxes.map(({ left }) => left)),
    top: Math.min(...boxes.map(({ top }) => top)),
    right: Math.max(...boxes.map(({ right }) => right)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
