// Tells what a teacher has written in an LMS from what Warpgrade wrote there, so that theirs is never lost unseen.
import type { OutgoingGrade } from '../../grades/outbox/payload.ts';
import { textOfHtml } from './html-text.ts';
import type { FoundGrade } from './kinds.ts';
import { type GradeDelivery, scaled, type Written } from './remote.ts';
import { SyncError } from './sync-error.ts';

/** An LMS may keep more decimals than the two to which `scaled` rounds. */
const roundingError = 0.0051;

/** Whether a cell holds this grade. Null asks whether it is empty. */
export function holds({ points, outOf }: FoundGrade, grade: OutgoingGrade | null): boolean {
  if (points === null || grade === null) return points === null && grade === null;
  return Math.abs(points - scaled(grade, outOf)) <= roundingError;
}

export function changedThere(found: FoundGrade): SyncError {
  const error = new SyncError('changed-there');
  error.fault.found = found;
  return error;
}

export const mayReplace = (found: FoundGrade, written: Written): boolean => written.mayReplace?.points === found.points;

/** Refuses to go on if someone else has set or cleared the grade, unless an instructor has agreed to replace it. */
export function requireUntouched(found: FoundGrade, { grade, written }: GradeDelivery): void {
  const isOurs = [grade, ...written.expected].some((each) => holds(found, each));
  if (!isOurs && !mayReplace(found, written)) throw changedThere(found);
}

/** A comment's words without its spacing, which an editor changes, and without its link, whose address can change. */
const wordsOf = (text: string): string => text.replace(/https?:\/\/\S+/g, '').replace(/\s+/g, '');

/** An HTML comment without the paragraphs that we wrote. One that a teacher has edited is theirs, and stays. */
export function teachersHtml(html: string, { tried }: Written): string {
  const ours = new Set(tried.map(({ lines }) => wordsOf(lines.join('\n'))));
  const isOurs = (paragraph: string) => !/<img/i.test(paragraph) && ours.has(wordsOf(textOfHtml(paragraph)));
  return html.replace(/<p\b[^>]*>.*?<\/p>/gs, (paragraph) => (isOurs(paragraph) ? '' : paragraph)).trim();
}

/** The lines of a comment that we did not write. The comment is HTML once a teacher has saved it from an editor. */
export function teachersLines(comment: string, { tried }: Written): string[] {
  const ours = new Set(tried.flatMap(({ lines }) => lines.map(wordsOf)));
  const text = /<(p|br|div)\b/i.test(comment) ? textOfHtml(comment) : comment;
  return text.split('\n').filter((line) => line.trim() !== '' && !ours.has(wordsOf(line)));
}
