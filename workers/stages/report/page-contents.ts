import { reportLimits } from '../../../core/report/limits.ts';
import { type Box, heightOf, type Word, widthOf } from '../../../core/report/page.ts';
import { succeeded } from './inspect-pdf.ts';
import { pdfPath, type RunTool, UnreadableError } from './pdf-tools.ts';

const lastPage = ['-l', `${reportLimits.pages}`];
const longestWord = 200;

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const unescaped = (text: string): string => text.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => entities[name] ?? '');

const boxOf = ([left = 0, top = 0, right = 0, bottom = 0]: number[]): Box => ({ left, top, right, bottom });
const hasArea = (box: Box): boolean => widthOf(box) > 0 && heightOf(box) > 0;
const pagesIn = (markup: string): string[] => markup.split('<page ').slice(1, reportLimits.pages + 1);

/** Each page's text layer, whether it shows or not. */
export async function textLayers(run: RunTool): Promise<Word[][]> {
  const { stdout } = succeeded(await run(['pdftotext', '-bbox', '-enc', 'UTF-8', ...lastPage, pdfPath, '-']));
  const word =
    /<word xMin="([-\d.]{1,20})" yMin="([-\d.]{1,20})" xMax="([-\d.]{1,20})" yMax="([-\d.]{1,20})">([^<]*)</g;
  const pages = pagesIn(stdout).map((page) =>
    [...page.matchAll(word)]
      .map((match) => ({
        ...boxOf(match.slice(1, 5).map(Number)),
        text: unescaped(match[5] ?? '').slice(0, longestWord),
        unsure: false,
      }))
      .filter(hasArea),
  );
  if (pages.some(({ length }) => length > reportLimits.wordsOnAPage)) throw new UnreadableError('too-complex');
  return pages;
}

export interface PageFrame {
  /** The whole page, turned as a viewer shows it. */
  sheet: Box;
  images: Box[];
}

/** Each page's size, and where its images are drawn. */
export async function pageFrames(run: RunTool): Promise<PageFrame[]> {
  const command = ['pdftohtml', '-xml', '-q', '-nodrm', '-zoom', '1', '-stdout', ...lastPage, pdfPath, '/tmp/page'];
  const image = /<image top="(-?\d{1,7})" left="(-?\d{1,7})" width="(-?\d{1,7})" height="(-?\d{1,7})"/g;
  return pagesIn(succeeded(await run(command)).stdout).map((page) => {
    const [bottom = 0, right = 0] = /height="(\d{1,7})" width="(\d{1,7})"/.exec(page)?.slice(1).map(Number) ?? [];
    const images = [...page.matchAll(image)].map((match) => {
      const [y = 0, x = 0, width = 0, height = 0] = match.slice(1).map(Number);
      return {
        left: Math.max(0, Math.min(x, x + width)),
        top: Math.max(0, Math.min(y, y + height)),
        right: Math.min(right, Math.max(x, x + width)),
        bottom: Math.min(bottom, Math.max(y, y + height)),
      };
    });
    return { sheet: { left: 0, top: 0, right, bottom }, images: images.filter(hasArea) };
  });
}
