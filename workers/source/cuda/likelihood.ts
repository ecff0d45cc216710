import { posix } from 'node:path';
import type { TaskId } from '../../../core/evidence/evidence.ts';
import { namesOtherWork } from '../../../core/tasks/reference/other-work.ts';
import type { Task } from '../../../core/tasks/reference/task.ts';
import { idsOf, taskByName } from '../../../core/tasks/tasks.ts';

interface Named {
  name: string;
  file: string | null;
}

/**
 * The tasks that a kernel may solve, going by its name, its file's and its folder's. Names mislead, so this only
 * orders the work and says whom to ask about a kernel that was never examined.
 */
export function likelyTasks({ name, file }: Named, tasks: Task[]): TaskId[] {
  const byOwnName = taskByName(name, null, tasks);
  if (byOwnName?.described) return [byOwnName.id];
  // Our words for other work may describe a task that an instructor wrote.
  const instructors = tasks.filter(({ described }) => described && !described.isFromLibrary);
  if (namesOtherWork(name)) return idsOf(byOwnName ? tasks : instructors);
  if (byOwnName) return [byOwnName.id];
  const byPath = taskByName('', file, tasks) ?? taskByName(posix.basename(posix.dirname(file ?? '')), null, tasks);
  return idsOf(byPath ? [byPath] : tasks);
}

/**
 * Orders programs or build files by their kernels. Those that name a task go first, taking turns so that every task
 * gets one before any gets two. Then come those whose names say nothing, those about other work, and those with no kernel.
 */
export function likeliestFirst<T>(items: T[], kernelsOf: (item: T) => Named[], among: Task[]): T[] {
  const taken = new Map<TaskId, number>();
  function rankOf(item: T): number {
    const guesses = kernelsOf(item).map((kernel) => likelyTasks(kernel, among));
    const named = new Set(guesses.filter((tasks) => tasks.length === 1).flat());
    const turns = [...named].map((task) => taken.get(task) ?? 0);
    for (const task of named) taken.set(task, (taken.get(task) ?? 0) + 1);
    if (turns.length > 0) return Math.min(...turns);
    if (guesses.some((tasks) => tasks.length > 0)) return items.length;
    return items.length + (guesses.length > 0 ? 1 : 2);
  }
  return items
    .map((item) => ({ item, rank: rankOf(item) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
