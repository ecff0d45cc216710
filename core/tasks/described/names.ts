import { deburr, escapeRegExp } from 'es-toolkit';
import { wordsOf } from '../reference/other-work.ts';

/** The phrase's words must come in order, and the first must start a word of the name. */
function patternOf(phrase: string): RegExp {
  const words = wordsOf(deburr(phrase)).split(/\s+/).filter(Boolean);
  return new RegExp(`\\b${words.map(escapeRegExp).join('.*')}`);
}

/**
 * A test for the names of kernels and files. `mat vec` fits `matrixVectorMul` and `matvec`. A phrase that starts with
 * `not` excludes the names that fit the rest of it. The task's id is always one of the phrases.
 */
export function nameTestOf(id: string, phrases: string[]): (name: string) => boolean {
  const isExclusion = (phrase: string): boolean => phrase.startsWith('not ');
  const wanted = [id, ...phrases.filter((phrase) => !isExclusion(phrase))].map(patternOf);
  const excluded = phrases.filter(isExclusion).map((phrase) => patternOf(phrase.slice('not '.length)));
  return (name) => {
    const words = wordsOf(deburr(name));
    // A name such as `nBody` is split where the task's id is not.
    const fits = (pattern: RegExp): boolean => pattern.test(words) || pattern.test(words.replace(' ', ''));
    return wanted.some(fits) && !excluded.some(fits);
  };
}
