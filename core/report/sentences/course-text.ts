import type { Block } from '../layout/blocks.ts';
import { textOf } from '../layout/lines.ts';
import { fold } from '../text/folding.ts';
import { courseWords } from '../vocabulary/course-text.ts';
import { splitSentences } from './sentence.ts';

/** A question or an instruction is the course's text, and says nothing of the student's work. */
export function isCourseText(text: string): boolean {
  const isQuestion = /\?\W*$|^\W*¿/.test(text);
  if (isQuestion || courseWords.questionNumber.test(fold(text))) return true;
  return courseWords.instruction.test(fold(text)) && !courseWords.opensInThePast.test(text);
}

/** A block's rows or sentences, without those that the course wrote. */
export function passagesOf(block: Block): string[] {
  const passages = block.type === 'table' ? block.rows.map(textOf) : splitSentences(block.text);
  return passages.filter((text) => !isCourseText(text));
}

/** The questions and instructions that a block ends with, folded. Empty if it ends with the student's own words. */
export function questionEnding(block: Block | undefined): string {
  if (!block || block.type === 'table') return '';
  const sentences = splitSentences(block.text);
  const lastOwn = sentences.findLastIndex((text) => !isCourseText(text));
  return fold(sentences.slice(lastOwn + 1).join(' '));
}
