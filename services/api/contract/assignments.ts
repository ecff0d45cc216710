import { z } from 'zod';
import { rulesSchema } from '../../../core/course/rules.ts';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { langSchema } from '../../../core/language.ts';
import { rubricSchema } from '../../../core/rubric/rubric-schema.ts';
import { batchSchema } from './batches.ts';
import { route } from './route.ts';
import { assignmentParams, courseParams, nameSchema, personSchema, reasonSchema, roleSchema } from './shared.ts';

export const assignmentSchema = z.object({
  slug: z.string(),
  title: z.string(),
  course: z.object({ id: z.number(), name: z.string(), language: langSchema, timeZone: z.string() }),
  role: roleSchema.describe("The caller's."),
  rules: rulesSchema.describe(
    "Times are wall-clock time in the course's zone, with its offset: 2027-03-01T23:59-06:00.",
  ),
});
export type AssignmentView = z.infer<typeof assignmentSchema>;

/** POST /api/v1/courses/:course/assignments: instructors. 409 `slug-taken`. */
export const createAssignment = route({
  method: 'POST',
  path: '/api/v1/courses/:course/assignments',
  access: 'instructor',
  summary: 'Create an assignment',
  params: courseParams,
  body: z.strictObject({
    slug: z
      .string()
      .regex(/^[a-z0-9][a-z0-9-]{0,59}$/, 'must be up to 60 lower-case letters, digits and dashes')
      .describe('Unique across all courses, and permanent.'),
    title: nameSchema,
    rules: rulesSchema.prefault({}),
  }),
  status: 201,
  response: assignmentSchema,
});

/** GET /api/v1/assignments/:slug: members. */
export const getAssignment = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug',
  access: 'member',
  summary: 'An assignment and its rules',
  params: assignmentParams,
  response: assignmentSchema,
});

/** PUT /api/v1/assignments/:slug: instructors. Send all the rules: what is left out returns to its default. */
export const updateAssignment = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug',
  access: 'instructor',
  summary: "Replace an assignment's title and rules",
  description: 'Penalties, the attempts that count and release follow at once.',
  params: assignmentParams,
  body: z.strictObject({ title: nameSchema, rules: rulesSchema }),
  response: assignmentSchema,
});

/** GET /api/v1/assignments/:slug/rubric: members. */
export const getRubric = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/rubric',
  access: 'member',
  summary: "An assignment's rubric",
  params: assignmentParams,
  response: z.object({ rubric: rubricSchema, builtIn: z.boolean(), yaml: z.string() }),
});

const proposalSchema = z.strictObject({
  rubric: z
    .union([z.record(z.string(), z.unknown()), z.string()], 'must be a rubric, the text of a rubric file or null')
    .nullable()
    .describe('As GET gives it, or YAML text, or null for the built-in one. A mistake is 400 `invalid-rubric`.'),
});

const sideSchema = z.object({ points: z.number().nullable(), released: z.boolean() });
const totalsSchema = z.object({ before: z.number().nullable(), after: z.number().nullable() });

export const rubricPreviewSchema = z.object({
  students: z.number().describe('How many have a grade.'),
  movers: z.array(
    z.object({
      student: personSchema,
      rubrics: z.array(z.object({ rubric: rubricIdSchema, before: sideSchema, after: sideSchema })),
      ec4: totalsSchema,
    }),
  ),
});
export type RubricPreview = z.infer<typeof rubricPreviewSchema>;

/** POST /api/v1/assignments/:slug/rubric/preview: instructors. It changes nothing. */
export const previewRubric = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/rubric/preview',
  access: 'instructor',
  summary: 'Whose grade a rubric would move',
  params: assignmentParams,
  body: proposalSchema,
  response: rubricPreviewSchema,
});

/** PUT /api/v1/assignments/:slug/rubric: instructors. Poll the batch that it answers with. */
export const updateRubric = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/rubric',
  access: 'instructor',
  summary: 'Change the rubric, and score the stored evidence again',
  params: assignmentParams,
  body: proposalSchema.extend({ reason: reasonSchema.optional() }),
  status: 202,
  response: batchSchema,
});
