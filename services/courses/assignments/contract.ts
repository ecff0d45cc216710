import { z } from 'zod';
import { rulesSchema } from '../../../core/course/rules.ts';
import { langSchema } from '../../../core/language.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, courseParams, nameSchema, roleSchema } from '../../http/schemas.ts';

export const assignmentSchema = z.object({
  slug: z.string(),
  title: z.string(),
  revision: z.string(),
  course: z.object({ id: z.number(), name: z.string(), language: langSchema, timeZone: z.string() }),
  role: roleSchema.describe("The caller's."),
  rules: rulesSchema.describe(
    "Times are wall-clock time in the course's zone, with its offset: 2027-03-01T23:59-06:00.",
  ),
});
export type AssignmentView = z.infer<typeof assignmentSchema>;

/** Answers 409 `slug-taken` if any course already has the slug. */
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

export const getAssignment = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug',
  access: 'member',
  summary: 'An assignment and its rules',
  params: assignmentParams,
  response: assignmentSchema,
});
