import type { RubricId } from '../grade/grade.ts';
import { withoutFloatNoise } from '../grade/rounding.ts';
import { pointsInTotal, type Standing } from '../grade/standing-schema.ts';
import type { Rubric } from '../rubric/rubric-schema.ts';
import { rubricIds } from './rules.ts';

export interface Total {
  points: number;
  outOf: number;
  coursePercent: number;
  /** Whether every rubric that has a share is released. */
  released: boolean;
}

export const otherShare = ({ code, profiling }: Rubric): number =>
  withoutFloatNoise(100 - code.share - profiling.share);

/** What an assignment's total is called, where its pack has a name for it. */
export const totalNameOf = ({ name }: Rubric): string | null => (name === 'ec4' ? 'EC4' : null);

/** A total as the API gives it. The pack `ec4` repeats it under its own name, as its grades do. */
export const totalFields = <Value>(rubric: Rubric, total: Value): { total: Value; ec4?: Value } =>
  totalNameOf(rubric) ? { total, ec4: total } : { total };

/** The assignment as a whole, after penalties. `other` is the mark, out of 100, for the part assessed elsewhere. */
export function totalOf(standings: Record<RubricId, Standing>, other: number | null, rubric: Rubric): Total | null {
  if (rubricIds.every((id) => standings[id].counted === null)) return null;
  const parts = [
    ...rubricIds.map((id) => ({ share: rubric[id].share, points: pointsInTotal(standings[id]) })),
    ...(other === null ? [] : [{ share: otherShare(rubric), points: other }]),
  ];
  const points = withoutFloatNoise(parts.reduce((sum, part) => sum + (part.points * part.share) / 100, 0));
  return {
    points,
    outOf: withoutFloatNoise(parts.reduce((sum, { share }) => sum + share, 0)),
    coursePercent: withoutFloatNoise((points * rubric.courseShare) / 100),
    released: rubricIds.every((id) => rubric[id].share === 0 || standings[id].state === 'released'),
  };
}
