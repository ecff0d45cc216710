import type { Evidence, TaskId } from '../evidence/evidence.ts';
import { anyOf, firstComers, fold, type Span, spansOf } from './text.ts';

const taskNames: Record<TaskId, RegExp> = {
  'vector-add': anyOf(
    '(suma|adicion) (de (dos )?)?vector(es|ial)?',
    'vec(tor)?s? (add(ition)?|sum)\\b',
    '(?<=(\\bla|kernel( de)?) )suma\\b(?! (de|en|acum|parc|total|final|por))',
    '^(suma|add(ition)?)$',
    // In notes, a bare name opens each item.
    '(?<=^\\W*|[,;·] )(suma|add)(?=[:,]? \\d)',
    '(?<=\\bthe )add\\b|\\bsuma(?=:)',
  ),
  'dot-product': anyOf(
    'producto (punto|escalar|interno)',
    'prod\\. (punto|escalar)',
    '(dot|scalar|inner) prod(uct)?',
    '\\bdot\\b',
  ),
  convolution: anyOf('convoluc?t?ion', '\\bconv(2d)?\\b', '\\bfiltro\\b', '\\bstencil'),
  reduction: anyOf(
    'reduc[ct]ion(?!\\w| (del?|in|of|by)\\b(?! suma))',
    'suma acumulada',
    'prefix sum',
    '^reduce$|(?<=^\\W*|[,;·] )reduce(?=[:,]? \\d)',
  ),
  gemm: anyOf(
    'gemm',
    'mat mul',
    '(producto|multiplicacion|mult\\.) (de )?matri(ces|cial)',
    'matrix (matrix )?(product|mul(tipl\\w+)?)',
    '(?<=^\\W*|[,;·] )matrices(?=:| \\d)',
    '^matrices$|(?<=\\bthe )(tiled )?product\\b(?! of)',
    '\\bmatrix kernel|(?<=\\b(el|la|kernel) de )matrices|(?<=\\bla )multiplicacion\\b(?! (de|por)\\b)',
  ),
};

/** Coursework that is often in the same report and is none of our tasks. */
const otherWork = anyOf('histogram', 'transpose\\b', 'tra?n?spuesta', 'transposicion', 'saxpy', 'softmax');
const everyKernel = anyOf(
  '(todos|ninguno de) los (\\w+ )?kernels',
  'los (cuatro|cinco|\\d) kernels',
  '(all|every|each|none)( of)?( the| our| my)?( four| five| \\d)? kernels?',
  'cada kernel',
  'ningun kernel',
);

export interface Mention extends Span {
  /** Empty for a kernel that we did not measure. */
  kernels: string[];
}

/** Finds where folded text speaks of a kernel, by its name or by its task's. */
export type FindKernels = (text: string) => Mention[];

/** A kernel may be called `reducir` or `add`, and followed by an article that is a verb. */
function namePattern(name: string): RegExp {
  const spelled = fold(name).replace(/\W/g, '.').replaceAll('_', '[_ ]?');
  const asNoun = `(?<=\\b(for|in|en|of|kernel) )${spelled}|${spelled}(?! (el|la|los|las|sus?|una?|the|an?)\\b)`;
  return new RegExp(`(?<![a-z\\d_])(${asNoun})(?![a-z\\d_])`);
}

export function kernelFinder({ solutions, unaccounted }: Evidence): FindKernels {
  const namesOf = (chosen: { kernel: string }[]) => [...new Set(chosen.map(({ kernel }) => kernel))];
  const isDistinct = (name: string) => name.length > 2 && fold(name) !== 'kernel';
  const ofTask = (task: string) => namesOf(solutions.filter((solution) => solution.task === task));
  const byTask = Object.entries(taskNames).map(([task, pattern]) => ({ pattern, kernels: ofTask(task) }));
  const byName = namesOf([...solutions, ...unaccounted])
    .filter(isDistinct)
    .map((name) => {
      // A kernel named after its task cannot be told from the task's other kernels.
      const namesakes = byTask.find(({ pattern }) => pattern.exec(fold(name))?.[0] === fold(name))?.kernels ?? [];
      return { pattern: namePattern(name), kernels: [...new Set([name, ...namesakes])] };
    });
  const known = [
    ...byName,
    ...byTask,
    { pattern: everyKernel, kernels: namesOf(solutions) },
    { pattern: otherWork, kernels: [] },
  ];
  return (text) =>
    firstComers(
      known
        .flatMap(({ pattern, kernels }) => spansOf(pattern, text).map((span) => ({ ...span, kernels })))
        .sort((a, b) => b.end - b.start - (a.end - a.start)),
    );
}

export const kernelsOf = (mentions: Mention[]): string[] => [...new Set(mentions.flatMap(({ kernels }) => kernels))];
