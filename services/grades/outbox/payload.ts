import { z } from 'zod';

/** What a gradebook column holds: one rubric, or the two combined. */
export const columnSchema = z.enum(['code', 'profiling', 'ec4']);

export type Column = z.infer<typeof columnSchema>;

export const outgoingGradeSchema = z.object({
  kind: z.literal('grade'),
  column: columnSchema,
  /** After any penalty. */
  points: z.number(),
  outOf: z.number(),
  submission: z.string(),
  receivedAt: z.string(),
  rubrics: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      points: z.number(),
      penaltyPercent: z.number(),
      criteria: z.array(
        z.object({
          id: z.string(),
          title: z.string(),
          level: z.number().nullable(),
          descriptor: z.string(),
          points: z.number(),
          outOf: z.number(),
        }),
      ),
    }),
  ),
});

export type OutgoingGrade = z.infer<typeof outgoingGradeSchema>;

export const commitStatusSchema = z.object({
  kind: z.literal('status'),
  state: z.enum(['pending', 'graded', 'failed', 'declined', 'superseded']),
  /** As the forge names it: owner and name. */
  repository: z.string(),
  commit: z.string(),
  submission: z.string().nullable(),
});

export type CommitStatus = z.infer<typeof commitStatusSchema>;

/** What one row of the outbox carries. */
export const outboxPayloadSchema = z.discriminatedUnion('kind', [outgoingGradeSchema, commitStatusSchema]);

export type OutboxPayload = z.infer<typeof outboxPayloadSchema>;
