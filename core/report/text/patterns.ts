// The notation in which the vocabulary is written. Every pattern is matched against folded text unless it says otherwise.

const longestWord = 12;

/**
 * Matches any of these regular expressions. A space in them also matches `_`, `-` or nothing, because PDFs run words
 * together. One of them may be the `source` of another pattern.
 */
export function anyOf(...patterns: string[]): RegExp {
  // With optional spaces, "a few words" could be split in too many ways to try. So they are all spaced, or one run.
  const bounded = patterns.join('|').replace(/\(\\w\+ \)\{(\d),(\d)\}/g, (_, fewest: string, most: string) => {
    return `(?:(?:\\w+\\s){${fewest},${most}}|\\w{1,${longestWord * Number(most)}}\\s?)`;
  });
  return new RegExp(bounded.replace(/(?<!\[) /g, '[ _-]?'));
}

/** Matches any of these regular expressions, with their spaces as written. */
export const exactly = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

/** A list of words, for use inside a pattern. */
export const oneOf = (...words: string[]): string => `(${words.join('|')})`;

/** A list of words that match only as whole words, for use inside a pattern. */
export const wholeWord = (...words: string[]): string => `\\b${oneOf(...words)}\\b`;

/** The text with every match of the pattern taken out. */
export const without = (pattern: RegExp, text: string): string => text.replace(new RegExp(pattern, 'g'), '');
