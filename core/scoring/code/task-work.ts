import {
  type Evidence,
  isOutOfBudget,
  type Solution,
  type TaskId,
  taskIds,
  type UnaccountedKernel,
} from '../../evidence/evidence.ts';
import type { TaskStatus } from '../../grade/grade.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { taskByName } from '../../tasks/tasks.ts';
import { atLevel, doubted, type Judgement, levelOf, lowestOf } from '../sheets/judgement.ts';
import { type Attempt, toAttempt } from './attempt.ts';
import { judgeAttempt, judgeSharedMemoryMisuse, taskCriterionIds } from './code-levels.ts';
import { factAt, requiresSharedMemory } from './derived-facts.ts';

/** What the student handed in for one task. */
export interface TaskWork {
  id: TaskId;
  status: TaskStatus;
  graded: Attempt | null;
  others: Attempt[];
  /** Kernels that we could not account for and that might be this task's best solution. */
  candidates: UnaccountedKernel[];
}

export const isUnreached = ({ why }: UnaccountedKernel): boolean => isOutOfBudget(why);

const isInNoProgram = ({ why }: UnaccountedKernel): boolean =>
  why.variant === 'not-built' || why.variant === 'missing-dependency';

/** Our running out of time must cost nothing, so a kernel that it left unseen keeps every task open or none. */
function mayAttempt(kernel: UnaccountedKernel, task: TaskId): boolean {
  const isOpen = (id: TaskId): boolean => !kernel.ruledOut?.includes(id);
  return isUnreached(kernel) ? taskIds.some(isOpen) : isOpen(task);
}

/** Compared item by item; higher is better. */
function rank(attempt: Attempt, rubric: Rubric): number[] {
  const points = (level: (judgement: Judgement) => number) =>
    taskCriterionIds.reduce((sum, id) => {
      const judgement =
        id === 'shared-memory' && !requiresSharedMemory(attempt.task)
          ? judgeSharedMemoryMisuse(attempt, rubric)
          : judgeAttempt(attempt, id, rubric);
      return sum + rubric.code.criteria[id].points * level(judgement);
    }, 0);
  return [
    Number(!attempt.auxiliary),
    Number(attempt.launch !== null),
    Number(!attempt.facts.some(({ code }) => code === 'no-shared-memory')),
    points((judgement) => judgement.best),
    points((judgement) => levelOf(judgement) ?? 0),
    Number(attempt.commented),
    Number(attempt.measurements !== null),
    -attempt.facts.length,
  ];
}

function bestFirst<T>(items: T[], attemptOf: (item: T) => Attempt, rubric: Rubric): T[] {
  return items
    .map((item) => ({ item, key: rank(attemptOf(item), rubric) }))
    .sort((a, b) => a.key.map((part, i) => (b.key[i] ?? 0) - part).find((difference) => difference !== 0) ?? 0)
    .map(({ item }) => item);
}

/** One task's solutions, starting with the one that would be graded. */
export const inOrderOfMerit = (solutions: Solution[], rubric: Rubric): Solution[] =>
  bestFirst(solutions, (solution) => toAttempt(solution, rubric), rubric);

function asGraded(attempt: Attempt): Attempt {
  if (attempt.commented) return attempt;
  return { ...attempt, facts: [...attempt.facts, factAt(attempt, 'uncommented-kernel', { kernel: attempt.kernel })] };
}

/** A naive kernel kept for comparison is not at fault for lacking the technique that the graded one shows. */
function asBaseline(attempt: Attempt): Attempt {
  const keep = ({ code }: { code: string }) => code !== 'no-shared-memory';
  return { ...attempt, facts: attempt.facts.filter(keep), unsettled: attempt.unsettled.filter(keep) };
}

export function gatherWork(id: TaskId, evidence: Evidence, rubric: Rubric): TaskWork {
  const attempts = evidence.solutions.filter(({ task }) => task === id).map((solution) => toAttempt(solution, rubric));
  const [best, ...others] = bestFirst(attempts, (attempt) => attempt, rubric);
  const possible = evidence.unaccounted.filter((kernel) => mayAttempt(kernel, id));
  if (!best) {
    // A task is missing only once every kernel in the repository is known to be about something else.
    const status = possible.length === 0 ? 'missing' : 'unrecognised';
    return { id, status, graded: null, others: [], candidates: possible };
  }
  return {
    id,
    status: best.status,
    graded: asGraded(best),
    others: others.map(asBaseline),
    candidates: possible.filter(({ resembles }) => resembles.includes(id)),
  };
}

/**
 * The kernels that might outdo a solution on what it lost. Beside a right solution, two kinds matter only as the tiled
 * version of a naive one: a kernel that is in no program, and one that matched no task and is not named after this one.
 */
function rivalsOf({ id, status, candidates }: TaskWork, { causes }: Judgement): UnaccountedKernel[] {
  const isBaseline = causes.some(({ fact }) => fact.code === 'no-shared-memory');
  if (status !== 'correct' || isBaseline) return candidates;
  const isOnlyAlike = ({ kernel, why }: UnaccountedKernel): boolean =>
    why.variant === 'no-match' && taskByName(kernel, why.file)?.id !== id;
  return candidates.filter((rival) => !isInNoProgram(rival) && !isOnlyAlike(rival));
}

/** Judges a task by its solution, allowing for there being none and for kernels that we could not account for. */
export function judgeWork(work: TaskWork, top: number, judge: (graded: Attempt) => Judgement): Judgement {
  const doubts = (kernels: UnaccountedKernel[], undecided: boolean) =>
    doubted(kernels.map(({ why }) => ({ undecided, why })));
  const open = lowestOf(atLevel(top), doubts(work.candidates, true));
  if (!work.graded) return work.status === 'missing' ? atLevel(0) : open;
  const judgement = judge(work.graded);
  if (judgement.best === top) return judgement;
  // A failed attempt must not set the level just because our time ran out before a better one.
  const mayBeOutdone = work.status !== 'correct' && work.candidates.some(isUnreached);
  return mayBeOutdone ? open : lowestOf(judgement, doubts(rivalsOf(work, judgement), false));
}
