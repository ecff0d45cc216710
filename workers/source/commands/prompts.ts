import { codeWordsOf, valuesFor } from './guess-arguments.ts';

/** One value that a program reads from its standard input. */
interface Prompt {
  /** The position of the read among the program's words. */
  position: number;
  variable: string;
  /** What the program prints between its previous read and this one. */
  printed: string[];
  /** The value is one of many elements of an array. */
  isElement: boolean;
}

const mostChoices = 6;
/** Calls are followed no further once the program's words are this many. */
const mostWords = 50_000;
const deepestCall = 20;
const longestStatement = 100;
/**
 * Answers for the elements of arrays, enough for two matrices of the size that we answer. They start at 11, so that no
 * menu takes one for a choice.
 */
const elements = Array.from({ length: 2 * 64 * 64 + 64 }, (_, i) => 11 + ((i * 37) % 89));

function closingOf(words: string[], start: number): number {
  const open = words[start];
  const close = open === '(' ? ')' : '}';
  let depth = 0;
  for (let i = start; i < words.length; i++) {
    if (words[i] === open) depth++;
    if (words[i] === close && --depth === 0) return i;
  }
  return words.length;
}

function functionsIn(words: string[]): Map<string, string[]> {
  const bodies = new Map<string, string[]>();
  for (let i = 1; i < words.length; i++) {
    if (words[i] !== '(') continue;
    const name = words[i - 1] ?? '';
    i = closingOf(words, i);
    if (words[i + 1] !== '{') continue;
    const end = closingOf(words, i + 1);
    bodies.set(name, words.slice(i + 1, end + 1));
    i = end;
  }
  return bodies;
}

/** The words of `main`, with the body of each function and kernel after its name, so that they come in running order. */
function inlinedMain(words: string[]): string[] {
  const bodies = functionsIn(words);
  const inlined: string[] = [];
  function follow(name: string, callers: string[]): void {
    for (const word of bodies.get(name) ?? []) {
      inlined.push(word);
      if (inlined.length < mostWords && callers.length < deepestCall && !callers.includes(word))
        follow(word, [...callers, word]);
    }
  }
  follow('main', ['main']);
  return inlined;
}

function promptsIn(words: string[]): Prompt[] {
  const prompts: Prompt[] = [];
  let printed: string[] = [];
  for (const [position, word] of words.entries()) {
    if (word.startsWith('"') && !/scanf/.test(words[position - 2] ?? '')) printed.push(word.slice(1, -1));
    if (!/^(scanf|scanf_s|cin)$/.test(word)) continue;
    const [statement = ''] = words
      .slice(position, position + longestStatement)
      .join(' ')
      .split(' ;');
    const targets = statement.matchAll(word === 'cin' ? />> \*? ?(\w+)( \[)?/g : /, &? ?(?:\( )?(\w+)( [[+])?/g);
    for (const [, variable = '', subscript] of targets) {
      prompts.push({ position, variable, printed, isElement: subscript !== undefined });
    }
    printed = [];
  }
  return prompts;
}

/** What a menu prints: lines such as "1) Suma" or "[0] Salir". */
function listedChoices({ printed }: Prompt): { choice: string; leaves: boolean }[] {
  const lines = printed.flatMap((text) => text.split(/\\[nt]/));
  return lines.flatMap((line) => {
    const choice = /^\s*[[(]?(\d|[a-z](?=[)\]]))\s*[-.):\]=]/i.exec(line)?.[1];
    return choice ? [{ choice, leaves: /salir|exit|quit|termin|finaliz|sair/i.test(line) }] : [];
  });
}

/** Where the program tests for each choice: a `case`, or a comparison with the variable. */
function branchStarts(words: string[], menu: Prompt): Map<string, number> {
  const isSwitchedOn = words.some((word, i) => word === 'switch' && words[i + 2] === menu.variable);
  const takesCases = isSwitchedOn || listedChoices(menu).length > 1;
  const starts = new Map<string, number>();
  for (const [i, word] of words.entries()) {
    const isTest = (word === 'case' && takesCases) || (word === '==' && words[i - 1] === menu.variable);
    const choice = /^(?:(\d+)|'(\w)')$/
      .exec(words[i + 1] ?? '')
      ?.slice(1)
      .find(Boolean);
    if (i > menu.position && isTest && choice && !starts.has(choice)) starts.set(choice, i);
  }
  return starts;
}

function answersTo(prompts: Prompt[], words: string[]): (string | number)[] {
  const code = words.join(' ');
  const firstElement = prompts.findIndex(({ isElement }) => isElement);
  const sizes = prompts
    .slice(0, firstElement < 0 ? undefined : firstElement)
    .map(({ variable, printed }) => valuesFor({ labels: [variable, ...printed.slice(-1)] }, code)[0]);
  return firstElement < 0 ? sizes : [...sizes, ...elements];
}

/** One dialogue for each choice of the menu that leads to a kernel, each ending with the ways that we know to leave. */
function dialogues(words: string[], prompts: Prompt[], menu: Prompt): (string | number)[][] {
  const starts = branchStarts(words, menu);
  const listed = listedChoices(menu);
  const ends = [...starts.values(), words.length];
  const branches = [...starts].map(([choice, from], i) => ({ choice, from, to: ends[i + 1] ?? words.length }));
  const launching = branches.filter(({ from, to }) => words.slice(from, to).includes('<<<'));
  const comparedWith = words.flatMap((word, i) =>
    word === '!=' && words[i - 1] === menu.variable ? [words[i + 1]] : [],
  );
  const exits = [
    ...listed.filter(({ leaves }) => leaves).map(({ choice }) => choice),
    ...comparedWith.flatMap((word) => /^'?(\w)'?$/.exec(word ?? '')?.[1] ?? []),
    ...branches.filter((branch) => !launching.includes(branch)).map(({ choice }) => choice),
    // A letter comes last, since it stops `scanf("%d")` from reading any further.
    '0',
    'n',
  ];
  const before = prompts.filter(({ position }) => position < menu.position);
  const after = prompts.filter(({ position }) => position > menu.position);
  const firstBranch = ends[0] ?? words.length;

  return (launching.length > 0 ? launching : branches).slice(0, mostChoices).map(({ choice, from, to }) => {
    const isOnTheWay = ({ position }: Prompt): boolean => position < firstBranch || (position >= from && position < to);
    const branch = launching.length > 0 ? words.slice(from, to) : words;
    // A pause for a key may take an answer that was meant for the menu, so each way out is given twice.
    const waysOut = exits.flatMap((exit) => [exit, exit]);
    return [...answersTo(before, words), choice, ...answersTo(after.filter(isOnTheWay), branch), ...waysOut];
  });
}

/** What to type at a program's prompts, from its source: one text for each run. Empty if it asks for nothing. */
export async function guessInputs(source: string): Promise<string[]> {
  if (!/scanf|\bcin\b/.test(source)) return [];
  const words = inlinedMain(await codeWordsOf(source));
  const prompts = promptsIn(words).slice(0, 100);
  if (prompts.length === 0) return [];
  const isMenu = (prompt: Prompt): boolean =>
    branchStarts(words, prompt).size > (listedChoices(prompt).length > 1 ? 0 : 1);
  const menu = prompts.find(isMenu) ?? prompts.find((prompt) => /^(op|cho|sel|menu)/i.test(prompt.variable));
  const found = menu ? dialogues(words, prompts, menu) : [];
  // A prompt in a loop asks more often than the source shows.
  const plain = [...answersTo(prompts, words), ...Array<number>(8).fill(256)];
  return (found.length > 0 ? found : [plain]).map((answers) => `${answers.join('\n')}\n`);
}
