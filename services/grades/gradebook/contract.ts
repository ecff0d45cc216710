import { z } from 'zod';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { reviewReasonSchema, standingSchema, standingStateSchema } from '../../../core/grade/standing-schema.ts';
import { csvFormSchema, csvPreviewSchema, headerSchema } from '../../csv/schemas.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, langQuerySchema, personSchema } from '../../http/schemas.ts';
import { columnSchema } from '../outbox/payload.ts';

export const totalSchema = z.object({
  points: z.number(),
  outOf: z.number().describe("The sum of the rubrics' shares, or 100 with the mark for the rest."),
  coursePercent: z.number(),
  released: z.boolean().describe('Every rubric with a share is.'),
});
const gradebookRowSchema = z.object({
  student: personSchema,
  section: z.string().nullable(),
  team: z.string().nullable(),
  code: standingSchema,
  profiling: standingSchema,
  other: z.number().nullable().describe('The mark for the rest of the competence, out of 100.'),
  total: totalSchema.nullable().describe('Null until a rubric has points.'),
  ec4: totalSchema.nullable().optional().describe('`total` again, for the pack `ec4`.'),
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
  notFetched: z.number().describe('Those of `states.failed` who have to correct their repository or its URL.'),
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

const missingSchema = z
  .enum(['omit', 'zero'])
  .default('omit')
  .describe('With `zero`, work that was not handed in gets 0, unless the student still has time for it.');
export type Missing = z.infer<typeof missingSchema>;

const ownQuerySchema = langQuerySchema.extend({ missing: missingSchema });

export const exportGrades = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/grades.csv',
  access: 'staff',
  summary: 'Every student, with the state of their grade',
  params: assignmentParams,
  query: ownQuerySchema.extend({
    for: z
      .enum(['programs', 'excel'])
      .default('programs')
      .describe('`excel` has the columns of grades.xlsx, with the separator and the decimal mark of `lang`.'),
  }),
  response: { file: 'text/csv' },
});

export const exportWorkbook = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/grades.xlsx',
  access: 'staff',
  summary: 'Every student, with their grades and total, as a workbook for people',
  params: assignmentParams,
  query: ownQuerySchema,
  response: { file: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' },
});

const lmsQuerySchema = z.object({
  column: columnSchema.default('total').describe('One a file, since an empty cell can erase a grade.'),
  missing: missingSchema,
});
export type LmsQuery = z.infer<typeof lmsQuerySchema>;

const leftOutReasonSchema = z.enum([...standingStateSchema.exclude(['released']).options, 'not-due']);
export type LeftOutReason = z.infer<typeof leftOutReasonSchema>;

const exportPreviewSchema = z.object({
  exported: z.number().describe('How many students the file has.'),
  zeros: z.array(personSchema).describe('Those of them who get 0 for work that they did not hand in.'),
  leftOut: z.array(
    z.object({
      student: personSchema,
      reasons: z.array(z.object({ rubric: rubricIdSchema, reason: leftOutReasonSchema })),
    }),
  ),
  lackOtherMark: z
    .array(personSchema)
    .describe('They lack the mark for the rest that others have, so the total is refused.'),
});
export type ExportPreview = z.infer<typeof exportPreviewSchema>;

export const previewExport = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/export-preview',
  access: 'instructor',
  summary: 'Who the Moodle and Canvas files leave out, and why',
  params: assignmentParams,
  query: lmsQuerySchema,
  response: exportPreviewSchema,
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

const marksFormSchema = csvFormSchema.extend({
  markColumn: headerSchema.describe('The header of the column with the marks.'),
  outOf: z.coerce.number().positive().max(1000).optional().describe("The marks' scale. Default: the file's, or 100."),
});
export type MarksForm = z.infer<typeof marksFormSchema>;

const marksImportSchema = csvPreviewSchema.extend({
  rows: z.array(
    z.object({ line: z.number(), student: personSchema, before: z.number().nullable(), after: z.number() }),
  ),
  scaleInFile: z.number().nullable().describe('The scale that the file itself gives for its marks.'),
});
export type MarksImport = z.infer<typeof marksImportSchema>;

/** Send the form once to preview it, and again with `apply` to import it. */
export const importOtherMarks = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/other-marks',
  access: 'instructor',
  summary: 'Preview or import the marks for the rest of the competence from a CSV file or a workbook',
  params: assignmentParams,
  query: langQuerySchema,
  form: 'only',
  body: marksFormSchema,
  response: marksImportSchema,
});
