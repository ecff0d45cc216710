import { type CodeCriterionId, type Evidence, type Fact, nowhere } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import type { Override } from '../../grade/override.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { atLevel, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import type { Row, Sheet } from '../sheets/sheet.ts';
import { wordsForTask } from '../true-words.ts';
import type { Attempt } from './attempt.ts';
import { judgeAttempt, judgeSharedMemoryMisuse, type TaskCriterionId, taskCriterionIds } from './code-levels.ts';
import { factAt, requiresSharedMemory } from './derived-facts.ts';
import { qualitySheet } from './quality-sheet.ts';
import { isUnreached, judgeWork, type TaskWork } from './task-work.ts';

export function repositoryFacts(evidence: Evidence): Fact[] {
  const lackedTime = evidence.unaccounted.some(isUnreached);
  const nothingBuilds =
    evidence.programs.length === 0 && !lackedTime ? [factAt(nowhere, 'build-failed/nothing-builds')] : [];
  return [...evidence.facts, ...nothingBuilds];
}

function doubtsOn(criterion: CodeCriterionId, { doubts }: Pick<Evidence, 'doubts'>): Judgement {
  return doubted(doubts.filter((doubt) => doubt.criterion === criterion));
}

function taskRow(work: TaskWork, criterion: TaskCriterionId, evidence: Evidence, rubric: Rubric): Row {
  const alsoCounted = rubric.settings.countEveryKernel ? work.others.filter(({ launch }) => launch !== null) : [];
  const optional = criterion === 'shared-memory' && !requiresSharedMemory(work.id);
  const judgeMisuse = (graded: Attempt) =>
    lowestOf(...[graded, ...alsoCounted].map((attempt) => judgeSharedMemoryMisuse(attempt, rubric)));
  const judge = (graded: Attempt) =>
    lowestOf(
      ...[graded, ...alsoCounted].map((attempt) => judgeAttempt(attempt, criterion, rubric)),
      doubtsOn(criterion, evidence),
    );
  const judgement =
    optional && !work.graded ? atLevel(topLevel) : judgeWork(work, topLevel, optional ? judgeMisuse : judge);
  const words = work.graded ? wordsForTask(work.graded, criterion, judgement, rubric) : undefined;
  return { ...judgement, words, task: work.id, weight: rubric.tasks[work.id].weight, optional };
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
