import type { MakeUp } from '../../evidence/report.ts';
import type { Block } from '../layout/blocks.ts';
import type { Page, Picture } from '../layout/geometry.ts';
import { isCaption } from '../sentences/contexts.ts';
import { passagesOf } from '../sentences/course-text.ts';
import { isPastedRow } from '../terms/profiler-rows.ts';
import { fold } from '../text/folding.ts';
import { sectionWords } from '../vocabulary/headings.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import type { BlockContents } from './read-block.ts';

/** A picture with at least this many sentences is a scanned page of text. */
const fewestScannedSentences = 3;

const isProfilerRow = (text: string): boolean => profilerWords.row.test(fold(text)) && !text.endsWith('.');
const isRunningText = (block: Block): boolean => block.type === 'paragraph' && /\w\.$/.test(block.text);
const isFigureCaption = (block: Block): boolean =>
  block.type !== 'table' && isCaption(block) && sectionWords.figureCaption.test(block.text);

/** Counts a report's screenshots, charts, comparisons and pasted output. */
export function makeUpOf(pages: Page[], contents: BlockContents[]): MakeUp {
  const blocks = contents.map(({ block }) => block);
  const blocksWithClaims = contents.filter(({ claims }) => claims.length > 0).map(({ block }) => block);
  const passagesIn = (picture: Picture | null, among: Block[]): string[] =>
    among.filter((block) => block.picture === picture).flatMap(passagesOf);

  const pictures = pages.flatMap((page) => page.pictures);
  const captures = pictures.filter((picture) => passagesIn(picture, blocksWithClaims).some(isProfilerRow));
  const runningText = blocks.filter(isRunningText);
  const isScannedText = (picture: Picture): boolean =>
    !captures.includes(picture) && passagesIn(picture, runningText).length >= fewestScannedSentences;
  const legibleFigures = pictures.filter((picture) => picture.legible && !isScannedText(picture)).length;
  // A drawn chart is not a picture, and shows only by its caption.
  const otherPictures = pictures.length - legibleFigures;
  const captionedFigures = blocks.filter(isFigureCaption).length - otherPictures;

  return {
    captures: captures.length,
    graphics: Math.max(legibleFigures, captionedFigures) - captures.length,
    illegible: pages.flatMap((page) => page.pictures.filter((picture) => !picture.legible).map(() => page.number)),
    comparisons: contents.filter(({ compares }) => compares).length,
    pastedRows: passagesIn(null, blocksWithClaims).filter(isPastedRow).length,
  };
}
