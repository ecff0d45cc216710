import { posix } from 'node:path';
import { evaluate } from './arithmetic.ts';

export interface ScriptLine {
  text: string;
  line: number;
}

export interface ShellCommand {
  words: string[];
  /** Relative to the repository, after any `cd`. */
  cwd: string;
  line: number;
  /** The command's standard input, as text or as a file's path in the repository. */
  input?: string | undefined;
  inputFile?: string | undefined;
}

/** Stands for whatever only a real shell or make could have filled in. */
export const unknown = '\0';

const maxLineLength = 2000;
const maxLines = 5000;
const token = /#.*|\d?[<>]+&?|&>|[;&|()]+|(?:"[^"]*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/g;

type Variables = Map<string, string>;

/** Numbers the lines of a file, and joins those that end in a backslash. */
export function linesOf(text: string): ScriptLine[] {
  const lines: ScriptLine[] = [];
  for (const [i, part] of text.split(/\r\n?|\n/, maxLines).entries()) {
    const last = lines.at(-1);
    if (last?.text.endsWith('\\')) last.text = `${last.text.slice(0, -1)} ${part}`;
    else lines.push({ text: part, line: i + 1 });
  }
  return lines.filter((line) => line.text.length <= maxLineLength);
}

function expand(text: string, variables: Variables): string {
  const named = (part: string) =>
    part.replace(
      /\$(?:(\w+)|\{(\w+)(?:\[[@*0]\]|:?-([^}]*))?\})/g,
      (_, bare, braced, otherwise) => variables.get(bare ?? braced) ?? otherwise ?? unknown,
    );
  return named(text)
    .replace(
      /\$\(\(((?:[^()]|\([^()]*\))*)\)\)/g,
      (_, sum) => `${evaluate(sum, (name) => variables.get(name)) ?? unknown}`,
    )
    .replace(/\$\(seq (\d+)[^)]*\)|\{(\d+)\.\.[\d.]+\}/g, '$1$2')
    .replace(/\$\([^)]*\)|`[^`]*`|\$./g, unknown)
    .slice(0, maxLineLength);
}

/** The words of each command in a pipeline or list, unquoted and without redirections. */
function split(text: string): string[][] {
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const word of text.match(token) ?? []) {
    const isRedirection = /^(\d?[<>]|&>)/.test(word);
    if (/^[;&|()]+$/.test(word)) commands.push([]);
    else if (!isRedirection && !isRedirected && !word.startsWith('#'))
      commands.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
    isRedirected = isRedirection;
  }
  return commands;
}

/** What a statement feeds to its program with `echo … |`, `<<<` or `<`. */
function inputOf(statement: string, cwd: string): Pick<ShellCommand, 'input' | 'inputFile'> {
  const [, echoed, inline] = /\b(?:echo(?: +-[en]+)?|printf) ([^|]+)\||<<<([^|>]+)/.exec(statement) ?? [];
  const text = (echoed ?? inline)?.trim().replace(/["']/g, '').replaceAll('\\n', '\n');
  if (text !== undefined) return text.includes(unknown) ? {} : { input: `${text}\n` };
  const file = /< *([\w./-]+)/.exec(statement)?.[1];
  return file ? { inputFile: posix.join(cwd, file) } : {};
}

function withoutKeywords(words: string[]): string[] {
  const start = words.findIndex((word) => !/^(do|then|else|if|let|export|local|\{)$/.test(word));
  return words.slice(Math.max(0, start));
}

/** Reads a script without running it. A loop stands for its first turn, which is usually its smallest size. */
export function shellCommands(lines: ScriptLine[], folder: string): ShellCommand[] {
  const variables: Variables = new Map();
  const commands: ShellCommand[] = [];
  let cwd = folder;
  for (const { text, line } of lines) {
    // A C-style loop and an array both become an assignment of their first value.
    const assigning = text
      .replace(/\bfor\s*\(\(\s*(\w+)\s*=\s*([^;]+);.*?\)\)/, '$1=$2')
      .replace(/(\w=)\(\s*([^\s)]+)[^)]*\)/, '$1$2');
    for (const statement of assigning.match(/(?:"[^"]*"|'[^']*'|#.*|[^;])+/g) ?? []) {
      const expanded = expand(statement, variables);
      for (const all of split(expanded)) {
        const words = withoutKeywords(all);
        while (/^\w+=/.test(words[0] ?? '')) {
          const [name = '', ...value] = words.shift()?.split('=') ?? [];
          variables.set(name, value.join('='));
        }
        const [head, first = unknown, , value = unknown] = words;
        if (head === 'for') variables.set(first, value);
        else if (head === 'cd') cwd = first.includes(unknown) ? cwd : posix.join(cwd, first, '.');
        else if (head !== undefined) commands.push({ words, cwd, line, ...inputOf(expanded, cwd) });
      }
    }
  }
  return commands;
}
