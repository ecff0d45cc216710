import { z } from 'zod';
import type { Standing } from '../grade/standing-schema.ts';
import type { RubricRules } from './rules.ts';

/** What a student is warned of before another attempt at a rubric. */
export const handInCostSchema = z.object({
  daysLate: z.number(),
  penaltyPercent: z.number(),
  isLast: z.boolean().describe('No attempt would be left after it.'),
  replaces: z.boolean().describe('It would count in place of an earlier attempt, even with fewer points.'),
  pointsNow: z.number().nullable().describe('Of the attempt that counts. Null if there is none, or it is withheld.'),
});
export type HandInCost = z.infer<typeof handInCostSchema>;

interface Progress {
  standing: Standing;
  lateNow: Pick<HandInCost, 'daysLate' | 'penaltyPercent'>;
  attemptsAllowed: number | null;
  attempts: { status: string }[];
}

export function handInCost({ standing, lateNow, attemptsAllowed, attempts }: Progress, rules: RubricRules): HandInCost {
  const { counted, attemptsUsed } = standing;
  const isChosen = counted?.by === 'student' || counted?.by === 'staff';
  const hasEarlier = attempts.some(({ status }) => status === 'graded' || status === 'pending');
  return {
    ...lateNow,
    isLast: attemptsAllowed === attemptsUsed + 1,
    replaces: hasEarlier && rules.counts !== 'best' && !isChosen,
    pointsNow: counted?.points ?? null,
  };
}
