import { z } from 'zod';
import { auditKindSchema } from '../../../core/audit-kinds.ts';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import { criterionIdSchema, gradeSchema, rubricIdSchema } from '../../../core/grade/grade.ts';
import { assignmentSchema } from '../../courses/assignments/contract.ts';
import { route } from '../../http/route.ts';
import {
  assignmentParams,
  langQuerySchema,
  numeralSchema,
  personSchema,
  reasonSchema,
  submissionParams,
} from '../../http/schemas.ts';
import { studentParams, studentViewSchema } from '../students/contract.ts';

const regradeRequestSchema = z.object({
  id: z.number(),
  submission: z.uuid(),
  student: personSchema,
  rubric: rubricIdSchema,
  criterion: z.string().nullable(),
  message: z.string(),
  createdAt: z.iso.datetime(),
  answer: z.string().nullable(),
  answeredAt: z.iso.datetime().nullable(),
});
export type RegradeRequestView = z.infer<typeof regradeRequestSchema>;

/** Answers 409 `request-open` while an earlier request is unanswered. */
export const requestRegrade = route({
  method: 'POST',
  path: '/api/v1/submissions/:id/requests',
  access: 'member',
  summary: 'Ask a person to look at a grade again',
  params: submissionParams,
  query: langQuerySchema,
  body: z.strictObject({ rubric: rubricIdSchema, criterion: criterionIdSchema.optional(), message: reasonSchema }),
  status: 201,
  response: regradeRequestSchema,
});

/** A student gets only the requests about their own submissions. */
export const listRegradeRequests = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/requests',
  access: 'member',
  summary: 'Regrade requests, newest first',
  params: assignmentParams,
  response: z.array(regradeRequestSchema),
});

/** An answer changes no grade. That takes an override or a regrade as well. */
export const answerRegradeRequest = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/requests/:request/answer',
  access: 'staff',
  summary: 'Answer a regrade request, and so close it',
  params: assignmentParams.extend({ request: numeralSchema }),
  body: z.strictObject({ answer: reasonSchema }),
  response: regradeRequestSchema,
});

const sideSchema = z.object({
  points: z.number().nullable(),
  released: z.boolean(),
  submission: z.string().nullable(),
  report: z.number().nullable(),
});

/** The `detail` of a `grade-changed` event. */
export const gradeChangeSchema = z.object({
  cause: auditKindSchema,
  rubric: rubricIdSchema,
  before: sideSchema,
  after: sideSchema,
});

export const auditEventSchema = z.object({
  id: z.number(),
  at: z.iso.datetime(),
  kind: auditKindSchema,
  actor: personSchema.nullable().describe('Null for the grader, the clock and the webhook.'),
  student: personSchema.nullable().describe('Null for what concerns the whole class.'),
  submission: z.string().nullable(),
  reason: z.string().nullable(),
  detail: z.record(z.string(), z.unknown()),
});
export type AuditEventView = z.infer<typeof auditEventSchema>;

/** Newest first; pass `next` as `before` for the following page. */
export const getAuditTrail = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/audit',
  access: 'staff',
  summary: 'Every change to a grade, and its cause',
  params: assignmentParams,
  query: z.object({
    student: numeralSchema.optional().describe("A person's id."),
    before: numeralSchema.optional(),
    limit: z.coerce.number().int().min(1).max(500).default(100),
  }),
  response: z.object({ events: z.array(auditEventSchema), next: z.number().nullable() }),
});

const groundsSchema = z.object({
  rubric: rubricIdSchema,
  share: z.number().describe('Its percentage of the competence.'),
  submission: z.uuid(),
  repoUrl: z.string(),
  commit: z.string().nullable(),
  report: z.object({ number: z.number(), name: z.string(), sha256: z.string() }).nullable(),
  run: z.number(),
  scoredAt: z.iso.datetime(),
  graderVersion: z.string(),
  rubricDigest: z.string(),
  packDigest: z
    .string()
    .nullable()
    .describe('Null for the default pack, and for a grade from before there were packs.'),
  evidence: evidenceSchema.describe('With the seed, the device and the versions of the tools.'),
  grade: gradeSchema,
});

export const recordSchema = z.object({
  issuedAt: z.iso.datetime(),
  assignment: assignmentSchema,
  standing: studentViewSchema.describe('The arithmetic from points earned, through the penalty, to the total.'),
  courseShare: z.number(),
  otherShare: z.number(),
  grounds: z.array(groundsSchema).describe('For each rubric that has an attempt that counts.'),
  requests: z.array(regradeRequestSchema),
  events: z.array(auditEventSchema).describe("Oldest first: the student's own, and the class's."),
});
export type GradeRecord = z.infer<typeof recordSchema>;

export const getRecord = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/students/:person/record',
  access: 'staff',
  summary: "The record of one student's grade, for an appeal",
  params: studentParams,
  query: langQuerySchema,
  response: recordSchema,
});
