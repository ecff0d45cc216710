import { parseCuda } from '../cuda/parse-cuda.ts';
import { tokensOf } from '../cuda/tokens.ts';
import { evaluate } from './arithmetic.ts';

export interface Guesses {
  /** The likeliest first; empty for a program that reads no arguments. */
  lists: string[][];
  /** Without arguments the program would stop, crash, or work on a handful of elements. */
  areNeeded: boolean;
  /** The first list again, with each value of an argument that chooses what the program does. */
  modes: string[][];
}

interface Parameter {
  /** The name of the parameter's variable, then what the usage message calls it. */
  labels: string[];
  /** As in `-n=`, for a named option. */
  prefix?: string;
  /** A word that the program compares the argument with. */
  word?: string;
  /** The value that the parameter's variable starts with. */
  preset?: number | null;
  /** The values that the program has a branch for. */
  choices?: string[];
}

const maxParameters = 12;
const maxChoices = 6;
/** A preset below this is a placeholder rather than a problem or block size. */
const leastUsefulPreset = 8;

/**
 * Two values to try for a parameter, from the first row whose pattern fits its name. Powers of two suit any block or
 * tile.
 */
export function valuesFor({ labels, word }: Parameter, code: string): [string, string] {
  const isPlanar = /threadIdx \. y/.test(code);
  const isMatrix = isPlanar || /\b(n|size|dim) \* \1\b/i.test(code);
  const side: [number, number] = [64, 32];
  const size: [number, number] = isMatrix ? side : [4096, 512];
  const block: [number, number] = isPlanar ? [16, 16] : [256, 256];
  const rows: [RegExp, [number, number]][] = [
    [
      /\b(check|verif\w*|compar\w*|print|verbose|debug|save|use|flag|mode|modo|version|type|tipo|kernel|option|opcion)\b/,
      [1, 0],
    ],
    [/\b(iter\w*|reps?|repe\w*|n?steps|tests|trials|runs|veces|millions?|seed|semilla|streams)\b/, [1, 2]],
    [/\b(device|gpu)\b/, [0, 0]],
    [/\b(r|radius|radio)\b/, [2, 1]],
    [/\b(mask|mascara|filter|filtro|channels|canales)\b/, [3, 3]],
    [/\b(per thread|por hilo|grid|gs[xy]?|blocks|bloques)\b/, [4, 16]],
    [/\b(threads?|hilos|tpb|block|bloque|bs[xy]?|tile|tesela)\b/, block],
    [/\b(segment|chunk)\b/, [1024, 256]],
    [/\b(rows?|cols?|columns?|filas|columnas|width|height|ancho|alto)\b/, side],
  ];
  if (word !== undefined) return [word, word];
  const words = labels.map((label) =>
    label
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replaceAll('_', ' ')
      .toLowerCase(),
  );
  const byName = words.map((label) => rows.find(([pattern]) => pattern.test(label))?.[1]).find(Boolean);
  // A label such as "0=cpu" or "0|1" describes a switch.
  const isSwitch = labels.some((label) => /\b0 ?[/|=] ?\w/.test(label));
  const [first, second] = isSwitch ? [1, 0] : (byName ?? size);
  return [`${first}`, `${second}`];
}

function listsFor(parameters: Parameter[], code: string): string[][] {
  if (parameters.length === 0) return [];
  const values = parameters.map((parameter) =>
    valuesFor(parameter, code).map((value) => (parameter.prefix ?? '') + value),
  );
  return [0, 1].map((i) => values.map((pair) => pair[i] ?? ''));
}

/** What follows the program's name in a usage message. Optional parts in square brackets are left out. */
function usageParameters(text: string): Parameter[] {
  const rest = /\b(?:usage|uso|sintaxis|syntax)(?::\s*[^\s"]+|\s+(?:\.\/|%s)\S*)([^\n"]{0,500})/i.exec(text)?.[1] ?? '';
  const parts = rest.replace(/\\n.*|\[[^\]]*\]/g, '').matchAll(/(--?\w[\w-]*[= ])?(<[^>]+>|[\p{L}_][\p{L}\d_]*)/gu);
  return [...parts]
    .slice(0, maxParameters)
    .map(([, prefix, label = '']) => ({ labels: [label, prefix ?? ''], prefix }));
}

const separated = (lists: string[][]) => lists.map((list) => list.flatMap((argument) => argument.split(' ')));

/** The source's tokens, so that comments and layout do not matter. */
export async function codeWordsOf(source: string): Promise<string[]> {
  const tokens = (await parseCuda(source, tokensOf)) ?? [];
  return tokens.flatMap(({ text, isComment }) => (isComment ? [] : text));
}

async function codeOf(source: string): Promise<string> {
  return (await codeWordsOf(source)).join(' ');
}

function presetOf(name: string, code: string): number | null {
  const expression = new RegExp(`\\b${name} = (?:[^;?]{0,40}\\? [^;]{0,80} : )?([\\d(][\\d ()*<+]*)[;,]`).exec(
    code,
  )?.[1];
  return expression === undefined ? null : evaluate(expression, () => undefined);
}

function choicesOf(name: string, code: string): string[] {
  const cases = new RegExp(`\\bswitch \\( ${name} \\)(.*?)(?:\\bswitch\\b|$)`, 's').exec(code)?.[1] ?? '';
  const tests = new RegExp(`\\b${name} == (?:(\\d+)|"([\\w-]+)")|strcmp \\( ${name} , "([\\w-]+)"`, 'g');
  const found = [...cases.matchAll(/\bcase (\d+) :/g), ...code.matchAll(tests)];
  return [...new Set(found.flatMap((match) => match.slice(1).find(Boolean) ?? []))].slice(0, maxChoices);
}

function modesOf(parameters: Parameter[], [first = []]: string[][]): string[][] {
  return parameters.flatMap(({ choices = [], prefix = '' }, i) =>
    choices.length > 1 ? choices.map((choice) => first.with(i, prefix + choice)) : [],
  );
}

function positionalParameters(code: string): Parameter[] {
  const argv = /\bmain \( int \w+ , [^)]*?(\w+) (?:\[ \] )?\)/.exec(code)?.[1] ?? 'argv';
  const positions = [...code.matchAll(new RegExp(`\\b${argv} \\[ (\\d+) \\]`, 'g'))].map(([, i]) => Number(i));
  const demanded = Number(/\bargc (?:!=|<) (\d+)/.exec(code)?.[1] ?? 1) - 1;
  const usage = usageParameters(code);
  const count = Math.min(Math.max(demanded, ...new Set(positions)), maxParameters);
  return Array.from({ length: count }, (_, i) => {
    const use = `${argv} \\[ ${i + 1} \\]`;
    const name = new RegExp(`sscanf \\( ${use} , \\S+ , & (\\w+)|\\b(\\w+) = (?:(?! = )[^;,]){0,80}?${use}`)
      .exec(code)
      ?.slice(1)
      .find(Boolean);
    const word = new RegExp(`(?:strcmp \\( (?:${use}|${name}) ,|\\b${name} ==) "(\\w+)"`).exec(code)?.[1];
    const preset = name === undefined || i < demanded ? null : presetOf(name, code);
    return { labels: [name ?? '', ...(usage[i]?.labels ?? [])], word, preset, choices: choicesOf(name ?? use, code) };
  });
}

/** Options read with the CUDA samples' helper, or with getopt. */
function namedParameters(code: string): Parameter[] {
  const samples = code.matchAll(/\b(\w+) = getCmdLineArgumentInt \( [^;"]{0,100}"(\w+)=?"/g);
  const getopt = code.matchAll(/\bcase '(\w)' : (?:\{ )?(\w+) = [^;]{0,40}\boptarg\b/g);
  return [
    ...[...samples].map(([, name = '', option = '']) => ({ name, option, prefix: `-${option}=` })),
    ...[...getopt].map(([, option = '', name = '']) => ({ name, option, prefix: `-${option} ` })),
  ]
    .slice(0, maxParameters)
    .map(({ name, option, prefix }) => {
      // A one-letter name says little; what the variable goes on to size says more.
      const sizesBlock = new RegExp(`\\bdim3 \\w*(block|thread)\\w* \\( ${name} [,)]`, 'i').test(code);
      return {
        labels: [sizesBlock ? 'block' : name, option],
        prefix,
        preset: presetOf(name, code),
        choices: choicesOf(name, code),
      };
    });
}

/** Small arguments for a program, from the way its source (all its files, joined) reads `argv`. */
export async function guessFromSource(source: string): Promise<Guesses> {
  const code = await codeOf(source);
  const options = namedParameters(code);
  const parameters = options.length > 0 ? options : positionalParameters(code);
  const areNeeded = parameters.some((parameter) => {
    const { preset } = parameter;
    return (
      preset === null ||
      preset === undefined ||
      preset < Math.min(leastUsefulPreset, Number(valuesFor(parameter, code)[0]))
    );
  });
  const lists = listsFor(parameters, code);
  return { lists: separated(lists), areNeeded, modes: separated(modesOf(parameters, lists)) };
}

/** Small arguments from the usage message in a program's output. `source` tells a matrix's side from a length. */
export async function guessFromUsage(output: string, source = ''): Promise<string[][]> {
  return separated(listsFor(usageParameters(output), await codeOf(source)));
}
