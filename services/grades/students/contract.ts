import { z } from 'zod';
import { momentSchema } from '../../../core/course/rules.ts';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { standingSchema } from '../../../core/grade/standing-schema.ts';
import { route } from '../../http/route.ts';
import {
  assignmentParams,
  integerSchema,
  numeralSchema,
  personSchema,
  reasonSchema,
  revisionSchema,
} from '../../http/schemas.ts';
import { runStatusSchema } from '../../queue/contract.ts';
import { totalSchema } from '../gradebook/contract.ts';

export const studentParams = assignmentParams.extend({ person: numeralSchema });

const attemptSchema = z.object({
  submission: z.uuid(),
  report: z.number(),
  gradedIn: z
    .uuid()
    .describe('The submission that shows this grade. It differs for a PDF that stayed in the repository.'),
  receivedAt: z.iso.datetime(),
  status: z.enum(['pending', 'graded', 'unreadable', 'grader-fault']),
  daysLate: z.number(),
  penaltyPercent: z.number(),
  earned: z
    .number()
    .nullable()
    .describe('Out of 100, before the penalty. Null if there is none that the caller may see.'),
  counts: z.boolean(),
});

const progressSchema = z.object({
  standing: standingSchema.describe('For a student who may not see it yet, `held` with nothing counted.'),
  dueAt: z.string().nullable().describe("With any extension, in the course's zone and with its offset."),
  closesAt: z.string().nullable(),
  attemptsAllowed: z.number().nullable(),
  open: z.boolean().describe('Another attempt would be taken now.'),
  lateNow: z.object({ daysLate: z.number(), penaltyPercent: z.number() }).describe('Of an attempt made now.'),
  mayChoose: z.boolean().describe('The caller can choose the attempt that counts.'),
  extension: z
    .object({ dueAt: z.string().nullable(), extraAttempts: z.number(), reason: z.string().nullable() })
    .nullable(),
  attempts: z.array(attemptSchema).describe('Newest first.'),
});
export type RubricProgress = z.infer<typeof progressSchema>;

export const studentViewSchema = z.object({
  student: personSchema,
  team: z.object({ name: z.string(), members: z.array(personSchema) }).nullable(),
  repoUrl: z.string().nullable().describe('The repository that the staff have put down for them.'),
  code: progressSchema,
  profiling: progressSchema,
  other: z.number().nullable(),
  revision: z.string().nullable().describe('Of the extensions and the other mark. Null for a student.'),
  total: totalSchema.nullable().describe('A student gets it, and `other`, once every rubric is released.'),
  ec4: totalSchema.nullable().optional().describe('`total` again, for the pack `ec4`.'),
  submissions: z
    .array(
      z.object({
        id: z.uuid(),
        status: runStatusSchema,
        receivedAt: z.iso.datetime(),
        repoUrl: z.string(),
        uploadName: z.string().nullable(),
        ref: z.string().nullable(),
        branch: z.string().nullable(),
        commit: z.string().nullable(),
        reportOnly: z.boolean(),
      }),
    )
    .describe('Newest first, with those that failed.'),
});
export type StudentView = z.infer<typeof studentViewSchema>;

/** A student's own `:person` is the `id` that /me gives. */
export const getStudent = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/students/:person',
  access: 'member',
  summary: "One student's deadlines, attempts and the grades that count",
  params: studentParams,
  response: studentViewSchema,
});

/** In a team assignment, the extension is for the whole team. */
export const setExtension = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/students/:person/extension',
  access: 'instructor',
  summary: 'Give a later deadline or more attempts; null and 0 take them back',
  params: studentParams,
  body: z.strictObject({
    rubric: rubricIdSchema,
    dueAt: momentSchema.nullable(),
    extraAttempts: z.number().int().min(0).max(1000).default(0),
    reason: reasonSchema,
    revision: revisionSchema,
  }),
  response: studentViewSchema,
});

export const chooseAttempt = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/students/:person/choice',
  access: 'member',
  summary: 'Choose the attempt that counts',
  params: studentParams,
  body: z.strictObject({
    rubric: rubricIdSchema,
    submission: z.uuid().toLowerCase().nullable().describe("Null returns to the assignment's rule."),
    report: integerSchema.default(0),
    reason: reasonSchema.optional(),
  }),
  response: studentViewSchema,
});

export const setOtherMark = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/students/:person/other-mark',
  access: 'instructor',
  summary: 'Enter the mark for the rest of the competence, out of 100',
  params: studentParams,
  body: z.strictObject({
    points: z.number().min(0).max(100).nullable(),
    reason: reasonSchema.optional(),
    revision: revisionSchema,
  }),
  response: studentViewSchema,
});
