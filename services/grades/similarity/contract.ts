import { z } from 'zod';
import { route } from '../../http/route.ts';
import { assignmentParams, personSchema } from '../../http/schemas.ts';
import { batchSchema } from '../batches/contract.ts';

const passageSchema = z.object({ file: z.string(), from: z.number(), to: z.number() }).describe('Lines, from 1.');

export const similarPairSchema = z.object({
  left: z.uuid(),
  right: z.uuid(),
  similarity: z.number().describe('From 0 to 1: how much of what is not common in the class the two share.'),
  matches: z.array(z.object({ left: passageSchema, right: passageSchema })),
});
const sideSchema = z.object({ submission: z.uuid(), authors: z.array(personSchema) });

const similaritySchema = z.object({
  batch: batchSchema.nullable().describe('The latest comparison. Null if none was ever asked for.'),
  pairs: z.array(similarPairSchema.extend({ left: sideSchema, right: sideSchema })).describe('Most similar first.'),
  leftOut: z
    .array(z.uuid())
    .describe('Submissions that were not compared, because retention has removed their source.'),
});
export type Similarity = z.infer<typeof similaritySchema>;

/** Poll `getSimilarity` until `batch.status` is no longer `running`. */
export const compareCode = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/similarity',
  access: 'staff',
  summary: 'Compare the code that counts; it never changes a grade',
  params: assignmentParams,
  status: 202,
  response: batchSchema,
});

/** For a side-by-side view, fetch each submission's source. */
export const getSimilarity = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/similarity',
  access: 'staff',
  summary: 'The similar pairs of the latest comparison',
  params: assignmentParams,
  response: similaritySchema,
});
