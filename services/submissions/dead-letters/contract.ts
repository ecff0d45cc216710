import { z } from 'zod';
import { route } from '../../http/route.ts';
import { courseParams, langQuerySchema, numeralSchema, personSchema } from '../../http/schemas.ts';

const letterKindSchema = z.enum(['run', 'reading', 'study', 'batch']);

export const deadLettersSchema = z.object({
  total: z.number(),
  letters: z
    .array(
      z.object({
        kind: letterKindSchema,
        id: z.number().describe('The `:letter` of a path.'),
        step: z.enum(['checkout', 'build', 'examine', 'reading', 'study', 'regrade', 'rescore', 'similarity']),
        assignment: z.string(),
        submission: z.uuid().nullable(),
        student: personSchema.nullable(),
        cause: z.string(),
        failedAt: z.iso.datetime(),
      }),
    )
    .describe('The oldest 500.'),
});

export type DeadLetters = z.infer<typeof deadLettersSchema>;

const retriedSchema = z.object({ retried: z.number() });

export const listDeadLetters = route({
  method: 'GET',
  path: '/api/v1/courses/:course/dead-letters',
  access: 'instructor',
  summary: "Work that failed through no fault of a student's",
  params: courseParams,
  query: langQuerySchema,
  response: deadLettersSchema,
});

export const retryDeadLetters = route({
  method: 'POST',
  path: '/api/v1/courses/:course/dead-letters/retry',
  access: 'instructor',
  summary: "Try all of the course's dead letters again",
  params: courseParams,
  status: 202,
  response: retriedSchema,
});

export const retryDeadLetter = route({
  method: 'POST',
  path: '/api/v1/courses/:course/dead-letters/:kind/:letter/retry',
  access: 'instructor',
  summary: 'Try one dead letter again',
  params: courseParams.extend({ kind: letterKindSchema, letter: numeralSchema }),
  status: 202,
  response: retriedSchema,
});
