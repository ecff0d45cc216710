/** A source file as a flat list of words, which unlike a syntax tree shows the inside of macros. */
export interface Words {
  texts: string[];
  lines: number[];
}

/** What a name stands for: `body`, converted to `type`. A macro or function has `parameters`. */
export interface Definition {
  body: string[];
  type: string[];
  parameters: string[] | null;
}

const wordPattern =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|\\?\r?\n|\d[\w.']*|\w+|<<<|>>>|<<|>>|::|\+\+|--|[-+*/%=!<>]=|\S/g;
const endOfDirective = '\n';

export function wordsOf(text: string): Words {
  const words: Words = { texts: [], lines: [] };
  let line = 1;
  let inDirective = false;
  for (const [word] of text.matchAll(wordPattern)) {
    const endsLine = /^\r?\n/.test(word);
    if (endsLine ? inDirective : !/^(\/[/*]|\\)/.test(word)) {
      words.texts.push(endsLine ? endOfDirective : word);
      words.lines.push(line);
    }
    inDirective = word === '#' || (inDirective && !endsLine);
    line += word.split('\n').length - 1;
  }
  return words;
}

/** The comma-separated items from `start` to the first `;` or closing bracket at their own depth, and where that is. */
export function itemsFrom(texts: string[], start: number): { items: string[][]; end: number } {
  const items: string[][] = [[]];
  let depth = 0;
  let end = start;
  for (; end < texts.length; end++) {
    const word = texts[end] ?? '';
    if (/^[({[]$/.test(word)) depth++;
    if ((/^[)}\]]$/.test(word) && --depth < 0) || word === ';' || word === '>>>') break;
    if (word === ',' && depth === 0) items.push([]);
    else items.at(-1)?.push(word);
  }
  return { items, end };
}

const statementBefore = (texts: string[], at: number): string[] => {
  const recent = texts.slice(Math.max(at - 100, 0), at);
  return recent.slice(recent.findLastIndex((word) => /^[;{}\n]$/.test(word)) + 1);
};
const lastWords = (items: string[][]): string[] => items.flatMap((item) => item.at(-1) ?? []);

function macroAt(texts: string[], at: number): Definition {
  const lineEnd = texts.indexOf(endOfDirective, at);
  const body = texts.slice(at + 1, lineEnd < 0 ? undefined : lineEnd);
  const { items, end } = itemsFrom(body, 1);
  const takesArguments = body[0] === '(' && end + 1 < body.length && items.every((item) => item.length === 1);
  return {
    type: [],
    body: takesArguments ? body.slice(end + 1) : body,
    parameters: takesArguments ? lastWords(items) : null,
  };
}

/** Null where this mention of the name defines nothing, and `changes` where it gives the name a value we do not follow. */
function definitionAt(texts: string[], at: number): Definition | 'changes' | null {
  const before = texts[at - 1] ?? '';
  const next = texts[at + 1] ?? '';
  if (before === 'define') return macroAt(texts, at);
  if (before === '.') return null;
  const statement = statementBefore(texts, at);
  const isDeclared = /^\w/.test(before)
    ? !/^(return|else)$/.test(before)
    : before === ',' && /^\w+ \w/.test(statement.join(' '));
  const type = statement.slice(0, 3);
  if (isDeclared && next === '=') return { type, body: itemsFrom(texts, at + 2).items[0] ?? [], parameters: null };
  if (isDeclared && (next === '(' || next === '{')) {
    const { items, end } = itemsFrom(texts, at + 2);
    if (texts[end + 1] === '{' && texts[end + 2] === 'return') {
      return { type, body: itemsFrom(texts, end + 3).items[0] ?? [], parameters: lastWords(items) };
    }
    if (type.includes('dim3'))
      return { type: [], body: ['dim3', '(', ...texts.slice(at + 2, end), ')'], parameters: null };
  }
  const assigned = next === '.' ? texts[at + 3] : next;
  const isParameter = /^\w/.test(before) && isDeclared && /^[,);]$/.test(next);
  return isParameter || /^(&|\+\+|--)$/.test(before) || /^([-+*/%]?=|\+\+|--)$/.test(assigned ?? '') ? 'changes' : null;
}

/** The last definition before word `at` of the first file, or else one in the others. Null if the value changes after it. */
export function definitionOf(name: string, files: Words[], at: number): Definition | null {
  for (const [i, { texts }] of files.entries()) {
    for (
      let found = texts.lastIndexOf(name, i === 0 ? at : -1);
      found > 0;
      found = texts.lastIndexOf(name, found - 1)
    ) {
      const definition = definitionAt(texts, found);
      if (definition) return definition === 'changes' ? null : definition;
    }
  }
  return null;
}
