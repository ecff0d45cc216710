import { z } from 'zod';

/** What a gradebook column holds: one rubric, or the total. `ec4` is that pack's name for `total`. */
export const columnSchema = z.enum(['code', 'profiling', 'total', 'ec4']);
export type Column = z.infer<typeof columnSchema>;

export const isTotal = (column: Column): column is 'total' | 'ec4' => column !== 'code' && column !== 'profiling';

const outgoingGradeSchema = z.object({
  kind: z.literal('grade'),
  column: columnSchema,
  /** The points after any late penalty. */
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

const commitStatusSchema = z.object({
  kind: z.literal('status'),
  state: z.enum(['pending', 'graded', 'failed', 'declined', 'superseded']),
  /** The repository as the forge names it: `owner/name`. */
  repository: z.string(),
  commit: z.string(),
  submission: z.string().nullable(),
});

export type CommitStatus = z.infer<typeof commitStatusSchema>;

/** The `body` of an outbox message. */
export const outboxPayloadSchema = z.discriminatedUnion('kind', [outgoingGradeSchema, commitStatusSchema]);

export type OutboxPayload = z.infer<typeof outboxPayloadSchema>;
