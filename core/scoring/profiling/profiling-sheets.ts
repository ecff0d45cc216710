import type { Fact, Measurements } from '../../evidence/evidence.ts';
import { fullestLaunch, reducesByWarp } from '../../evidence/launches.ts';
import { descriptors } from '../../messages/grade/descriptors.ts';
import type { Rubric, Thresholds } from '../../rubric/rubric-schema.ts';
import { type Attempt, neverRan, whyNotMeasured } from '../code/attempt.ts';
import { judgeNeverRan } from '../code/code-levels.ts';
import { factAt } from '../code/derived-facts.ts';
import { coalescingFigure, type Figure, laneFigures, occupancyFigures, resourceFigure } from '../code/figures.ts';
import { judgeWork, type TaskWork } from '../code/task-work.ts';
import { atLevel, cappedBy, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import { onlyRow, type Sheet } from '../sheets/sheet.ts';
import { wordsForNeverRan } from '../true-words.ts';

const estimatedIds = ['occupancy', 'resources', 'coalescing', 'divergence'] as const;
type EstimatedId = (typeof estimatedIds)[number];

/** Level 4 takes the student's own analysis, which measurements cannot supply. */
const bestEstimate = 3;

const unmeasured = (why: Fact): Judgement => lowestOf(atLevel(bestEstimate), doubted([{ undecided: true, why }]));

function judgeFigure({ value, threshold }: Figure, whyNull: Fact): Judgement {
  if (value === null) return unmeasured(whyNull);
  if (value >= threshold) return atLevel(bestEstimate);
  return atLevel(value >= threshold / 2 ? 2 : 1);
}

function fromFigures(id: EstimatedId, attempt: Attempt, measured: Measurements, thresholds: Thresholds): Judgement {
  const profile = fullestLaunch(measured);
  const absent = factAt(attempt, 'not-measured/figure');
  switch (id) {
    case 'occupancy': {
      const { theoretical, achieved } = occupancyFigures(profile, thresholds);
      const why = factAt(attempt, profile.fillsDevice ? 'not-measured/achieved-occupancy' : 'not-measured/small-grid');
      return lowestOf(judgeFigure(theoretical, absent), judgeFigure(achieved, why));
    }
    case 'resources': {
      const limits = judgeFigure(resourceFigure(profile, thresholds), absent);
      // A spill means level 2, so an unknown one matters only above that.
      if (measured.spillBytes === null) return limits.best > 2 ? lowestOf(limits, unmeasured(absent)) : limits;
      return measured.spillBytes > 0 ? lowestOf(limits, atLevel(2)) : limits;
    }
    case 'coalescing':
      return judgeFigure(coalescingFigure(profile, thresholds), absent);
    case 'divergence': {
      if (!attempt.launch?.usesSharedMemory) return unmeasured(factAt(attempt, 'not-measured/no-tree'));
      const { stores, loads } = laneFigures(profile, attempt.launch.elementBytes, thresholds);
      return lowestOf(judgeFigure(stores, absent), judgeFigure(loads, absent));
    }
  }
}

const explainedBy: Record<EstimatedId, string[]> = {
  occupancy: ['low-occupancy'],
  resources: ['register-spill', 'low-occupancy/theoretical'],
  coalescing: ['uncoalesced-access'],
  divergence: ['warp-divergence'],
};

function estimate(id: EstimatedId, attempt: Attempt, thresholds: Thresholds): Judgement {
  if (neverRan(attempt)) return judgeNeverRan(attempt);
  if (id === 'divergence' && reducesByWarp(attempt)) return atLevel(bestEstimate);
  if (!attempt.measurements) return unmeasured(whyNotMeasured(attempt));

  const judgement = fromFigures(id, attempt, attempt.measurements, thresholds);
  if (judgement.best === bestEstimate) return judgement;
  const caps = Object.fromEntries(explainedBy[id].map((key) => [key, judgement.best]));
  return lowestOf(judgement, cappedBy(attempt.facts, caps));
}

/** The profiling rubric with no report: an estimate from the graded kernels' measurements. */
export function profilingSheets(works: TaskWork[], rubric: Rubric): Sheet[] {
  const { criteria } = rubric.profiling;
  const estimated = estimatedIds.map((id): Sheet => {
    const rows = works
      .filter((work) => id !== 'divergence' || work.id === 'reduction')
      .map((work) => ({
        ...judgeWork(work, bestEstimate, (graded) => estimate(id, graded, rubric.thresholds)),
        words: work.graded && neverRan(work.graded) ? wordsForNeverRan(work.graded) : undefined,
        task: work.id,
        weight: rubric.tasks[work.id].weight,
        optional: false,
      }));
    return { rubric: 'profiling', id, ...criteria[id], rows };
  });
  const { presentation } = criteria;
  const withoutReport = onlyRow({ ...atLevel(1), words: descriptors.noReportYet });
  return [
    ...estimated,
    { rubric: 'profiling', id: 'presentation', ...presentation, estimates: {}, rows: withoutReport },
  ];
}
