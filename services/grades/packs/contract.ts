import { z } from 'zod';
import { gradeSchema } from '../../../core/grade/grade.ts';
import { rubricSchema } from '../../../core/rubric/rubric-schema.ts';
import { packChoiceSchema, packRequest } from '../../courses/packs/contract.ts';
import { route } from '../../http/route.ts';
import {
  assignmentParams,
  langQuerySchema,
  numeralSchema,
  personSchema,
  reasonSchema,
  revisionSchema,
} from '../../http/schemas.ts';
import { batchSchema } from '../batches/contract.ts';
import { rubricPreviewSchema } from '../policy/contract.ts';

const packViewSchema = z.object({
  revision: z.string(),
  isDefault: z.boolean().describe('It is the default pack, unchanged.'),
  rubric: rubricSchema,
  yaml: z.string().describe('The text of pack.yml.'),
  files: z.array(z.string()).describe("The paths of all the pack's files."),
  toRegrade: z
    .array(z.uuid())
    .describe('Submissions that may count, and were run with other tasks, starter files, tests or solution.'),
  fault: z.string().nullable().describe("The compiler's lines, if a reference has failed to compile."),
});
export type PackView = z.infer<typeof packViewSchema>;

export const getPack = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/pack',
  access: 'instructor',
  summary: "An assignment's pack, and the submissions that it needs regraded",
  params: assignmentParams,
  response: packViewSchema,
});

const needsRegradeSchema = z.boolean().describe('The stored evidence does not suffice for this pack.');

const packPreviewSchema = rubricPreviewSchema.extend({
  needsRegrade: needsRegradeSchema,
  submissions: z
    .array(z.object({ id: z.uuid(), student: personSchema }))
    .describe("Each student's code that counts, to try the pack on."),
});
export type PackPreview = z.infer<typeof packPreviewSchema>;

export const previewPack = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/pack/preview',
  worksWhile: 'archived',
  access: 'instructor',
  summary: 'Check a pack, and see whose grade it would move',
  description: 'With `needsRegrade`, `movers` is empty, because only a run can tell.',
  params: assignmentParams,
  ...packRequest,
  body: packChoiceSchema,
  response: packPreviewSchema,
});

/** The answer is the rescoring batch, which can be polled. */
export const updatePack = route({
  method: 'PUT',
  path: '/api/v1/assignments/:slug/pack',
  access: 'instructor',
  summary: 'Change the pack, and score the stored evidence again',
  params: assignmentParams,
  ...packRequest,
  body: packChoiceSchema.extend({ reason: reasonSchema.optional(), revision: revisionSchema }),
  status: 202,
  response: batchSchema.extend({ needsRegrade: needsRegradeSchema }),
});

const trialSchema = z.object({
  id: z.number(),
  status: z.enum(['queued', 'done', 'failed']),
  isRun: z.boolean().describe('The submission is built and examined again. Otherwise its evidence is scored at once.'),
  before: gradeSchema.nullable().describe("The submission's own grade."),
  after: gradeSchema.nullable(),
  error: z.string().nullable(),
});
export type TrialView = z.infer<typeof trialSchema>;

export const tryPack = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/pack/trials',
  access: 'instructor',
  summary: 'Grade one submission with an unsaved pack, and change no grade',
  params: assignmentParams,
  query: langQuerySchema,
  ...packRequest,
  body: packChoiceSchema.extend({ submission: z.uuid().toLowerCase() }),
  status: 202,
  response: trialSchema,
});

export const getTrial = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/pack/trials/:trial',
  access: 'instructor',
  summary: 'The result of trying a pack, which is kept for a day',
  params: assignmentParams.extend({ trial: numeralSchema }),
  query: langQuerySchema,
  response: trialSchema,
});
