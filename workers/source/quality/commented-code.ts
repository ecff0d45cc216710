import type { Token } from '../cuda/tokens.ts';

const longestLine = 300;

/** Documentation comments hold examples of use, which are meant to be there. */
const isDocumentation = (comment: string): boolean => /^(\/\*[*!]|\/\/[/!])\s/.test(comment);

const typeWord = /\b(const|unsigned|signed|long|short|static|extern|volatile|inline|struct|else|return|new|__\w+__)\b/g;

function isCode(line: string): boolean {
  const code = line
    .replace(/"[^"]*"/g, '""')
    .replace(/\/\/.*/, '')
    .trim();
  // Three plain words in a row are a sentence, even one that ends in a semicolon.
  if (/\p{L}+\s+\p{L}+\s+\p{L}+/u.test(code.replace(typeWord, '#'))) return false;
  const isStatement = /[=([].*;$|(\+\+|--);$|<<.*;$|^(return|break|continue|int|float|double)\b.*;$/.test(code);
  const isHead = /^(\}\s*)?(else\s+)?(if|for|while|switch)\s*\(.*[){]$|\)\s*\{$/.test(code);
  return isStatement || isHead;
}

/** The lines on which a comment holds a statement. A formula beside live code explains it, and is left out. */
export function commentedOutLines(tokens: Token[]): number[] {
  const codeLines = new Set(tokens.filter(({ isComment }) => !isComment).map(({ line }) => line));
  return tokens
    .filter(({ isComment, text }) => isComment && !isDocumentation(text))
    .flatMap(({ text, line }) =>
      text
        .replace(/^\/[/*]+|\*\/$/g, '')
        .split('\n')
        .flatMap((content, i) => (isCode(content.slice(0, longestLine).replace(/^\s*\/\//, '')) ? [line + i] : [])),
    )
    .filter((line) => !codeLines.has(line));
}
