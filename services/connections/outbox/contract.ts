import { z } from 'zod';
import { csvFormSchema } from '../../csv/schemas.ts';
import { columnSchema } from '../../grades/outbox/payload.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, doneSchema, integerSchema, langQuerySchema, personSchema } from '../../http/schemas.ts';
import { connectionKindSchema, faultSchema, worksheetOutcomeSchema } from '../common/kinds.ts';

const syncRowSchema = z.object({
  id: z.number(),
  student: personSchema,
  connection: z.number(),
  kind: connectionKindSchema,
  remoteName: z.string().nullable(),
  grade: z.object({ column: columnSchema, points: z.number(), outOf: z.number() }).nullable(),
  commit: z.string().nullable().describe('For a commit status.'),
  state: z.enum(['pending', 'sent', 'failed', 'withdrawn']).describe('`withdrawn`: the grade is no longer released.'),
  tries: z.number(),
  fault: faultSchema.nullable(),
  at: z.iso.datetime().nullable().describe('When it was sent, or will next be tried.'),
});
export type SyncRow = z.infer<typeof syncRowSchema>;

export const getSync = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/sync',
  access: 'staff',
  summary: 'Where each released grade has got to, and each commit status that has not arrived',
  params: assignmentParams,
  response: z.array(syncRowSchema),
});

export const retrySync = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/sync/retry',
  access: 'instructor',
  summary: 'Send now',
  params: assignmentParams,
  body: z.strictObject({
    rows: z
      .array(integerSchema)
      .max(5000)
      .optional()
      .describe(
        "These, even if sent before. Default: all that have not arrived, except where the LMS's grade was kept.",
      ),
  }),
  response: z.object({ queued: z.number() }),
});

export const settleChangedGrades = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/sync/changed',
  access: 'instructor',
  summary: 'Replace or keep grades that someone changed in the LMS',
  description: 'For rows whose fault is `changed-there`. If any row is no longer as it was seen, nothing is done.',
  params: assignmentParams,
  body: z.strictObject({
    choice: z.enum(['replace', 'keep']),
    rows: z
      .array(z.strictObject({ id: integerSchema, found: z.number().nullable().describe('`fault.found.points`.') }))
      .max(5000),
  }),
  response: doneSchema,
});
export type Settlement = z.output<typeof settleChangedGrades.body>;

const worksheetSchema = z.object({
  csv: z.string().describe('The file to upload to Moodle. It has only the rows that were filled.'),
  rows: z.array(
    z.object({
      row: z.number(),
      name: z.string(),
      outcome: worksheetOutcomeSchema,
      grade: z.number().nullable(),
      replaces: z.string().nullable().describe('A different grade that the row had, as Moodle wrote it.'),
    }),
  ),
});
export type Worksheet = z.infer<typeof worksheetSchema>;

export const fillMoodleWorksheet = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/moodle-worksheet',
  worksWhile: 'archived',
  access: 'instructor',
  summary: "Fill released grades into Moodle's offline grading worksheet",
  params: assignmentParams,
  query: langQuerySchema,
  form: 'only',
  body: csvFormSchema.pick({ file: true, encoding: true }).extend({ column: columnSchema.default('total') }),
  response: worksheetSchema,
});
