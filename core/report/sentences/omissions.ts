import type { Block } from '../layout/blocks.ts';
import { fold } from '../text/folding.ts';
import { omissionWords } from '../vocabulary/omissions.ts';
import { splitSentences } from './sentence.ts';

/** The passage names a topic only to say that it is left out. */
export function admitsOmission(text: string): boolean {
  const { reminder, leftForLater, onlyUnmeasured, puzzled, lacks, goesOn } = omissionWords;
  if (reminder.test(text)) return true;
  const folded = fold(text);
  if (leftForLater.test(folded) && !onlyUnmeasured.test(folded)) return true;
  const at = folded.search(puzzled.test(folded) ? puzzled : lacks);
  // What comes before the admission may be a finding, as in "the if diverges, and I have no data on it".
  const opensSentence = at >= 0 && folded.slice(0, at).split(' ').length <= 4;
  const rest = folded.slice(at);
  return opensSentence && !goesOn.test(rest) && !onlyUnmeasured.test(rest);
}

/** The heading at this index has nothing under it but the admission that its section was not done. */
export function headsOmission(blocks: Block[], index: number): boolean {
  const [heading, body, next] = blocks.slice(index, index + 3);
  if (!heading || heading.type === 'table' || body?.type === 'table') return false;
  const isLabel = heading.type === 'heading' || (heading.text.endsWith(':') && heading.picture === null);
  if (!isLabel || !body) return false;
  if (omissionWords.blankAnswer.test(fold(body.text))) return true;
  return (next === undefined || next.type === 'heading') && splitSentences(body.text).every(admitsOmission);
}

/** The passages that neither admit an omission nor are taken back by the next one. */
export function withoutOmissions(passages: string[]): string[] {
  const isTakenBack = (index: number): boolean => omissionWords.notUnderstood.test(fold(passages[index + 1] ?? ''));
  return passages.filter((text, i) => !admitsOmission(text) && !isTakenBack(i));
}
