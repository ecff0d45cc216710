import { z } from 'zod';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { reviewReasonSchema, standingSchema, standingStateSchema } from '../../../core/grade/standing-schema.ts';
import { csvFormSchema, csvPreviewSchema } from '../../csv/schemas.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, langQuerySchema, personSchema } from '../../http/schemas.ts';

export const totalSchema = z.object({
  points: z.number(),
  outOf: z.number().describe('70, or 100 with the mark for the rest.'),
  coursePercent: z.number(),
  released: z.boolean().describe('Both rubrics are.'),
});
const gradebookRowSchema = z.object({
  student: personSchema,
  section: z.string().nullable(),
  team: z.string().nullable(),
  code: standingSchema,
  profiling: standingSchema,
  other: z.number().nullable().describe('The mark for the rest of the competence, out of 100.'),
  ec4: totalSchema.nullable().describe('Null until a rubric has points.'),
});
export type GradebookRow = z.infer<typeof gradebookRowSchema>;

/** The rows are ordered by login. Sorting and filtering are left to the client. */
export const getGradebook = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/gradebook',
  access: 'staff',
  summary: 'Every student, with the grade that counts in each rubric',
  params: assignmentParams,
  response: z.object({ rows: z.array(gradebookRowSchema) }),
});

const distributionSchema = z.object({
  count: z.number(),
  mean: z.number().nullable(),
  median: z.number().nullable(),
  bins: z.array(z.number()).describe('Students in each tenth of 100 points; the last includes 100.'),
  states: z.record(standingStateSchema, z.number()),
});
export type Distribution = z.infer<typeof distributionSchema>;

const overviewSchema = z.object({
  students: z.number(),
  submissions: z.number(),
  toReview: z.number().describe('The length of the review queue.'),
  code: distributionSchema,
  profiling: distributionSchema,
  findings: z
    .array(
      z.object({ code: z.string(), students: z.number(), submission: z.uuid(), example: z.string(), hint: z.string() }),
    )
    .describe(
      'The commonest in the attempts that count, each with the wording and the id of one submission that has it.',
    ),
});
export type Overview = z.infer<typeof overviewSchema>;

export const getOverview = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/overview',
  access: 'staff',
  summary: 'Score distributions and the commonest findings',
  params: assignmentParams,
  query: langQuerySchema,
  response: overviewSchema,
});

const reviewItemSchema = z.object({
  submission: z.uuid(),
  report: z.number().nullable().describe("For the submission's routes, as `?report=`. Null: leave it out."),
  rubric: rubricIdSchema,
  reason: z.enum([...reviewReasonSchema.options, 'regrade-request']),
  students: z.array(personSchema),
  points: z.number().nullable().describe('What counts just now.'),
  request: z.number().nullable().describe('The id of the regrade request.'),
});
export type ReviewItem = z.infer<typeof reviewItemSchema>;

/** An item leaves the queue when it is accepted, overridden, regraded or answered. */
export const getReviewQueue = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/review-queue',
  access: 'staff',
  summary: 'What needs a person',
  params: assignmentParams,
  response: z.array(reviewItemSchema),
});

export const exportGrades = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/grades.csv',
  access: 'staff',
  summary: 'Every student, with the state of their grade',
  params: assignmentParams,
  response: { file: 'text/csv' },
});

const lmsQuerySchema = z.object({
  column: z
    .enum(['code', 'profiling', 'ec4'])
    .default('ec4')
    .describe('One a file, since an empty cell can erase a grade.'),
});

export const exportToMoodle = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/moodle.csv',
  access: 'instructor',
  summary: "Released grades, for Moodle's gradebook import",
  params: assignmentParams,
  query: lmsQuerySchema,
  response: { file: 'text/csv' },
});

export const exportToCanvas = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/canvas.csv',
  access: 'instructor',
  summary: "Released grades, for Canvas's gradebook import",
  params: assignmentParams,
  query: lmsQuerySchema,
  response: { file: 'text/csv' },
});

const marksImportSchema = csvPreviewSchema.extend({
  rows: z.array(
    z.object({ line: z.number(), student: personSchema, before: z.number().nullable(), after: z.number() }),
  ),
});
export type MarksImport = z.infer<typeof marksImportSchema>;

/** Send the form once to preview it, and again with `apply` to import it. */
export const importOtherMarks = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/other-marks',
  access: 'instructor',
  summary: 'Preview or import the marks for the rest of the competence from CSV',
  params: assignmentParams,
  query: langQuerySchema,
  form: 'only',
  body: csvFormSchema.extend({
    markColumn: z.string().max(200).optional().describe('The header of the column with the marks.'),
    outOf: z.coerce.number().positive().max(1000).default(100).describe("The scale of the file's marks."),
  }),
  response: marksImportSchema,
});
