import { reportLimits } from '../../../core/report/limits.ts';
import { type Box, heightOf, type Picture, type Word, widthOf } from '../../../core/report/page.ts';
import { darkOnLight, parsePgm, toPgm } from './grey-image.ts';
import { succeeded } from './inspect-pdf.ts';
import { pdfPath, type RunTool, UnreadableError } from './pdf-tools.ts';
import { withoutRules } from './table-rules.ts';

/** A part of a page to read by OCR. */
export interface Region {
  page: number;
  box: Box;
  /** Pixels for each point. */
  scale: number;
  /**
   * The region is most of the page, and so may hold Spanish prose. A smaller one is a screenshot, which holds English.
   */
  wholePage: boolean;
}

const mostPixels = 6_000_000;
const sureConfidence = 80;
const legibleConfidence = 65;

/** Screen text is about 13 pixels tall, and Tesseract reads best at half as much again. */
export function scaleFor(box: Box, pixelsAnInch: number, wholePage: boolean): number {
  const wanted = wholePage ? 240 : Math.min(600, Math.max(150, 1.5 * pixelsAnInch));
  return Math.min(wanted / 72, Math.sqrt(mostPixels / (widthOf(box) * heightOf(box))));
}

/** Reads Tesseract's TSV. A word takes its line's top and bottom, because its own depend on its letters. */
function parseWords(tsv: string, { box, scale }: Region): (Word & { confidence: number })[] {
  let line = { top: 0, bottom: 0 };
  return tsv.split('\n').flatMap((row) => {
    const columns = row.split('\t');
    const [x = 0, y = 0, width = 0, height = 0, confidence = 0] = columns.slice(6, 11).map((cell) => Number(cell) || 0);
    if (columns[0] === '4') line = { top: box.top + y / scale, bottom: box.top + (y + height) / scale };
    const text = (columns[11] ?? '').trim().slice(0, 200);
    if (columns[0] !== '5' || text === '') return [];
    const across = { left: box.left + x / scale, right: box.left + (x + width) / scale };
    return { ...line, ...across, text, confidence, unsure: confidence < sureConfidence };
  });
}

export async function readPicture(run: RunTool, region: Region): Promise<Picture> {
  const { page, box, scale, wholePage } = region;
  const crop = Object.entries({ x: box.left, y: box.top, W: widthOf(box), H: heightOf(box) }).flatMap(
    ([option, points]) => [`-${option}`, `${Math.round(points * scale)}`],
  );
  const options = ['-gray', '-singlefile', '-f', `${page}`, '-r', `${scale * 72}`, ...crop];
  const image = parsePgm(
    succeeded(await run(['pdftoppm', ...options, pdfPath, '/out/picture'])).files.get('picture.pgm'),
  );
  if (!image) return { ...box, words: [], legible: false };

  const settings = ['-l', wholePage ? 'spa' : 'eng', '--psm', '6', '-c', 'tessedit_do_invert=0'];
  const prepared = toPgm(withoutRules(darkOnLight(image)));
  const read = await run(['tesseract', '/input/file', 'stdout', ...settings, 'tsv'], prepared);
  if (/Failed loading language/.test(read.stderr)) {
    throw new Error("Tesseract's Spanish or English data is missing. Run `warpgrade doctor` for the fix.");
  }
  if (read.stoppedBy) throw new UnreadableError('too-complex');
  const words = parseWords(read.stdout, region).slice(0, reportLimits.wordsOnAPage);
  const lettered = words.filter(({ text }) => /[\p{L}\d]{2}/u.test(text));
  const confidence = lettered.reduce((sum, word) => sum + word.confidence, 0) / lettered.length;
  // A chart or a photograph has few words, so low confidence in them does not make it illegible.
  const legible = read.exitCode === 0 && (lettered.length < 15 || confidence >= legibleConfidence);
  return { ...box, words: legible ? words : [], legible };
}
