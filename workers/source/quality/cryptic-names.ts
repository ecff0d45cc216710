import { uniqBy } from 'es-toolkit/array';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Code, DeclaredName } from './read-code.ts';
import { listNames, type Sign } from './sign.ts';

/** Indices, sizes, coordinates, operands and matrices, as every CUDA textbook names them, such as `k` or `x0`. */
const conventional = /^([abcfhijkmnrstuvwxyz]|[A-DHIKMNPRSTWXY])[0-2]?$/;
/** A letter, perhaps repeated or numbered: `q`, `qq`, `v12`. */
const bareLetter = /^_*([a-z])\1*_?\d*_*$/i;
/** Two letters say as little as one, unless they are a word or a usual pair, such as `tx`, `da` or `kk`. */
const twoLetters = /^[a-z]{2}$/;
const usualPair = /^(.[xyz]|[dh].|s[abc]|[abc][dhs]|[bgikmnt][chijrsw]|jj|kk|id|in|ok|lo|dt|fp|op|eq)$/;
const placeholder = /^(foo|bar|baz|asdf?|qwe|cosa|thing|stuff)\d*$|^(var|func?|fn)\d+$/i;
/** Names that the language chooses, rather than the student. */
const given = new Set(['main', 'argc', 'argv']);

function isCryptic({ name, isFunction }: DeclaredName): boolean {
  if (placeholder.test(name)) return true;
  if (isFunction) return bareLetter.test(name);
  if (conventional.test(name) || usualPair.test(name)) return false;
  return bareLetter.test(name) || twoLetters.test(name);
}

/** A word, or a marked operand such as `d_a` or `hB`. */
const isTelling = (declared: DeclaredName): boolean =>
  !isCryptic(declared) && /\p{L}.*\p{L}.*\p{L}|\p{L}_\p{L}|^[dh][A-Z]|[^ -~]/u.test(declared.name);

/** A function's name matters more than a variable's, since it is all that a caller sees. */
const weightOf = ({ isFunction }: DeclaredName): number => (isFunction ? 2 : 1);

/** A file with fewer names is too small to be hard to follow. */
const fewestNames = 7;
const clear = { leastWeight: 4, mostTelling: 0.25 };
const borderline = { leastWeight: 5, mostTelling: 0.4 };
/** With hardly a word in the file, one cryptic function is enough to ask a person. */
const wordless = { leastWeight: 2, mostTelling: 0.1 };

/** A few bare letters among telling names are no fault. A file with many, and little else, is. */
export function crypticNames({ file, names }: Code): Sign[] {
  const chosen = names.filter(({ name }) => !given.has(name));
  const distinct = uniqBy(chosen, ({ name, isFunction }) => `${name} ${isFunction}`);
  const cryptic = distinct.filter(isCryptic).sort((a, b) => a.line - b.line);
  const [first] = cryptic;
  if (!first || distinct.length < fewestNames) return [];

  const weight = cryptic.reduce((sum, name) => sum + weightOf(name), 0);
  const tellingShare = distinct.filter(isTelling).length / distinct.length;
  const reaches = (limits: typeof clear): boolean => weight >= limits.leastWeight && tellingShare <= limits.mostTelling;
  const isMostlyCryptic = weight >= borderline.leastWeight && cryptic.length >= distinct.length / 2;
  const isClear = reaches(clear) || isMostlyCryptic;
  if (!isClear && !reaches(borderline) && !reaches(wordless)) return [];
  const values = { count: cryptic.length, total: distinct.length, names: listNames(cryptic.map(({ name }) => name)) };
  return [{ isClear, fact: fact('cryptic-names', { file, line: first.line }, values) }];
}
