import type { Fact, TaskId } from '../../evidence/evidence.ts';
import type { CriterionId, RubricId } from '../../grade/grade.ts';
import type { Localised } from '../../language.ts';
import type { Criterion } from '../../rubric/criterion-schema.ts';
import type { Judgement } from './judgement.ts';

export interface DescribedJudgement extends Judgement {
  /** Shown in place of the rubric's descriptor of the level, where that would be untrue of the work. */
  descriptor?: Localised | undefined;
}

export interface Row extends DescribedJudgement {
  /** Null where the criterion is judged once for the whole submission. */
  task: TaskId | null;
  weight: number;
  /** The row counts only if it lowers the mean. */
  optional: boolean;
  /** Findings that the criterion itself makes, and that no stage has listed. */
  findings?: Fact[];
}

/** A row once the overrides are applied. */
export interface FinalRow extends Row {
  /** The instructor's reason, where an override set the level. */
  override: string | null;
}

/** The part of a criterion's points, from 0 to 1, that its level can earn. */
export interface Share {
  earned: number;
  /** The share if every undecided task turns out to have been handed in. */
  possible: number;
  /** Why a part is undecided. */
  reasons: Fact[];
}

/** The score sheet of one criterion: a row of judgement for each task, before overrides and arithmetic. */
export interface Sheet {
  rubric: RubricId;
  id: CriterionId;
  judges: Criterion['judges'];
  title: Localised;
  points: number;
  /** The rubric's descriptor of each level. */
  levels: Partial<Record<number, Localised>>;
  /** Present where the levels are estimated, and a person has to confirm each. */
  estimates?: Partial<Record<number, Localised>>;
  rows: Row[];
  /** Absent where the level earns all its points. */
  share?: Share;
}

export const onlyRow = (judgement: DescribedJudgement): Row[] => [
  { ...judgement, task: null, weight: 1, optional: false },
];

export function sheetOf(rubric: RubricId, id: CriterionId, criterion: Criterion, rows: Row[]): Sheet {
  const { judges, title, points, levels } = criterion;
  return { rubric, id, judges, title, points, levels, rows };
}
