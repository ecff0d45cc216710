import { z } from 'zod';
import { route } from '../../http/route.ts';
import { assignmentParams, numeralSchema, personSchema, reasonSchema } from '../../http/schemas.ts';

export const batchSchema = z.object({
  id: z.number(),
  kind: z.enum(['regrade', 'rescore', 'similarity']),
  status: z.enum(['running', 'done', 'cancelled', 'failed']),
  reason: z.string().nullable(),
  createdAt: z.iso.datetime(),
  total: z.number(),
  finished: z.number().describe('Items that are done, failed, skipped or cancelled.'),
});
export type BatchView = z.infer<typeof batchSchema>;

const pointsSchema = z.object({ code: z.number(), profiling: z.number() }).nullable();

const batchItemSchema = z.object({
  submission: z.uuid(),
  student: personSchema,
  status: z.enum(['waiting', 'running', 'done', 'failed', 'skipped', 'cancelled']),
  before: pointsSchema.describe('Out of 100, before any late penalty.'),
  after: pointsSchema,
});
export type BatchItemView = z.infer<typeof batchItemSchema>;

const batchParams = assignmentParams.extend({ batch: numeralSchema });

// The schema is strict, because a mistyped key would otherwise select the whole class.
export const selectionSchema = z.strictObject({
  submissions: z.array(z.uuid().toLowerCase()).optional().describe('Default: the submissions that count.'),
});

export const regradeMany = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/regrade',
  access: 'instructor',
  summary: 'Grade many submissions again, behind whatever students hand in',
  params: assignmentParams,
  body: selectionSchema.extend({ reason: reasonSchema.optional() }),
  status: 202,
  response: batchSchema,
});

/** The latest 50 regrades and rescores, newest first. */
export const listBatches = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/batches',
  access: 'staff',
  summary: 'Bulk regrades and rescores',
  params: assignmentParams,
  response: z.array(batchSchema),
});

export const getBatch = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/batches/:batch',
  access: 'staff',
  summary: 'Progress, and each grade before and after',
  params: batchParams,
  response: batchSchema.extend({ items: z.array(batchItemSchema) }),
});

/** Only a regrade can be cancelled. */
export const cancelBatch = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/batches/:batch/cancel',
  access: 'instructor',
  summary: 'Drop the runs of a bulk regrade that have not begun',
  params: batchParams,
  response: batchSchema,
});
