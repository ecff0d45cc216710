import { z } from 'zod';
import type { OutgoingGrade } from '../../../grades/outbox/payload.ts';
import { plainWords } from '../../common/plain-words.ts';
import { remoteIdSchema, scaled } from '../../common/remote.ts';

export const canvasRubricSchema = z.array(
  z.object({
    id: remoteIdSchema,
    description: z.string().nullish(),
    points: z.number().nullish(),
    ignore_for_scoring: z.boolean().nullish(),
  }),
);
type Rubric = z.infer<typeof canvasRubricSchema>;

const markSchema = z.object({
  points: z.number().nullish(),
  comments: z.string().nullish(),
  rating_id: remoteIdSchema.or(z.literal('')).nullish(),
});
type Mark = z.infer<typeof markSchema>;

/** The marks in a student's rubric, by the id of their row. */
export const assessmentSchema = z.record(z.string(), markSchema);
type Assessment = z.infer<typeof assessmentSchema>;

/** Our mark for a row that is named after one of our criteria. Null for any other row. */
function markFor({ description, points }: Rubric[number], grade: OutgoingGrade): Mark | null {
  const name = plainWords(description ?? '');
  const criteria = grade.rubrics.flatMap((each) => each.criteria);
  const [ours, rival] = criteria.filter((each) => [each.id, each.title].map(plainWords).includes(name));
  if (!ours || rival || !points || ours.outOf === 0) return null;
  return { points: scaled(ours, points), comments: ours.descriptor };
}

const isSameMark = (first: Mark, second: Mark): boolean =>
  (first.points ?? null) === (second.points ?? null) &&
  (first.comments ?? '').trim() === (second.comments ?? '').trim();

/**
 * The whole assessment to send, or null if we have no row to fill. Canvas erases every row that a write leaves out, so
 * the marks that it has are sent back. We fill a row only while it is blank or still has a mark from an `earlier` grade.
 */
export function mergedAssessment(
  rubric: Rubric,
  stored: Assessment,
  grade: OutgoingGrade,
  earlier: OutgoingGrade[],
): Assessment | null {
  const ours = rubric.flatMap((row) => {
    const mark = markFor(row, grade);
    const replaceable = [{}, ...earlier.map((each) => markFor(row, each) ?? {})];
    const isFree = replaceable.some((each) => isSameMark(each, stored[row.id] ?? {}));
    return mark && isFree ? [[row.id, mark] as const] : [];
  });
  return ours.length > 0 ? { ...stored, ...Object.fromEntries(ours) } : null;
}

/** The score that Canvas works out from an assessment. */
export const sumOf = (rubric: Rubric, assessment: Assessment): number =>
  rubric.filter((row) => !row.ignore_for_scoring).reduce((sum, { id }) => sum + (assessment[id]?.points ?? 0), 0);
