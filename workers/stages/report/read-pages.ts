import pLimit from 'p-limit';
import { type Fact, nowhere } from '../../../core/evidence/evidence.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import {
  areaOf,
  around,
  type Box,
  heightOf,
  overlapAcross,
  overlapDown,
  type Page,
  sharedArea,
  type Word,
  widthOf,
} from '../../../core/report/page.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { allFinished } from '../../system/all-finished.ts';
import type { GreyImage } from './grey-image.ts';
import { checkFile, countPages, imageResolutions } from './inspect-pdf.ts';
import { type Region, readPicture, scaleFor } from './ocr.ts';
import { type PageFrame, pageFrames, textLayers } from './page-contents.ts';
import { type RunTool, UnreadableError, withPdfTools } from './pdf-tools.ts';
import { drawPages, hasInk, isGarbled, isOverprinted, shows } from './visibility.ts';

export interface ReadPages {
  /** The number of pages in the PDF, read or not. */
  count: number;
  pages: Page[];
  facts: Fact[];
}

const toolsAtOnce = 2;
/** A stray glyph or two fails the ink test in an honest document. */
const fewestHiddenWords = 5;

/** Some programs cut an image into strips. What is still small once they are joined is an icon or a formula. */
function picturesAmong(images: Box[]): Box[] {
  let joined: Box[] = [];
  for (const image of images.slice(0, 2000)) {
    const touching = joined.filter((other) => overlapAcross(image, other) > 2 && overlapDown(image, other) >= -1);
    joined = [...joined.filter((other) => !touching.includes(other)), around([image, ...touching])];
  }
  return joined.filter((box) => widthOf(box) >= 100 && heightOf(box) >= 16);
}

interface PagePlan {
  words: Word[];
  hidden: number;
  regions: Region[];
}

function planPage(page: number, layer: Word[], frame: PageFrame, drawn: GreyImage, resolution: number): PagePlan {
  const { sheet } = frame;
  const pictures = picturesAmong(frame.images);
  // Text over or under a picture is left to OCR, which sees only what shows.
  const outside = layer.filter((word) => !pictures.some((box) => sharedArea(word, box) > areaOf(word) / 2));
  const words = outside.filter((word) => shows(word, sheet, drawn));
  const isOutlined = words.length < 3 && pictures.length === 0 && hasInk(sheet, drawn);
  const needsOcr = isOutlined || isGarbled(words) || isOverprinted(words);
  return {
    words: needsOcr ? [] : words,
    hidden: outside.length - words.length,
    regions: (needsOcr ? [sheet] : pictures).map((box) => {
      const wholePage = areaOf(box) > 0.65 * areaOf(sheet) || (words.length < 3 && widthOf(box) > 0.7 * widthOf(sheet));
      return { page, box, wholePage, scale: scaleFor(box, resolution, wholePage) };
    }),
  };
}

function withinBudget(regions: Region[]): Region[] {
  let pixels = 0;
  return regions.slice(0, reportLimits.pictures).filter(({ box, scale }) => {
    pixels += areaOf(box) * scale ** 2;
    return pixels <= reportLimits.ocrPixels;
  });
}

async function read(run: RunTool): Promise<ReadPages> {
  const count = await countPages(run);
  const resolutions = await imageResolutions(run);
  const [frames, layers, drawings] = await allFinished([pageFrames(run), textLayers(run), drawPages(run)]);
  const plans = Array.from({ length: Math.min(count, reportLimits.pages) }, (_, i) => {
    const layer = layers[i];
    const frame = frames[i];
    const drawn = drawings[i];
    if (!layer || !frame || !drawn || areaOf(frame.sheet) === 0) throw new UnreadableError('damaged');
    return planPage(i + 1, layer, frame, drawn, resolutions.get(i + 1) ?? 0);
  });

  const regions = plans.flatMap((plan) => plan.regions);
  const chosen = withinBudget(regions);
  const pictures = await allFinished(
    chosen.map(async (region) => ({ page: region.page, picture: await readPicture(run, region) })),
  );
  const pages = plans.map(({ words }, i) => ({
    number: i + 1,
    words,
    pictures: pictures.filter(({ page }) => page === i + 1).map(({ picture }) => picture),
  }));
  if (pages.every((page) => page.words.length + page.pictures.length === 0)) throw new UnreadableError('blank');

  const hidden = plans.reduce((sum, plan) => sum + plan.hidden, 0);
  const facts: Fact[] = [];
  const note = (code: string, variant: string, values: Fact['values']) =>
    facts.push({ code, variant, ...nowhere, values });
  if (hidden >= fewestHiddenWords) {
    note('report-unread', 'hidden-text', { words: hidden, page: plans.findIndex((plan) => plan.hidden > 0) + 1 });
  }
  if (count > plans.length) note('report-unread', 'pages', { pages: plans.length });
  if (regions.length > chosen.length) note('report-unread', 'pictures', { pictures: regions.length - chosen.length });
  return { count, pages, facts };
}

/** The words and pictures that a reader of this PDF sees. Throws `UnreadableError` for a fault in the file. */
export async function readPages(sandbox: Sandbox, pdf: string): Promise<ReadPages> {
  await checkFile(pdf);
  const limit = pLimit(toolsAtOnce);
  return withPdfTools(sandbox, pdf, (run) => read((command, input) => limit(run, command, input)));
}
