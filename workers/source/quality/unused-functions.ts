import { isTranslationUnit } from '../cuda/read-sources.ts';
import type { Code, DefinedFunction } from './read-code.ts';

/** Whether some other file of the repository may use a name. */
export type UsedElsewhere = (name: string) => boolean;

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_][\p{L}\w]*/gu) ?? [];

/** The lines on which each word occurs outside comments. Macros and strings count, since either can name a function. */
function linesByWord({ tokens }: Code): Map<string, number[]> {
  const lines = new Map<string, number[]>();
  for (const { text, line } of tokens.filter(({ isComment }) => !isComment)) {
    for (const word of wordsIn(text)) {
      const found = lines.get(word) ?? [];
      found.push(line);
      lines.set(word, found);
    }
  }
  return lines;
}

/** The functions and kernels that nothing names. Where a caller might be out of sight, there are none. */
export function unusedFunctions(code: Code, isUsedElsewhere: UsedElsewhere): DefinedFunction[] {
  const { file, tokens, functions, prototypes } = code;
  // A header offers functions to whoever wants them, and a macro with `##` can build any name.
  const buildsNames = tokens.some(({ text, isComment }) => !isComment && /\w\s*##\s*\w/.test(text));
  if (!isTranslationUnit(file) || buildsNames) return [];

  const hasMain = functions.some(({ name }) => name === 'main');
  const launches = tokens.some(({ text }) => text === '<<<');
  // A file with no `main` may be meant for a course's test program, which calls its host functions.
  const isPrivate = ({ isStatic, isKernel }: DefinedFunction): boolean => hasMain || isStatic || (isKernel && launches);
  const mentions = linesByWord(code);
  const isUsedHere = ({ name, line, endLine }: DefinedFunction): boolean => {
    const lines = mentions.get(name) ?? [];
    const declarations = 1 + prototypes.filter((prototype) => prototype === name).length;
    const recursiveCalls = lines.filter((at) => at > line && at < endLine).length;
    return lines.length > declarations + recursiveCalls;
  };
  return functions.filter(
    (one) => one.isPlain && one.name !== 'main' && isPrivate(one) && !isUsedHere(one) && !isUsedElsewhere(one.name),
  );
}
