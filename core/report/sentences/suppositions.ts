import { spansOf } from '../text/spans.ts';
import { suppositionWords, versionWords, whatIfWords } from '../vocabulary/suppositions.ts';
import { clauseAround, type Sentence } from './sentence.ts';

/** Where the words begin that bear on the figure at this position. */
function startOfLead(sentence: Sentence, at: number): number {
  const { start } = clauseAround(sentence, at);
  const clause = sentence.folded.slice(start, at);
  // Only a guess ends at the result. "I tried a naive version and got 32" is still about that version.
  if (!suppositionWords.guesswork.test(clause)) return start;
  return start + (spansOf(suppositionWords.turnsToResult, clause).at(-1)?.start ?? 0);
}

/** The figure at this position is nobody's measurement, or somebody else's. */
export function isImagined(sentence: Sentence, at: number): boolean {
  const { guesswork, asExpected, citation, accordingToSource } = suppositionWords;
  const lead = sentence.folded.slice(startOfLead(sentence, at), at);
  return guesswork.test(lead.replace(asExpected, '')) || citation.test(lead) || accordingToSource.test(sentence.folded);
}

/** The passage at this position speaks of what might be, or of other code than what was handed in. */
export function isAside(sentence: Sentence, at: number): boolean {
  const { supposition, condition, proposalFollows, supposesNothing } = suppositionWords;
  const { end } = clauseAround(sentence, at);
  const start = startOfLead(sentence, at);
  const proposal = sentence.folded.slice(at, end).search(proposalFollows);
  const clause = sentence.folded.slice(start, proposal < 0 ? end : at + proposal).replace(supposesNothing, '');
  return supposition.test(clause) || versionWords.other.test(clause) || condition.test(sentence.folded);
}

/** The text tries out figures that the kernel need not have. */
export const speaksOfWhatIf = (folded: string): boolean =>
  whatIfWords.calculator.test(folded) || whatIfWords.trial.test(folded);
