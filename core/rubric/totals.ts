import type { Grade, RubricGrade } from '../grade/grade.ts';
import { withoutFloatNoise } from '../grade/rounding.ts';
import type { Rubric } from './rubric-schema.ts';

/** Points that are only estimated from measurements count once an instructor has confirmed them, which ends their review. */
function earnedPoints({ basis, points, criteria }: RubricGrade): number {
  if (basis !== 'measurements') return points;
  const confirmed = criteria.filter(({ needsReview }) => !needsReview);
  return confirmed.reduce((sum, criterion) => sum + criterion.points, 0);
}

/** The total of these rubrics, each at its share of the assignment. */
export function totalsOf(rubrics: RubricGrade[], rubric: Rubric): Pick<Grade, 'total' | 'ec4'> {
  const sum = (pointsOf: (grade: RubricGrade) => number): number =>
    withoutFloatNoise(rubrics.reduce((all, grade) => all + (pointsOf(grade) * rubric[grade.id].share) / 100, 0));
  const total = {
    points: sum(earnedPoints),
    pointsIfResolved: sum(({ pointsIfResolved }) => pointsIfResolved),
    outOf: sum(({ outOf }) => outOf),
  };
  const coursePercent = withoutFloatNoise((total.points * rubric.courseShare) / 100);
  return rubric.name === 'ec4' ? { total, ec4: { ...total, coursePercent } } : { total };
}
