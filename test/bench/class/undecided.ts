import type { Grade, Note } from '../../../core/grade/grade.ts';

/** Our limits of time and size, as opposed to what we do not understand or cannot build. Experiments fail for want of time too. */
const isOurLimit = ({ variant }: Note): boolean =>
  /^(out-of-budget|over-budget|too-large|too-slow|device-memory|experiments)$/.test(variant ?? '');

export interface TaskCounts {
  tasks: number;
  solved: number;
  /** A solution is graded, and one of its levels is undecided because of such a limit. */
  levelUndecided: number;
  /** No solution was found, and the only kernels that might be one were beyond such a limit. */
  onlyUnreached: number;
  /** No solution was found, some kernels were beyond such a limit, and others would send it to review anyway. */
  alsoUnreached: number;
}

/** How many of a grade's tasks the budgets left undecided. */
export function countTasks({ tasks, notes, rubrics }: Grade): TaskCounts {
  const levels = (rubrics[0]?.criteria ?? []).flatMap((criterion) => criterion.tasks);
  const waitingOnCode = notes.filter(({ affects }) => affects.some(({ rubric }) => rubric === 'code'));
  const unaccounted = waitingOnCode.filter(
    ({ task, affects }) => task === null && affects.some(({ criterion }) => criterion !== 'quality'),
  );
  const solved = tasks.filter(({ kernel }) => kernel !== null);
  const unsolved = tasks.filter(({ status }) => status === 'unrecognised').length;
  const undecided = solved.filter(
    ({ id, status }) =>
      levels.some(({ task, level }) => task === id && level === null) &&
      (waitingOnCode.some((note) => note.task === id && isOurLimit(note)) ||
        (status !== 'correct' && unaccounted.some(isOurLimit))),
  );
  const unreached = unaccounted.some(isOurLimit) ? unsolved : 0;
  const isOnlyReason = unaccounted.every(isOurLimit);
  return {
    tasks: tasks.length,
    solved: solved.length,
    levelUndecided: undecided.length,
    onlyUnreached: isOnlyReason ? unreached : 0,
    alsoUnreached: isOnlyReason ? 0 : unreached,
  };
}
