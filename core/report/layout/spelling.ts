import { fold } from '../text/folding.ts';
import { spellChecked } from '../vocabulary/words.ts';
import type { Page } from './geometry.ts';

/** One letter is wrong, missing or extra, or two have changed places. */
function isOneTypoFrom(word: string, term: string): boolean {
  let at = 0;
  while (at < word.length && word[at] === term[at]) at++;
  const typed = word.slice(at);
  const meant = term.slice(at);
  const hasExtraLetter = typed.slice(1) === meant;
  const lacksLetter = typed === meant.slice(1);
  const hasWrongLetter = typed.slice(1) === meant.slice(1);
  const hasSwappedLetters = `${typed.charAt(1)}${typed.charAt(0)}${typed.slice(2)}` === meant;
  return hasExtraLetter || lacksLetter || hasWrongLetter || hasSwappedLetters;
}

/** Another ending makes another word: "alcanzaba" is not a typo for "alcanzada". */
const hasSameEnds = (word: string, term: string): boolean => word[0] === term[0] && word.endsWith(term.slice(-2));

function corrected(word: string): string {
  const folded = fold(word);
  if (spellChecked.includes(folded)) return word;
  const term = spellChecked.find((each) => hasSameEnds(folded, each) && isOneTypoFrom(folded, each));
  // The first letter is kept, since a capital shows where a sentence starts.
  return term ? `${word.charAt(0)}${term.slice(1)}` : word;
}

/** The page with its key terms spelt correctly, so that no pattern has to know the misspellings. */
export function withTyposCorrected(page: Page): Page {
  const words = page.words.map((word) => ({ ...word, text: word.text.replace(/\p{L}{7,}/gu, corrected) }));
  return { ...page, words };
}
