import { type CodeCriterionId, type Evidence, type Fact, nowhere } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import type { Override } from '../../grade/override.ts';
import { fact } from '../../messages/findings/fact.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { atLevel, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import type { Row, Sheet } from '../sheets/sheet.ts';
import type { AssessedSolution } from './assessed-solution.ts';
import { descriptorForTask } from './code-descriptors.ts';
import { judgeSharedMemoryMisuse, judgeSolution, type TaskCriterionId, taskCriterionIds } from './code-levels.ts';
import { requiresSharedMemory } from './derived-facts.ts';
import { qualitySheet } from './quality-sheet.ts';
import { judgeWork, type TaskWork, wasSkippedForBudget } from './task-work.ts';

export function repositoryFacts(evidence: Evidence): Fact[] {
  const lackedTime = evidence.unaccounted.some(wasSkippedForBudget);
  const nothingBuilds =
    evidence.programs.length === 0 && !lackedTime ? [fact('build-failed/nothing-builds', nowhere)] : [];
  return [...evidence.facts, ...nothingBuilds];
}

function doubtsOn(criterion: CodeCriterionId, { doubts }: Pick<Evidence, 'doubts'>): Judgement {
  return doubted(doubts.filter((doubt) => doubt.criterion === criterion));
}

function taskRow(work: TaskWork, criterion: TaskCriterionId, evidence: Evidence, rubric: Rubric): Row {
  const alsoCounted = rubric.settings.countEveryKernel ? work.others.filter(({ launch }) => launch !== null) : [];
  const optional = criterion === 'shared-memory' && !requiresSharedMemory(work.id);
  const judgeMisuse = (graded: AssessedSolution) =>
    lowestOf(...[graded, ...alsoCounted].map((solution) => judgeSharedMemoryMisuse(solution, rubric)));
  const judge = (graded: AssessedSolution) =>
    lowestOf(
      ...[graded, ...alsoCounted].map((solution) => judgeSolution(solution, criterion, rubric)),
      doubtsOn(criterion, evidence),
    );
  const judgeGraded = optional ? judgeMisuse : judge;
  const judgement = optional && !work.graded ? atLevel(topLevel) : judgeWork(work, topLevel, judgeGraded);
  const descriptor = work.graded ? descriptorForTask(work.graded, criterion, judgement, rubric) : undefined;
  return { ...judgement, descriptor, task: work.id, weight: rubric.tasks[work.id]?.weight ?? 0, optional };
}

export function codeSheets(
  works: TaskWork[],
  facts: Fact[],
  evidence: Evidence,
  rubric: Rubric,
  overrides: readonly Override[],
): Sheet[] {
  const taskSheet = (id: TaskCriterionId): Sheet => {
    const { title, points, levels } = rubric.code.criteria[id];
    const rows = works.map((work) => taskRow(work, id, evidence, rubric));
    return { rubric: 'code', id, title, points, levels, rows };
  };
  return [...taskCriterionIds.map(taskSheet), qualitySheet(works, facts, evidence, rubric, overrides)];
}
