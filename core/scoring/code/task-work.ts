import {
  type Evidence,
  isOutOfBudget,
  nowhere,
  type Solution,
  type TaskId,
  type UnaccountedKernel,
} from '../../evidence/evidence.ts';
import type { FindingRef } from '../../grade/dismissal.ts';
import type { TaskStatus } from '../../grade/grade.ts';
import { fact } from '../../messages/findings/fact.ts';
import { type Criterion, judgesAnAspect } from '../../rubric/criterion-schema.ts';
import { type Rubric, tasksNamedIn } from '../../rubric/rubric-schema.ts';
import { versionOf } from '../../tasks/definition.ts';
import { taskByName } from '../../tasks/tasks.ts';
import { atLevel, doubted, type Judgement, levelOf, lowestOf } from '../sheets/judgement.ts';
import { type AssessedSolution, afterDismissals, apartFromStarter, assessSolution } from './assessed-solution.ts';
import { judgeSolution } from './code-levels.ts';

/** What the student handed in for one task. */
export interface TaskWork {
  id: TaskId;
  status: TaskStatus;
  graded: AssessedSolution | null;
  others: AssessedSolution[];
  /** Kernels that we could not account for and that might be this task's best solution. */
  candidates: UnaccountedKernel[];
}

export const wasSkippedForBudget = ({ why }: UnaccountedKernel): boolean => isOutOfBudget(why);

const isInNoProgram = ({ why }: UnaccountedKernel): boolean =>
  why.variant === 'not-built' || why.variant === 'missing-dependency';

/** Running out of budget must not cost the student, so a skipped kernel that may solve any task keeps them all open. */
function maySolve(kernel: UnaccountedKernel, task: TaskId, { tasks }: Rubric): boolean {
  const isOpen = (id: TaskId): boolean => !kernel.ruledOut?.includes(id);
  return wasSkippedForBudget(kernel) ? Object.keys(tasks).some(isOpen) : isOpen(task);
}

const isAbout = (criterion: Criterion, task: TaskId): boolean => tasksNamedIn(criterion)?.includes(task) ?? true;

export const worksUnder = (criterion: Criterion, works: TaskWork[]): TaskWork[] =>
  works.filter(({ id }) => isAbout(criterion, id));

/** Whether the grader looked for the task as the rubric now has it. Evidence with no `tasks` is about the engine's own. */
function wasLookedFor(id: TaskId, { tasks }: Evidence, rubric: Rubric): boolean {
  const examined = tasks ? tasks[id] : versionOf({ id, description: null });
  return examined === (rubric.tasks[id]?.version ?? examined);
}

/** A sort key whose items are compared in order. Higher is better. */
function rank(solution: AssessedSolution, rubric: Rubric): number[] {
  const criteria = Object.values(rubric.code.criteria)
    .filter(judgesAnAspect)
    .filter((criterion) => isAbout(criterion, solution.task));
  const points = (level: (judgement: Judgement) => number) =>
    criteria.reduce((sum, criterion) => sum + criterion.points * level(judgeSolution(solution, criterion, rubric)), 0);
  return [
    Number(!solution.auxiliary),
    Number(solution.launch !== null),
    Number(!solution.facts.some(({ code }) => code === 'no-shared-memory')),
    points((judgement) => judgement.best),
    points((judgement) => levelOf(judgement) ?? 0),
    Number(solution.commented),
    Number(solution.measurements !== null),
    -solution.facts.length,
  ];
}

function higherFirst(a: number[], b: number[]): number {
  const differences = a.map((part, i) => (b[i] ?? 0) - part);
  return differences.find((difference) => difference !== 0) ?? 0;
}

function bestFirst<T>(items: T[], assess: (item: T) => AssessedSolution, rubric: Rubric): T[] {
  return items
    .map((item) => ({ item, key: rank(assess(item), rubric) }))
    .sort((a, b) => higherFirst(a.key, b.key))
    .map(({ item }) => item);
}

/** One task's solutions, starting with the one that would be graded. */
export const inOrderOfMerit = (solutions: Solution[], rubric: Rubric): Solution[] =>
  bestFirst(solutions, (solution) => assessSolution(solution, rubric), rubric);

function asGraded(solution: AssessedSolution): AssessedSolution {
  if (solution.commented) return solution;
  return { ...solution, facts: [...solution.facts, fact('uncommented-kernel', solution, { kernel: solution.kernel })] };
}

/** A naive kernel kept for comparison is not at fault for lacking the technique that the graded one shows. */
function asAlternative(solution: AssessedSolution): AssessedSolution {
  const keep = ({ code }: { code: string }) => code !== 'no-shared-memory';
  return { ...solution, facts: solution.facts.filter(keep), inconclusive: solution.inconclusive.filter(keep) };
}

export function gatherWork(
  id: TaskId,
  evidence: Evidence,
  rubric: Rubric,
  dismissed: readonly FindingRef[] = [],
): TaskWork {
  if (!wasLookedFor(id, evidence, rubric)) {
    const anyKernel = { kernel: '', resembles: [id], why: fact('needs-regrade/task', nowhere, { task: id }) };
    return { id, status: 'unrecognised', graded: null, others: [], candidates: [anyKernel] };
  }
  const solutions = evidence.solutions
    .filter(({ task }) => task === id)
    .map((solution) => apartFromStarter(assessSolution(solution, rubric), evidence.starterFiles ?? []))
    .map((solution) => afterDismissals(solution, dismissed));
  const [best, ...others] = bestFirst(solutions, (solution) => solution, rubric);
  const possible = evidence.unaccounted.filter((kernel) => maySolve(kernel, id, rubric));
  if (!best) {
    // A task is missing only once every kernel in the repository is known to be about something else.
    const status = possible.length === 0 ? 'missing' : 'unrecognised';
    return { id, status, graded: null, others: [], candidates: possible };
  }
  return {
    id,
    status: best.status,
    graded: afterDismissals(asGraded(best), dismissed),
    others: others.map(asAlternative),
    candidates: possible.filter(({ resembles }) => resembles.includes(id)),
  };
}

/**
 * The kernels that might outdo a solution on what it lost. When the solution is correct and uses shared memory, two
 * kinds are left out: kernels that are in no program, and those that matched no task and are not named after this one.
 */
function rivalsOf({ id, status, candidates }: TaskWork, { causes }: Judgement): UnaccountedKernel[] {
  const lacksSharedMemory = causes.some((cause) => cause.fact.code === 'no-shared-memory');
  if (status !== 'correct' || lacksSharedMemory) return candidates;
  const namesakeOf = ({ kernel, why, namedAfter }: UnaccountedKernel) =>
    namedAfter === undefined ? taskByName(kernel, why.file)?.id : namedAfter;
  const isOnlyAlike = (rival: UnaccountedKernel): boolean =>
    rival.why.variant === 'no-match' && namesakeOf(rival) !== id;
  return candidates.filter((rival) => !isInNoProgram(rival) && !isOnlyAlike(rival));
}

/** Judges a task by its solution, allowing for there being none and for kernels that we could not account for. */
export function judgeWork(work: TaskWork, top: number, judge: (graded: AssessedSolution) => Judgement): Judgement {
  const doubts = (kernels: UnaccountedKernel[], undecided: boolean) =>
    doubted(kernels.map(({ why }) => ({ undecided, why })));
  const open = lowestOf(atLevel(top), doubts(work.candidates, true));
  if (!work.graded) return work.status === 'missing' ? atLevel(0) : open;
  const judgement = judge(work.graded);
  if (judgement.best === top) return judgement;
  // A faulty solution must not set the level when the budget ran out before a kernel that may be better.
  const mayBeOutdone = work.status !== 'correct' && work.candidates.some(wasSkippedForBudget);
  return mayBeOutdone ? open : lowestOf(judgement, doubts(rivalsOf(work, judgement), false));
}
