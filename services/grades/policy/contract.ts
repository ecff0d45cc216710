import { z } from 'zod';
import { rulesSchema } from '../../../core/course/rules.ts';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { rubricSchema } from '../../../core/rubric/rubric-schema.ts';
import { assignmentSchema } from '../../courses/assignments/contract.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, nameSchema, personSchema, reasonSchema, revisionSchema } from '../../http/schemas.ts';
import { batchSchema } from '../batches/contract.ts';

/** Any rule that is left out returns to its default. */
export const updateAssignment = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug',
  access: 'instructor',
  summary: "Replace an assignment's title and rules",
  description: 'Penalties, the attempts that count and release follow at once.',
  params: assignmentParams,
  body: z.strictObject({ title: nameSchema, rules: rulesSchema, revision: revisionSchema }),
  response: assignmentSchema,
});

export const getRubric = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/rubric',
  access: 'member',
  summary: "An assignment's rubric",
  params: assignmentParams,
  response: z.object({ rubric: rubricSchema, builtIn: z.boolean(), yaml: z.string(), revision: z.string() }),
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
      total: totalsSchema,
      ec4: totalsSchema.optional().describe('`total` again, for the pack `ec4`.'),
    }),
  ),
});

export type RubricPreview = z.infer<typeof rubricPreviewSchema>;

export const previewRubric = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/rubric/preview',
  worksWhile: 'archived',
  access: 'instructor',
  summary: 'Whose grade a rubric would move',
  params: assignmentParams,
  body: proposalSchema,
  response: rubricPreviewSchema,
});

/** The answer is the rescoring batch, which can be polled. */
export const updateRubric = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/rubric',
  access: 'instructor',
  summary: 'Change the rubric, and score the stored evidence again',
  params: assignmentParams,
  body: proposalSchema.extend({ reason: reasonSchema.optional(), revision: revisionSchema }),
  status: 202,
  response: batchSchema,
});
