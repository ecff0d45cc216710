import { linesOf, type ScriptLine } from './shell-commands.ts';

/** `<size>`, `[n]`, `...`, or a bare `N` after the program. */
const placeholder = /<[^\s<>][^<>]*>|\[.*\]|\.\.\.|\s[A-Z][A-Z_]*(\s|$)/;
const isProse = (text: string) => (text.split(/[#|>]/)[0]?.match(/\s\p{L}+(?=[\s.,]|$)/gu) ?? []).length > 1;

/**
 * Turns the backslashes of a Windows path into slashes. In text that is piped to a program, a backslash is an escape
 * and stays.
 */
const withForwardSlashes = (code: string): string =>
  /^(echo|printf) /.test(code) ? code : code.replace(/\\(?=[\w.])/g, '/');

function canBeTyped(code: string): boolean {
  if (placeholder.test(code.replace(/#.*/, ''))) return false;
  return !isProse(code) || /^(for|cd|make|echo)\b/.test(code);
}

/** The lines and code spans of a README that could be typed as they stand. */
export function readmeLines(text: string): ScriptLine[] {
  return linesOf(text).flatMap(({ text: whole, line }) => {
    const spans = [...whole.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
    return (spans.length > 0 ? spans : [whole])
      .map((code) => withForwardSlashes(code.replace(/^[\s$>!%*-]+/, '')))
      .filter(canBeTyped)
      .map((code) => ({ text: code, line }));
  });
}
