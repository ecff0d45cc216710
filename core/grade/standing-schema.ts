import { z } from 'zod';

export const standingStateSchema = z.enum([
  'missing',
  'pending',
  'failed',
  'awaiting-report',
  'needs-review',
  'held',
  'released',
]);
export type StandingState = z.infer<typeof standingStateSchema>;

export const reviewReasonSchema = z.enum([
  'provisional',
  'needs-review',
  'could-be-best',
  'other-code',
  'unreadable-report',
  'grader-fault',
]);
export type ReviewReason = z.infer<typeof reviewReasonSchema>;

const attemptRefSchema = z.object({
  submission: z.string(),
  report: z.number().describe("0 for the code and for the repository's report; uploads count from 1."),
});
export type AttemptRef = z.infer<typeof attemptRefSchema>;

const countedSchema = attemptRefSchema.extend({
  gradeId: z.number(),
  receivedAt: z.string(),
  basis: z.enum(['code', 'report', 'measurements', 'overdue']),
  earned: z.number().describe('Out of 100, before any penalty.'),
  daysLate: z.number(),
  penaltyPercent: z.number(),
  points: z.number().describe('Out of 100, after the penalty.'),
  provisional: z.boolean(),
  needsReview: z.boolean(),
  accepted: z.boolean(),
  by: z.enum(['last', 'best', 'student', 'staff']).describe('What made this the attempt that counts.'),
});
export type Counted = z.infer<typeof countedSchema>;

/** Whether points are only an estimate from measurements that no instructor has accepted or fully overridden. */
export const isUnconfirmedEstimate = ({ basis, needsReview, accepted }: Counted): boolean =>
  basis === 'measurements' && needsReview && !accepted;

/** What a rubric adds to the total, out of 100. */
export const pointsInTotal = ({ counted }: Pick<Standing, 'counted'>): number =>
  counted === null || isUnconfirmedEstimate(counted) ? 0 : counted.points;

/**
 * A student's standing in one rubric: the attempt that counts, its points and its state. The API uses this word too.
 * Only a `released` standing may be sent to an LMS.
 */
export const standingSchema = z.object({
  state: standingStateSchema,
  counted: countedSchema.nullable(),
  attemptsUsed: z.number(),
  pending: z.boolean().describe('Another attempt is being graded.'),
  review: attemptRefSchema.extend({ reason: reviewReasonSchema }).nullable().describe('What a person has to look at.'),
});
export type Standing = z.infer<typeof standingSchema>;

export const nothingHandedIn: Standing = {
  state: 'missing',
  counted: null,
  attemptsUsed: 0,
  pending: false,
  review: null,
};
