import type { Evidence } from '../../evidence/evidence.ts';
import { fold } from '../text/folding.ts';
import { type Span, spansOf, withoutOverlaps } from '../text/spans.ts';
import { kernelWords, taskNames } from '../vocabulary/kernels.ts';

/** A place where a text speaks of a kernel. */
export interface Mention extends Span {
  /** Empty for a kernel that was not measured. */
  kernels: string[];
}

/** Finds where folded text speaks of a kernel, by its name or by its task's. */
export type FindKernels = (text: string) => Mention[];

/** Matches a kernel's name where it is a noun, since a name such as `reducir` or `add` is also a verb. */
function namePattern(name: string): RegExp {
  const spelled = fold(name).replace(/\W/g, '.').replaceAll('_', '[_ ]?');
  const asNoun = `(?<=\\b(${kernelWords.nounMarkers}) )${spelled}|${spelled}(?! (${kernelWords.articles})\\b)`;
  return new RegExp(`(?<![a-z\\d_])(${asNoun})(?![a-z\\d_])`);
}

/** Matches a task's title. A lone word such as "maximum" has other uses, so it counts only as a label or beside "kernel". */
function titlePattern(title: string): RegExp {
  const spelled = title.replace(/[^a-z\d]+/g, '.{1,3}');
  if (/[^a-z\d]/.test(title)) return new RegExp(`\\b${spelled}\\b`);
  const uses = [`(?<=\\bkernel( del?)? )${spelled}\\b`, `\\b${spelled}(?= kernel)`, `(?<=^\\W*)${spelled}(?=:|$)`];
  return new RegExp(uses.join('|'));
}

const longestFirst = (a: Span, b: Span): number => b.end - b.start - (a.end - a.start);

export function kernelFinder({ solutions, unaccounted, taskTitles = {} }: Evidence): FindKernels {
  const namesOf = (chosen: { kernel: string }[]) => [...new Set(chosen.map(({ kernel }) => kernel))];
  const isDistinct = (name: string) => name.length > 2 && fold(name) !== 'kernel';
  const ofTask = (task: string) => namesOf(solutions.filter((solution) => solution.task === task));
  const titled = Object.entries(taskTitles).flatMap(([task, titles]) =>
    [task, ...titles]
      .map((title) => fold(title).replace(/^[^a-z\d]+|[^a-z\d]+$/g, ''))
      .filter((title) => title.length > 2)
      .map((title) => ({ title, pattern: titlePattern(title), kernels: ofTask(task) })),
  );
  // A word of the vocabulary, such as "histogram", may be part of what this pack calls one of its tasks.
  const titledWith = (words: string) =>
    titled.filter(({ title }) => title.includes(words)).flatMap((one) => one.kernels);
  const byTask = [
    ...titled,
    ...Object.entries(taskNames).map(([task, pattern]) => ({ pattern, kernels: ofTask(task) })),
  ];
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
    { pattern: kernelWords.everyKernel, kernels: namesOf(solutions) },
    { pattern: kernelWords.otherWork, kernels: [] },
  ];
  return (text) => {
    const mentions = known.flatMap(({ pattern, kernels }) =>
      spansOf(pattern, text).map((span) => ({
        ...span,
        kernels: kernels.length > 0 ? kernels : [...new Set(titledWith(text.slice(span.start, span.end)))],
      })),
    );
    return withoutOverlaps(mentions.sort(longestFirst));
  };
}

export const kernelsOf = (mentions: Mention[]): string[] => [...new Set(mentions.flatMap(({ kernels }) => kernels))];
