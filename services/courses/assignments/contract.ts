import { z } from 'zod';
import { stateSchema } from '../../../core/course/lifecycle.ts';
import { rulesSchema } from '../../../core/course/rules.ts';
import { langSchema } from '../../../core/language.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, courseParams, flagSchema, nameSchema, roleSchema } from '../../http/schemas.ts';
import { packOutlineSchema } from '../contract.ts';
import { packChoiceSchema, packRequest } from '../packs/contract.ts';

export const assignmentSchema = z.object({
  slug: z.string(),
  name: z.string().describe('The identifier that it was given. `slug` differs if another course had it first.'),
  title: z.string(),
  state: stateSchema.describe('The stricter of its own state and that of its course.'),
  hasReport: packOutlineSchema.shape.hasReport,
  revision: z.string(),
  course: z.object({ id: z.number(), name: z.string(), language: langSchema, timeZone: z.string() }),
  role: roleSchema.describe("The caller's."),
  rules: rulesSchema.describe(
    "Times are wall-clock time in the course's zone, with its offset: 2027-03-01T23:59-06:00.",
  ),
});
export type AssignmentView = z.infer<typeof assignmentSchema>;

export const assignmentNameSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,59}$/, 'must be up to 60 lower-case letters, digits and dashes')
  .describe(
    "Unique in the course, and permanent. Use the answer's `slug`, which differs if another course has this one.",
  );

/** Answers 409 `slug-taken` if the course or its bin already has the name. */
export const createAssignment = route({
  method: 'POST',
  path: '/api/v1/courses/:course/assignments',
  access: 'instructor',
  summary: 'Create an assignment',
  params: courseParams,
  body: z.strictObject({
    slug: assignmentNameSchema,
    draft: flagSchema.default(false).describe('Students see nothing of a draft.'),
    title: nameSchema,
    rules: rulesSchema.prefault({}),
    pack: packChoiceSchema.omit({ file: true }).optional().describe('Default: the built-in pack `ec4`.'),
    file: packChoiceSchema.shape.file,
  }),
  ...packRequest,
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
