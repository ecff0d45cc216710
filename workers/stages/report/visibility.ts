import { reportLimits } from '../../../core/report/limits.ts';
import { areaOf, type Box, heightOf, sharedArea, type Word, widthOf } from '../../../core/report/page.ts';
import { backgroundOf, type GreyImage, parsePgm } from './grey-image.ts';
import { succeeded } from './inspect-pdf.ts';
import { pdfPath, type RunTool } from './pdf-tools.ts';

const leastContrast = 40;
/** As a share of the page's longer side: 3.4 points on A4. */
const leastHeight = 0.004;

/** Each page as a viewer draws it. */
export async function drawPages(run: RunTool): Promise<(GreyImage | null)[]> {
  const command = ['pdftoppm', '-gray', '-scale-to', '1200', '-l', `${reportLimits.pages}`, pdfPath, '/out/page'];
  const { files } = succeeded(await run(command));
  return [...files.keys()].sort().map((name) => parsePgm(files.get(name)));
}

/** The shares of a box's rows and columns that hold something other than its background. */
function inkIn(box: Box, sheet: Box, { width, height, pixels }: GreyImage): { rows: number; columns: number } {
  const pixel = (points: number, most: number) =>
    Math.max(0, Math.min(most, Math.round((points * width) / sheet.right)));
  const left = pixel(box.left, width);
  const right = pixel(box.right, width);
  const top = pixel(box.top, height);
  const rows = Array.from({ length: pixel(box.bottom, height) - top }, (_, row) =>
    pixels.subarray((top + row) * width + left, (top + row) * width + right),
  );
  const background = backgroundOf(Buffer.concat(rows));
  const isInk = (shade: number | undefined) => Math.abs((shade ?? background) - background) >= leastContrast;
  // A rule or an underline crosses the whole box, and letters leave gaps.
  const inked = rows.filter((row) => row.some(isInk) && !row.every(isInk));
  const columns = Array.from({ length: right - left }, (_, column) => inked.some((row) => isInk(row[column])));
  return { rows: inked.length / rows.length || 0, columns: columns.filter(Boolean).length / columns.length || 0 };
}

/** False for a word that is white on white, covered, off the page or too small to read. */
export function shows(word: Word, sheet: Box, drawn: GreyImage): boolean {
  if (heightOf(word) < leastHeight * Math.max(widthOf(sheet), heightOf(sheet))) return false;
  if (!/[\p{L}\d]/u.test(word.text)) return true;
  const { rows, columns } = inkIn(word, sheet, drawn);
  return rows >= 0.2 && columns >= (word.text.length > 2 ? 0.3 : 0.08);
}

export const hasInk = (sheet: Box, drawn: GreyImage): boolean => inkIn(sheet, sheet, drawn).rows > 0.03;

/**
 * Whether words are laid over others. The ink test then passes for hidden words too, so the page's text layer cannot be
 * trusted.
 */
export function isOverprinted(words: Word[]): boolean {
  const long = words.filter(({ text }) => text.length > 3).sort((a, b) => a.top - b.top);
  const covers = (a: Word, b: Word) => a.text !== b.text && sharedArea(a, b) > 0.5 * Math.min(areaOf(a), areaOf(b));
  return long.filter((word, i) => long.slice(i + 1, i + 60).some((other) => covers(word, other))).length >= 4;
}

/** Fonts with no Unicode map give symbols in place of letters. */
export function isGarbled(words: Word[]): boolean {
  const text = words.map((word) => word.text).join('');
  return (text.match(/[\p{Cc}\p{Co}\uFFFD]/gu)?.length ?? 0) > 0.2 * text.length;
}
