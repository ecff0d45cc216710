// What two lanes have to agree on for one submission.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Evidence, Solution } from '../../core/evidence/evidence.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

type Figures = Record<'occupancy' | 'sectorsPerLoad' | 'sectorsPerStore' | 'lanesPerSharedStore', number | null>;

export interface Answer {
  /** A task's status, then its level on each criterion of `code`. */
  tasks: Record<string, string>;
  kernels: Record<string, Figures>;
}

export const h100Answers = (): Record<string, Answer> =>
  JSON.parse(readFileSync(join(packageRoot, 'test/fixtures/h100/answers.json'), 'utf8'));

const ratio = (part: number, whole: number): number | null => (whole > 0 ? Number((part / whole).toFixed(3)) : null);

function figuresOf({ kernel, measurements, launch }: Solution): [string, Figures][] {
  if (!measurements || !launch) return [];
  const { theoreticalOccupancy, globalLoads, globalStores, sharedStores } = measurements.own;
  const figures = {
    occupancy: Number(theoreticalOccupancy.toFixed(1)),
    sectorsPerLoad: ratio(globalLoads.sectors, globalLoads.requests),
    sectorsPerStore: ratio(globalStores.sectors, globalStores.requests),
    lanesPerSharedStore: ratio(sharedStores.bytes / launch.elementBytes, sharedStores.requests),
  };
  return [[kernel, figures]];
}

export function answerOf(evidence: Evidence): Answer {
  const grade = score(evidence, defaultRubric, [], 'en');
  const criteria = grade.rubrics.find(({ id }) => id === 'code')?.criteria ?? [];
  const tasks = grade.tasks
    .filter(({ status }) => status !== 'missing')
    .map(({ id, status }) => {
      const levels = criteria.flatMap((criterion) =>
        criterion.tasks.filter(({ task }) => task === id).map(({ level }) => level),
      );
      return [id, `${status} ${levels.map((level) => level ?? '?').join(' ')}`];
    });
  return {
    tasks: { ...Object.fromEntries(tasks), quality: String(criteria.find(({ id }) => id === 'quality')?.level) },
    kernels: Object.fromEntries(evidence.solutions.flatMap(figuresOf)),
  };
}

export function verdictDifferences(ours: Answer, theirs: Answer): string[] {
  // Whether an absent task can be ruled out is read from the source, so it is no difference between the lanes.
  const isRuledOut = (task: string): boolean => !ours.tasks[task] && /^unrecognised/.test(theirs.tasks[task] ?? '');
  return Object.keys({ ...ours.tasks, ...theirs.tasks })
    .filter((task) => ours.tasks[task] !== theirs.tasks[task] && !isRuledOut(task))
    .map((task) => `${task}: ${ours.tasks[task]}, not ${theirs.tasks[task]}`);
}

/** Occupancy has to be equal, and the rest within 5 %. */
export function figureDifferences(ours: Answer, theirs: Answer): string[] {
  return Object.entries(theirs.kernels).flatMap(([kernel, figures]) =>
    Object.entries(figures).flatMap(([name, wanted]) => {
      const got = ours.kernels[kernel]?.[name as keyof Figures];
      const close = name !== 'occupancy' && got && wanted && Math.abs(got / wanted - 1) <= 0.05;
      return got === wanted || close ? [] : [`${kernel} ${name}: ${got}, not ${wanted}`];
    }),
  );
}
