import { type Evidence, type Fact, nowhere } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import type { Override } from '../../grade/override.ts';
import { fact } from '../../messages/findings/fact.ts';
import type { AspectCriterion } from '../../rubric/criterion-schema.ts';
import { type Rubric, weightOf } from '../../rubric/rubric-schema.ts';
import { atLevel, doubted, lowestOf } from '../sheets/judgement.ts';
import { type Row, type Sheet, sheetOf } from '../sheets/sheet.ts';
import type { AssessedSolution } from './assessed-solution.ts';
import { descriptorForTask } from './code-descriptors.ts';
import { judgeSolution, judgesOnlyMisuse } from './code-levels.ts';
import { qualitySheet } from './quality-sheet.ts';
import { judgeWork, type TaskWork, wasSkippedForBudget, worksUnder } from './task-work.ts';

export function repositoryFacts(evidence: Evidence): Fact[] {
  const lackedTime = evidence.unaccounted.some(wasSkippedForBudget);
  const nothingBuilds =
    evidence.programs.length === 0 && !lackedTime ? [fact('build-failed/nothing-builds', nowhere)] : [];
  return [...evidence.facts, ...nothingBuilds];
}

function aspectRows(works: TaskWork[], criterion: AspectCriterion, evidence: Evidence, rubric: Rubric): Row[] {
  const isOnlyMisuse = ({ id }: TaskWork): boolean => judgesOnlyMisuse(criterion, id, rubric);
  const general = evidence.doubts.filter((doubt) => doubt.criterion === criterion.judges);
  return works.map((work) => {
    const alsoCounted = rubric.settings.countEveryKernel ? work.others.filter(({ launch }) => launch !== null) : [];
    const judge = (graded: AssessedSolution) =>
      lowestOf(
        ...[graded, ...alsoCounted].map((solution) => judgeSolution(solution, criterion, rubric)),
        doubted(isOnlyMisuse(work) ? [] : general),
      );
    // A mean needs rows that always count, so where no task calls for shared memory they all do.
    const optional = isOnlyMisuse(work) && !works.every(isOnlyMisuse);
    const judgement = optional && !work.graded ? atLevel(topLevel) : judgeWork(work, topLevel, judge);
    const descriptor = work.graded ? descriptorForTask(work.graded, criterion, judgement, rubric) : undefined;
    return { ...judgement, descriptor, task: work.id, weight: weightOf(rubric, work.id), optional };
  });
}

export function codeSheets(
  works: TaskWork[],
  facts: Fact[],
  evidence: Evidence,
  rubric: Rubric,
  overrides: readonly Override[],
): Sheet[] {
  return Object.entries(rubric.code.criteria).map(([id, criterion]) => {
    if (criterion.judges === 'quality') return qualitySheet(id, criterion, works, facts, evidence, rubric, overrides);
    return sheetOf('code', id, criterion, aspectRows(worksUnder(criterion, works), criterion, evidence, rubric));
  });
}
