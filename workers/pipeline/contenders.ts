import type { Solution } from '../../core/evidence/evidence.ts';
import type { Rubric } from '../../core/rubric/rubric.ts';
import { inOrderOfMerit } from '../../core/scoring/code/task-work.ts';
import type { CheckedKernel } from './examination.ts';
import { dependsOnHostCode, solutionOf } from './solution.ts';

/** The solutions so far. `finished` are those about which there is nothing more to find out. */
export interface Field {
  kernels: CheckedKernel[];
  finished: Solution[];
  rubric: Rubric;
}

/** One task's solutions, best first. Null stands for a solution about which there is nothing more to find out. */
type Ranking = (CheckedKernel | null)[];

/**
 * Each task's solutions, best first. What has not been tried counts in a solution's favour, so one that ranks below a
 * finished solution can never be the graded one.
 */
function rankings({ kernels, finished, rubric }: Field): Ranking[] {
  const owners = new Map<Solution, CheckedKernel | null>(finished.map((solution) => [solution, null]));
  for (const kernel of kernels) {
    const solution = solutionOf(kernel);
    if ('task' in solution) owners.set(solution, kernel);
  }
  return Object.keys(rubric.tasks).map((id) => {
    const solutions = [...owners.keys()].filter(({ task }) => task === id);
    return inOrderOfMerit(solutions, rubric).map((solution) => owners.get(solution) ?? null);
  });
}

function aheadOfTheFirstDone(ranking: Ranking, isDone: (kernel: CheckedKernel) => boolean): CheckedKernel[] {
  const firstDone = ranking.findIndex((kernel) => kernel === null || isDone(kernel));
  return ranking.slice(0, firstDone < 0 ? undefined : firstDone).filter((kernel) => kernel !== null);
}

/** The first of each list, then the second of each, and so on. */
const inTurns = <T>(lists: T[][]): T[] =>
  lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

/** The kernels whose program's host code could still change the grade, the most promising first. */
export function needingExperiments(field: Field): CheckedKernel[] {
  const isDone = ({ hostBehaviour }: CheckedKernel): boolean => hostBehaviour !== null;
  const contenders = inTurns(rankings(field).map((ranking) => aheadOfTheFirstDone(ranking, isDone)));
  const unsure = field.kernels.filter((kernel) => !isDone(kernel) && dependsOnHostCode(kernel));
  return [...new Set([...contenders, ...unsure])];
}

/** The best solution of each task for which no solution has had its experiments yet. */
export function firstToFinish(field: Field): CheckedKernel[] {
  const unfinished = rankings(field).filter((ranking) => ranking.every((kernel) => kernel?.hostBehaviour === null));
  return unfinished.flatMap(([best]) => best ?? []);
}

/** A report often compares the graded kernel with a slower one, so runners-up are measured too, up to this many in all. */
const measuredAtOnce = 8;

/** The kernels to measure next. Empty once every task's best solution has been. */
export function needingMeasurement(field: Field): CheckedKernel[] {
  const isDone = ({ measured }: CheckedKernel): boolean => measured !== null;
  const ranked = rankings(field);
  const contenders = inTurns(ranked.map((ranking) => aheadOfTheFirstDone(ranking, isDone)));
  if (contenders.length === 0) return [];
  const runnersUp = inTurns(ranked)
    .filter((kernel) => kernel !== null)
    .filter((kernel) => !isDone(kernel));
  const room = Math.max(0, measuredAtOnce - field.kernels.filter(isDone).length - contenders.length);
  const others = runnersUp.filter((kernel) => !contenders.includes(kernel));
  return [...contenders.slice(0, measuredAtOnce), ...others.slice(0, room)];
}

/** The kernels to measure, if there is room for all of them. No experiment can then change the choice. */
export const sureToBeMeasured = (field: Field): CheckedKernel[] =>
  field.kernels.length <= measuredAtOnce ? needingMeasurement(field) : [];
