import { z } from 'zod';
import { route } from '../../http/route.ts';
import { courseParams, doneSchema, integerSchema, langQuerySchema, numeralSchema } from '../../http/schemas.ts';
import { connectionKindSchema, waitReasonSchema } from '../common/kinds.ts';

const inboxItemSchema = z.object({
  id: z.number(),
  connection: z.number().nullable().describe('Null for the generic webhook.'),
  kind: connectionKindSchema,
  assignment: z.string().nullable(),
  sender: z.string().describe('As the other system names them.'),
  urls: z.array(z.string()),
  commit: z.string().nullable(),
  report: z.string().nullable(),
  receivedAt: z.iso.datetime(),
  reason: waitReasonSchema,
  detail: z.string(),
});

export type InboxItemView = z.infer<typeof inboxItemSchema>;

export const getInbox = route({
  method: 'GET',
  path: '/api/v1/courses/:course/inbox',
  access: 'instructor',
  summary: 'Hand-ins and pushes that could not become a submission',
  params: courseParams,
  response: z.array(inboxItemSchema),
});

const itemParams = courseParams.extend({ item: numeralSchema });

export const resolveInboxItem = route({
  method: 'POST',
  path: '/api/v1/courses/:course/inbox/:item',
  access: 'instructor',
  summary: 'Make it a submission, with the time at which it was handed in',
  description: 'Answers 409 `still-waiting`, with the reason, if it still cannot be one.',
  params: itemParams,
  query: langQuerySchema,
  body: z.strictObject({
    person: integerSchema.optional().describe('Whose it is. A connection remembers this.'),
    link: integerSchema.optional().describe('For a push: the link of its assignment.'),
    repoUrl: z.string().max(2000).optional().describe('For a hand-in: the repository.'),
  }),
  response: doneSchema,
});

export const dismissInboxItem = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/inbox/:item',
  access: 'instructor',
  summary: 'Take it out of the inbox for good',
  params: itemParams,
  response: doneSchema,
});
