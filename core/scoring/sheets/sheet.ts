import type { Fact, TaskId } from '../../evidence/evidence.ts';
import type { CriterionId, RubricId } from '../../grade/grade.ts';
import type { Localised } from '../../language.ts';
import type { Judgement } from './judgement.ts';

export interface Described extends Judgement {
  /** Shown in place of the level's own words, where those would be untrue of the work. */
  words?: Localised | undefined;
}

export interface Row extends Described {
  /** Null where the criterion is judged once for the whole submission. */
  task: TaskId | null;
  weight: number;
  /** Counts only if it lowers the mean. */
  optional: boolean;
}

/** A row once the overrides are applied. */
export interface FinalRow extends Row {
  /** The instructor's reason, where an override set the level. */
  override: string | null;
}

/** The part of a criterion's points, from 0 to 1, that its level can earn. */
export interface Share {
  earned: number;
  /** With the undecided part too. */
  possible: number;
  /** Why a part is undecided. */
  reasons: Fact[];
}

/** One criterion with its judgements, before overrides and arithmetic. */
export interface Sheet {
  rubric: RubricId;
  id: CriterionId;
  title: Localised;
  points: number;
  /** The course's words for each level. */
  levels: Partial<Record<number, Localised>>;
  /** Present where the levels are estimated, and a person has to confirm each. */
  estimates?: Partial<Record<number, Localised>>;
  rows: Row[];
  /** Absent where the level earns all its points. */
  share?: Share;
}

export const onlyRow = (judgement: Described): Row[] => [{ ...judgement, task: null, weight: 1, optional: false }];
