import { z } from 'zod';
import { isAboutReport } from '../../../core/course/withhold.ts';
import { taskIdSchema } from '../../../core/evidence/evidence.ts';
import { findingRefSchema } from '../../../core/grade/dismissal.ts';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { overrideSchema } from '../../../core/grade/override.ts';
import { selectionSchema } from '../../grades/batches/contract.ts';
import { route } from '../../http/route.ts';
import {
  assignmentParams,
  integerSchema,
  langQuerySchema,
  numeralSchema,
  personSchema,
  reasonSchema,
  submissionParams,
} from '../../http/schemas.ts';
import { receiptSchema, submissionViewSchema, viewQuerySchema } from '../contract.ts';

export const overrideLevel = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/overrides',
  access: 'staff',
  summary: 'Set a level by hand, or take that back',
  description:
    'Scores the stored evidence again, and applies to every later regrade. One of `profiling` is about one report, and gets 409 `no-report` if there is none.',
  params: submissionParams,
  query: viewQuerySchema,
  body: overrideSchema,
  response: submissionViewSchema,
});

const decisionsSchema = z.object({
  overrides: z.array(overrideSchema).describe('Those in force, oldest first.'),
  dismissals: z.array(
    z.object({
      id: z.number(),
      findings: z.array(findingRefSchema),
      message: z.string().describe('What the first of the findings said.'),
      reason: z.string(),
      by: personSchema,
      at: z.iso.datetime(),
    }),
  ),
});
export type Decisions = z.infer<typeof decisionsSchema>;

export const getDecisions = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/decisions',
  access: 'staff',
  summary: 'The overrides and dismissals that the grade is scored with',
  params: submissionParams,
  query: viewQuerySchema,
  response: decisionsSchema,
});

export const dismissFindings = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/dismissals',
  access: 'staff',
  summary: 'Dismiss findings, and score the grade without them',
  description: 'It also applies to a later rescore or regrade that has the same finding in the same place.',
  params: submissionParams,
  query: viewQuerySchema,
  body: z.strictObject({
    findings: z
      .array(findingRefSchema)
      .min(1)
      .max(500)
      .refine((refs) => new Set(refs.map(isAboutReport)).size <= 1, 'must be all of the code or all of the report')
      .describe("Items of the grade's `findings`."),
    reason: reasonSchema,
  }),
  response: submissionViewSchema,
});

export const restoreFindings = route({
  method: 'DELETE',
  path: '/api/v1/submissions/:id/dismissals/:dismissal',
  access: 'staff',
  summary: 'Take a dismissal back',
  params: submissionParams.extend({ dismissal: numeralSchema }),
  query: viewQuerySchema,
  response: submissionViewSchema,
});

const recognitionSchema = z.object({
  kernels: z.array(z.object({ name: z.string(), files: z.array(z.string()), parameters: z.array(z.string()) })),
  hints: z
    .object({
      run: z.array(z.string()),
      tasks: z.partialRecord(
        taskIdSchema,
        z.object({ kernel: z.string().optional(), arguments: z.record(z.string(), z.string()) }),
      ),
    })
    .describe("The last correction, or else the repository's warpgrade.yml, in the form that a regrade takes."),
});
export type Recognition = z.infer<typeof recognitionSchema>;

export const getRecognition = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/recognition',
  access: 'staff',
  summary: "The source's kernels and the hints in use, from which to write a correction",
  params: submissionParams,
  response: recognitionSchema,
});

// The schema is strict, because a mistyped key would otherwise regrade with no correction.
export const regradeBodySchema = z
  .strictObject({
    hints: z
      .union([z.string(), z.record(z.string(), z.unknown())], 'must be the text of a warpgrade.yml, an object or null')
      .nullish()
      .describe("Replaces the repository's warpgrade.yml, as text or an object. Absent keeps the last; null clears it.")
      .meta({ examples: [{ tasks: { 'my-task': { kernel: 'calcula', arguments: { A: 'input', C: 'output' } } } }] }),
  })
  .nullish();

export const regrade = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/regrade',
  access: 'staff',
  summary: 'Grade the same commit again',
  description:
    'Adds a run on the kept source. While a run is under way, it adds nothing. A grade from a GPU is redone on a GPU.',
  params: submissionParams,
  query: langQuerySchema,
  body: regradeBodySchema,
  status: 202,
  response: receiptSchema,
});

const rubricField = rubricIdSchema.optional().describe('Default: both.');

export const acceptGrade = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/accept',
  access: 'staff',
  summary: 'Accept a grade that is provisional or needs review',
  description: 'Records who accepted it and when. The grade of a later run or report has to be accepted afresh.',
  params: submissionParams,
  query: viewQuerySchema,
  body: z
    .strictObject({
      rubric: rubricField,
      gradeId: integerSchema
        .optional()
        .describe('The grade that you saw. If another has replaced it: 409 `grade-changed`.'),
    })
    .nullish(),
  response: submissionViewSchema,
});

export const takeBackAcceptance = route({
  method: 'DELETE',
  path: '/api/v1/submissions/:id/accept',
  access: 'staff',
  summary: 'Take an acceptance back, so that the grade waits for review again',
  params: submissionParams,
  query: viewQuerySchema.extend({ rubric: rubricField }),
  response: submissionViewSchema,
});

export const rerunOnGpu = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/rerun-on-gpu',
  access: 'staff',
  summary: 'Have a provisional grade redone on a GPU',
  description: 'The request waits until there is a GPU worker. The provisional grade stands meanwhile.',
  params: submissionParams,
  query: langQuerySchema,
  response: submissionViewSchema,
});

const skipReasonSchema = z.enum([
  'not-graded',
  'already-final',
  'not-provisional',
  'grade-changed',
  'files-removed',
  'unmarked',
]);
export type SkipReason = z.infer<typeof skipReasonSchema>;
export type DecisionResult = 'done' | SkipReason;

const outcomeSchema = z.object({
  applied: z.array(z.uuid()),
  skipped: z.array(z.object({ id: z.uuid(), reason: skipReasonSchema })),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const acceptGrades = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/accept',
  access: 'instructor',
  summary: 'Accept grades that are provisional or need review',
  description:
    'With no list, it leaves out reports that could not be read and estimates that a report is yet to replace.',
  params: assignmentParams,
  body: selectionSchema.extend({ rubric: rubricField }),
  response: outcomeSchema,
});

export const rerunManyOnGpu = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/rerun-on-gpu',
  access: 'instructor',
  summary: 'Have provisional grades redone on a GPU',
  params: assignmentParams,
  body: selectionSchema,
  response: outcomeSchema,
});
