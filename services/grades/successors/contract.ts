import { z } from 'zod';
import { rubricIdSchema } from '../../../core/grade/grade.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, integerSchema, personSchema } from '../../http/schemas.ts';

const successorSchema = z.object({
  gradeId: z.number(),
  rubric: rubricIdSchema,
  submission: z.uuid(),
  report: z.number(),
  students: z.array(personSchema),
  before: z.number().describe('The points that stand, out of 100 and before any late penalty.'),
  after: z.number(),
  provisional: z.boolean(),
  needsReview: z.boolean(),
});
export type Successor = z.infer<typeof successorSchema>;

export const listSuccessors = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/successors',
  access: 'staff',
  summary: 'New grades that wait to replace released ones, with the difference',
  params: assignmentParams,
  response: z.array(successorSchema),
});

const seenSchema = z.object({ gradeId: integerSchema, rubric: rubricIdSchema });
export type SeenSuccessor = z.infer<typeof seenSchema>;

export const releaseSuccessors = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/successors/release',
  access: 'instructor',
  summary: 'Release new grades in place of released ones',
  description: 'Name each one as the list gave it. Releasing a grade that is provisional or needs review accepts it.',
  params: assignmentParams,
  body: z.strictObject({ successors: z.array(seenSchema).max(1000) }),
  response: z.object({
    released: z.number(),
    skipped: z.number().describe('These were replaced or released since you read the list.'),
  }),
});
