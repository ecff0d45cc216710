import type { TaskId } from '../evidence/evidence.ts';
import { convolution } from './convolution/convolution.ts';
import type { TaskDefinition } from './definition.ts';
import { describedTask } from './described/described-task.ts';
import { dotProduct } from './dot-product.ts';
import { gemm } from './gemm.ts';
import { reduction } from './reduction.ts';
import { namesOtherWork } from './reference/other-work.ts';
import type { ReferenceRunner, Task } from './reference/task.ts';
import { vectorAdd } from './vector-add.ts';

/** The tasks whose readings and references are written into the engine. Any pack can set them. */
export const engineTasks: Task[] = [vectorAdd, dotProduct, convolution, reduction, gemm];

/** For a caller that needs only the tasks' names, and runs no reference. */
const noRunner: ReferenceRunner = { run: async (calls) => calls.map(() => null) };

/** The tasks of a pack. `runner` runs the C++ references of those that the pack describes. */
export function tasksOf(definitions: TaskDefinition[], runner = noRunner): Task[] {
  return definitions.map((definition) => {
    if (definition.description) return describedTask(definition, runner);
    const task = engineTasks.find(({ id }) => id === definition.id);
    if (!task) throw new Error(`This version of Warpgrade has no task ${definition.id}.`);
    return task;
  });
}

/** The assignment's tasks, and those of the engine that it does not set. A kernel may be named after any of them. */
export const withEngineTasks = (tasks: Task[]): Task[] => [...new Set([...tasks, ...engineTasks])];

export const idsOf = (tasks: Task[]): TaskId[] => tasks.map(({ id }) => id);

export const tasksNamedBy = (name: string, candidates: Task[]): Task[] =>
  candidates.filter((task) => task.isNamedBy(name));

/** A file's name, without its folder and its extension. */
export const stemOf = (file: string | null): string => file?.replace(/^.*\/|\.\w+$/g, '') ?? '';

/** The one task among `candidates` that the kernel's name suggests, or its file's if its own says nothing. */
export function taskByName(kernel: string, file: string | null, candidates = engineTasks): Task | null {
  const names = namesOtherWork(kernel) ? [kernel] : [kernel, stemOf(file)];
  for (const name of names) {
    const [task, ...others] = tasksNamedBy(name, candidates);
    if (task) return others.length === 0 ? task : null;
  }
  return null;
}

/**
 * As `taskByName`, for a kernel that will be blamed on the strength of its name alone. A name that also fits a task
 * which was not set, as `convolution` fits filters in one and in two dimensions, claims neither.
 */
export function claimedTask(kernel: string, file: string | null, tasks: Task[]): Task | null {
  const task = taskByName(kernel, file, withEngineTasks(tasks));
  return task && tasks.includes(task) ? task : null;
}
