import { basename, join } from 'node:path';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { type Fact, type TaskId, taskIdSchema } from '../../../core/evidence/evidence.ts';
import { plainYaml } from '../../../core/rubric/plain-yaml.ts';
import { outermostFirst } from '../../system/list-files.ts';
import { readText } from '../../system/read-text.ts';

const argumentRoles = [
  'input',
  'output',
  'in-out',
  'mask',
  'scratch',
  'length',
  'rows',
  'columns',
  'inner',
  'channels',
  'mask-size',
  'other',
] as const;
export type ArgumentRole = (typeof argumentRoles)[number];

export interface TaskHint {
  kernel: string | null;
  /** Where the kernel is named. */
  line: number | null;
  /** A parameter is its name, or its position counted from 1. */
  arguments: { parameter: string | number; role: ArgumentRole }[];
}

/** What `warpgrade.yml` says. It tells where to look; it has no way to state a result. */
export interface Hints {
  file: string | null;
  run: { command: string; line: number }[];
  tasks: Record<TaskId, TaskHint>;
}

export const noHints: Hints = { file: null, run: [], tasks: {} };
const hintLimits = { characters: 16_384, commands: 16, arguments: 32, text: 500 };

const ownWords: string[] = ['run', 'tasks', 'kernel', 'arguments'];
const tasksExample = 'tasks: {gemm: {kernel: matmul}}';
const normalised = (word: string) => word.toLowerCase().replace(/[_ ]/g, '-');

class InvalidHints extends Error {
  readonly offset: number;
  readonly values: Fact['values'];
  constructor(variant: string, offset: number, values: Fact['values']) {
    super(variant);
    this.offset = offset;
    this.values = values;
  }
}

/** Our own words may be in any case, while `n` and `N` are two parameters. */
const sameKey = (a: string, b: string) =>
  a === b || (ownWords.includes(normalised(a)) && normalised(a) === normalised(b));
const offsetOf = (node: unknown) => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
const isEmpty = (node: unknown) => node === null || (isScalar(node) && /^(|~|null)$/.test(String(node.value)));
const shapeError = (node: unknown, example: string) => new InvalidHints('shape', offsetOf(node), { example });
const tooMany = (node: unknown, limit: number) => new InvalidHints('too-many', offsetOf(node), { limit });

function textOf(node: unknown, example: string, pattern = /./): string {
  const text = isScalar(node) ? String(node.value).trim() : '';
  if (text.length > hintLimits.text || !pattern.test(text)) throw shapeError(node, example);
  return text;
}

function oneOf<T extends string>(node: unknown, allowed: readonly T[]): T {
  const word = isScalar(node) ? String(node.value).trim() : '';
  const found = allowed.find((name) => name === normalised(word));
  if (found) return found;
  throw new InvalidHints('unknown-word', offsetOf(node), { word: word.slice(0, 60), allowed: allowed.join(', ') });
}

function pairsOf(node: unknown, example: string): { key: unknown; value: unknown }[] {
  if (isEmpty(node)) return [];
  if (!isMap(node)) throw shapeError(node, example);
  return node.items;
}

function commandsOf(node: unknown, lines: LineCounter): Hints['run'] {
  const items = isSeq(node) ? node.items : [node];
  const commands = items
    .filter((item) => !isEmpty(item))
    .flatMap((item) =>
      textOf(item, 'run: [./program 1000]')
        .split(/\n+/)
        .map((command) => ({ command, line: lines.linePos(offsetOf(item)).line })),
    );
  if (commands.length > hintLimits.commands) throw tooMany(node, hintLimits.commands);
  return commands;
}

function argumentsOf(node: unknown): TaskHint['arguments'] {
  const example = 'arguments: {a: input, 3: output}';
  const pairs = pairsOf(node, example);
  if (pairs.length > hintLimits.arguments) throw tooMany(node, hintLimits.arguments);
  return pairs.map(({ key, value }) => {
    const name = textOf(key, example, /^([1-9]\d?|[\p{L}_][\p{L}\d_]*)$/u);
    return { parameter: /^\d/.test(name) ? Number(name) : name, role: oneOf(value ?? key, argumentRoles) };
  });
}

function taskHintOf(node: unknown, lines: LineCounter): TaskHint {
  const hint: TaskHint = { kernel: null, line: null, arguments: [] };
  for (const { key, value } of pairsOf(node, 'gemm: {kernel: matmul}')) {
    if (oneOf(key, ['kernel', 'arguments']) === 'arguments') hint.arguments = argumentsOf(value);
    else {
      // Kernels are known by their bare name, with no namespace or template arguments.
      hint.kernel = textOf(value, 'kernel: matmul', /^[\p{L}_][\p{L}\d_:]*(<.*>)?$/u).replace(/<.*|\w*::/g, '');
      hint.line = lines.linePos(offsetOf(key)).line;
    }
  }
  return hint;
}

function taskOf(node: unknown, taskIds: TaskId[] | undefined): TaskId {
  if (taskIds) return oneOf(node, taskIds);
  const task = normalised(textOf(node, tasksExample));
  if (!taskIdSchema.safeParse(task).success) throw shapeError(node, tasksExample);
  return task;
}

function hintsOf(file: string, text: string, lines: LineCounter, taskIds: TaskId[] | undefined): Hints {
  if (text.length > hintLimits.characters) throw new InvalidHints('too-large', 0, { limit: hintLimits.characters });
  // Every scalar stays text, and the tree is read without resolving aliases, so nothing can expand.
  const { contents, errors } = parseDocument(text, {
    schema: 'failsafe',
    lineCounter: lines,
    prettyErrors: false,
    uniqueKeys: (a, b) => sameKey(String(a), String(b)),
  });
  if (errors[0]) throw new InvalidHints('syntax', errors[0].pos[0], { message: errors[0].message.slice(0, 200) });
  const hints: Hints = { file, run: [], tasks: {} };
  for (const { key, value } of pairsOf(contents, 'run: [./program 1000]')) {
    if (oneOf(key, ['run', 'tasks']) === 'run') {
      hints.run = commandsOf(value, lines);
      continue;
    }
    for (const task of pairsOf(value, tasksExample)) {
      const id = taskOf(task.key, taskIds);
      if (Object.hasOwn(hints.tasks, id))
        throw new InvalidHints('syntax', offsetOf(task.key), { message: 'Map keys must be unique' });
      hints.tasks[id] = taskHintOf(task.value, lines);
    }
  }
  return hints;
}

/**
 * A file with a mistake gives no hints at all, and one `invalid-hints` fact with the line and the cause. With `taskIds`,
 * a task that is not among them is a mistake.
 */
export function parseHints(file: string, text: string, taskIds?: TaskId[]): { hints: Hints; facts: Fact[] } {
  const lines = new LineCounter();
  // Text pasted from a web page or a PDF brings curly quotes.
  const plain = plainYaml(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  try {
    return { hints: hintsOf(file, plain, lines, taskIds), facts: [] };
  } catch (error) {
    if (!(error instanceof InvalidHints)) throw error;
    const { message: variant, offset, values } = error;
    const line = Math.max(1, lines.linePos(offset).line);
    return { hints: noHints, facts: [{ code: 'invalid-hints', variant, file, line, values }] };
  }
}

export const isHintsFile = (path: string): boolean => /^\.?warpgrade\.ya?ml(\.txt)?$/i.test(basename(path));

/** Enough of a file, in any encoding, to tell whether it is over the limit. */
export const readHintsText = (path: string): Promise<string> => readText(path, 4 * hintLimits.characters + 4);

/** Reads the outermost `warpgrade.yml` among `files`, which are regular files relative to `root`. */
export async function readHints(
  root: string,
  files: string[],
  taskIds?: TaskId[],
): Promise<{ hints: Hints; facts: Fact[] }> {
  const [file] = outermostFirst(files.filter(isHintsFile));
  if (file === undefined) return { hints: noHints, facts: [] };
  return parseHints(file, await readHintsText(join(root, file)), taskIds);
}
