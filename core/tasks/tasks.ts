import { convolution } from './convolution/convolution.ts';
import { dotProduct } from './dot-product.ts';
import { gemm } from './gemm.ts';
import { namesNearMiss, namesOtherWork } from './other-work.ts';
import { reduction } from './reduction.ts';
import type { Task } from './reference/task.ts';
import { vectorAdd } from './vector-add.ts';

export const tasks: Task[] = [vectorAdd, dotProduct, convolution, reduction, gemm];

export const tasksNamedBy = (name: string, candidates: Task[] = tasks): Task[] =>
  namesNearMiss(name) ? [] : candidates.filter(({ names }) => names.test(name));

/** A file's name, without its folder and its extension. */
export const stemOf = (file: string | null): string => file?.replace(/^.*\/|\.\w+$/g, '') ?? '';

/** The one task among `candidates` that the kernel's name suggests, or its file's if its own says nothing. */
export function taskByName(kernel: string, file: string | null, candidates: Task[] = tasks): Task | null {
  const names = namesOtherWork(kernel) ? [kernel] : [kernel, stemOf(file)];
  for (const name of names) {
    const [task, ...others] = tasksNamedBy(name, candidates);
    if (task) return others.length === 0 ? task : null;
  }
  return null;
}
