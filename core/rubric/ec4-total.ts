import type { Grade, RubricGrade } from '../grade/grade.ts';
import { withoutFloatNoise } from '../grade/rounding.ts';
import type { Rubric } from './rubric-schema.ts';

/** Points that are only estimated from measurements count once an instructor has confirmed them, which ends their review. */
function earnedPoints({ basis, points, criteria }: RubricGrade): number {
  if (basis !== 'measurements') return points;
  const confirmed = criteria.filter(({ needsReview }) => !needsReview);
  return confirmed.reduce((sum, criterion) => sum + criterion.points, 0);
}

/** The total of these rubrics, each at its share of EC4. */
export function ec4Total(rubrics: RubricGrade[], rubric: Rubric): Grade['ec4'] {
  const total = (pointsOf: (grade: RubricGrade) => number): number =>
    withoutFloatNoise(rubrics.reduce((sum, grade) => sum + (pointsOf(grade) * rubric[grade.id].share) / 100, 0));
  const points = total(earnedPoints);
  return {
    points,
    pointsIfResolved: total(({ pointsIfResolved }) => pointsIfResolved),
    outOf: total(({ outOf }) => outOf),
    coursePercent: withoutFloatNoise((points * rubric.courseShare) / 100),
  };
}
