import { z } from 'zod';
import type { OutgoingGrade } from '../../../grades/outbox/payload.ts';
import { plainWords } from '../../common/plain-words.ts';
import { remoteIdSchema, scaled } from '../../common/remote.ts';

export const canvasRubricSchema = z.array(
  z.object({ id: remoteIdSchema, description: z.string().nullish(), points: z.number().nullish() }),
);

/** Fills each row of a Canvas rubric that is named after one of our criteria. Null if no row is. */
export function rubricAssessment(
  rubric: z.infer<typeof canvasRubricSchema>,
  grade: OutgoingGrade,
): Record<string, { points: number; comments: string }> | null {
  const criteria = grade.rubrics.flatMap((each) => each.criteria);
  const rows = rubric.flatMap(({ id, description, points }) => {
    const name = plainWords(description ?? '');
    const [ours, rival] = criteria.filter((each) => [each.id, each.title].map(plainWords).includes(name));
    if (!ours || rival || !points || ours.outOf === 0) return [];
    return [[id, { points: scaled(ours, points), comments: ours.descriptor }] as const];
  });
  return rows.length > 0 ? Object.fromEntries(rows) : null;
}
