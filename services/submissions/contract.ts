import { z } from 'zod';
import { handInCostSchema } from '../../core/course/hand-in-cost.ts';
import { studySchema } from '../../core/evidence/study.ts';
import { gradeSchema, rubricIdSchema } from '../../core/grade/grade.ts';
import { type Route, route } from '../http/route.ts';
import {
  flagSchema,
  langQuerySchema,
  nameSchema,
  numeralSchema,
  personSchema,
  submissionParams,
} from '../http/schemas.ts';
import { runStatusSchema } from '../queue/contract.ts';

export const submissionBodySchema = z.object({
  course: numeralSchema
    .optional()
    .describe("The course's id. It is needed only where courses share the assignment's name."),
  assignment: nameSchema.meta({ examples: ['ec4'] }),
  student: nameSchema.describe('Any id; an open course enrols a new one. A student can give only their own login.'),
  repoUrl: z
    .string()
    .max(2000)
    .meta({ examples: ['https://git.example.edu/ana/ec4.git'] }),
  ref: z
    .string()
    .trim()
    .max(255)
    .nullish()
    .describe("A branch, tag or commit. Default: the repository's default branch."),
  reportOnly: flagSchema.optional().describe('It hands in the report: no attempt at the code, and never late for it.'),
});

export const receiptSchema = z.object({
  id: z.uuid(),
  statusUrl: z.string().describe('Lets whoever holds it poll this submission, with no account.'),
});
export type Receipt = z.infer<typeof receiptSchema>;

const latenessSchema = z.object({ daysLate: z.number(), penaltyPercent: z.number() });
const acceptanceSchema = z.object({ by: z.string(), at: z.iso.datetime() }).nullable();

export const submissionViewSchema = z.object({
  id: z.uuid(),
  status: runStatusSchema,
  commit: z.string().nullable().describe('Null until pinned, moments after acceptance. For an upload, a SHA-256.'),
  branch: z.string().nullable().describe('The branch that `commit` was taken from. Null for a tag or a commit.'),
  queuePosition: z.number().int().nullable().describe('1 is next. Null unless queued.'),
  estimatedWaitSeconds: z
    .number()
    .nullable()
    .describe('Until it is graded. Null unless queued, or with nothing to go by.'),
  assignment: z.object({
    slug: z.string(),
    title: z.string(),
    course: z.number(),
    timeZone: z.string(),
    hasReport: z.boolean(),
  }),
  authors: z.array(personSchema).describe('Whoever handed it in, then their team.'),
  repoUrl: z.string().describe('Empty for an upload.'),
  uploadName: z.string().nullable().describe('The name of the file that was handed in instead of a repository.'),
  ref: z.string().nullable(),
  receivedAt: z.iso.datetime(),
  reportOnly: z.boolean(),
  late: latenessSchema.describe("Of the code. `grade` is before any late penalty; a student's standing is after it."),
  run: z.number().int().describe('1, plus one for each regrade.'),
  hints: z.string().nullable().describe("The instructor's correction that this run uses in place of warpgrade.yml."),
  stage: z.string().nullable().describe("While running: a stage of the grader's, or `report`."),
  reports: z
    .array(
      z.object({
        number: z.number().describe("0 is the repository's; uploads count from 1."),
        name: z.string(),
        receivedAt: z.iso.datetime(),
        late: latenessSchema,
        pages: z.number().describe('How many page images there are.'),
      }),
    )
    .describe('Its PDFs, oldest first.'),
  grade: gradeSchema.nullable().describe('The earlier grade stands until a regrade has replaced it.'),
  gradeId: z.number().nullable(),
  gradedReport: z.number().nullable().describe('The number of the report that `grade` is about.'),
  withheld: z.array(rubricIdSchema).describe('Rubrics left out of `grade`, because this student may not see them yet.'),
  acceptance: acceptanceSchema.describe(
    'Who accepted all of this grade that is provisional or needs review, and when.',
  ),
  acceptances: z.object({ code: acceptanceSchema, profiling: acceptanceSchema }),
  awaitsGpu: z.boolean().describe('It will be graded again when a GPU worker is there to take it.'),
  study: studySchema
    .nullable()
    .describe('Measurements that count for nothing. They follow the grade when the GPU is idle.'),
  studyStatus: z.enum(['none', 'queued', 'done', 'failed', 'withheld']),
  error: z.string().nullable().describe('Why the run failed.'),
  errorCode: z.string().nullable(),
  notices: z.array(z.string()).describe('Sentences for the caller about the state of the grade and of the source.'),
});
export type SubmissionView = z.infer<typeof submissionViewSchema>;

export const viewQuerySchema = langQuerySchema.extend({
  report: numeralSchema.optional().describe('The number of a report. Default: the newest that has a grade.'),
});

const sourceSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      bytes: z.number(),
      text: z.string().nullable().describe('Null if binary or too large.'),
    }),
  ),
});
export type Source = z.infer<typeof sourceSchema>;

/** The body is JSON, or a form with the PDF as `report`. A form may have the work as `file` instead of `repoUrl`. */
export const submit = route({
  method: 'POST',
  path: '/api/v1/submissions',
  access: 'account',
  summary: 'Submit a repository or a file, and optionally a report',
  description:
    'Repeating an Idempotency-Key returns the first receipt. With too many waiting, it answers 429 `too-many-waiting` or 503 `queue-full`, and takes nothing.',
  mayBeBusy: true,
  query: langQuerySchema,
  form: 'or-json',
  body: submissionBodySchema.extend({
    repoUrl: submissionBodySchema.shape.repoUrl.optional(),
    file: z.file().optional().describe('A zip, a tarball, a `.cu` file or a notebook, instead of `repoUrl`.'),
    report: z.file().optional(),
  }),
  status: 202,
  response: receiptSchema,
});

/** Answers with ETag, and Retry-After while there is more to come. */
export const getSubmission = route({
  method: 'GET',
  path: '/api/v1/submissions/:id',
  access: 'member',
  summary: 'Poll a submission',
  description: 'Send If-None-Match to get 304. Retry-After says when to ask again, and is absent once all is done.',
  params: submissionParams,
  query: viewQuerySchema,
  response: submissionViewSchema,
});

export const uploadReport = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/report',
  access: 'member',
  summary: 'Hand in a report for a submission',
  description: 'It is read and scored against the stored evidence, with no GPU, and is no attempt at the code.',
  params: submissionParams,
  query: langQuerySchema,
  form: 'only',
  body: z.object({ report: z.file() }),
  status: 202,
  response: submissionViewSchema,
});

export const getReportCost = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/report-cost',
  access: 'member',
  summary: 'Whether a report handed in now would be late, be the last, or replace another',
  params: submissionParams,
  response: handInCostSchema,
});

export const revokeStatusUrl = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/revoke-status-url',
  worksWhile: 'archived',
  access: 'member',
  summary: "Revoke a submission's status URL, and get a new one",
  params: submissionParams,
  response: receiptSchema,
});

export const getReportFile = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/reports/:report/file.pdf',
  access: 'member',
  summary: 'Download a report as it was handed in',
  params: submissionParams.extend({ report: numeralSchema }),
  response: { file: 'application/pdf' },
});

export const getUpload = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/upload',
  access: 'member',
  summary: 'Download an uploaded file that could not be opened',
  params: submissionParams,
  response: { file: 'application/octet-stream' },
});

/** Pages count from 1. */
export const getReportPage = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/reports/:report/pages/:page',
  access: 'member',
  summary: 'A page of a report, as an image',
  params: submissionParams.extend({ report: numeralSchema, page: numeralSchema }),
  response: { file: 'image/png' },
});

export const getProfile = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/profile.ncu-rep',
  access: 'member',
  summary: 'Download the full profile, for Nsight Compute',
  params: submissionParams,
  response: { file: 'application/octet-stream' },
});

export const getSource = route({
  method: 'GET',
  path: '/api/v1/submissions/:id/source',
  access: 'member',
  summary: 'The files of the graded commit',
  params: submissionParams,
  response: sourceSchema,
});

export const statusPath = '/api/v1/status/:key';

/** The same route under a submission's `statusUrl`, which needs no account. */
export function underStatusUrl<Given extends Route & { params: z.ZodObject }>(given: Given) {
  const { id: _, ...others } = given.params.shape;
  return {
    ...given,
    path: given.path.replace('/api/v1/submissions/:id', statusPath),
    access: 'status-url' as const,
    summary: `${given.summary}, by its status URL`,
    params: z.object({ key: z.string(), ...others }),
  };
}

/** The routes that are also open to whoever holds a submission's status URL. */
export const byStatusUrl = {
  getSubmission: underStatusUrl(getSubmission),
  uploadReport: underStatusUrl(uploadReport),
  getReportCost: underStatusUrl(getReportCost),
  getReportFile: underStatusUrl(getReportFile),
  getReportPage: underStatusUrl(getReportPage),
  getProfile: underStatusUrl(getProfile),
  getSource: underStatusUrl(getSource),
};
