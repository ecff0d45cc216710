import { z } from 'zod';
import { columnSchema } from '../grades/outbox/payload.ts';
import { route } from '../http/route.ts';
import { courseParams, doneSchema, integerSchema, nameSchema, numeralSchema, revisionSchema } from '../http/schemas.ts';
import { connectionKindSchema, faultSchema, forgeKinds, settingsSchema, webUrlSchema } from './common/kinds.ts';

const connectionParams = courseParams.extend({ connection: numeralSchema });
const linkParams = connectionParams.extend({ link: numeralSchema });
const token = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[!-~]+$/, 'must be ASCII with no spaces');

const remoteCourse = z.string().regex(/^\d{1,20}$/, "must be the number in the course's address");

const linkSchema = z.object({
  id: z.number(),
  assignment: z.string(),
  column: columnSchema.nullable(),
  remoteName: z.string().nullable(),
  trigger: z.string().nullable(),
  intake: z.boolean(),
  polledAt: z.iso.datetime().nullable(),
  pollFault: faultSchema.nullable(),
});
export type LinkView = z.infer<typeof linkSchema>;

export const connectionSchema = z.object({
  id: z.number(),
  kind: connectionKindSchema,
  baseUrl: z.string(),
  remoteCourse: z.string().nullable(),
  settings: settingsSchema,
  revision: z.string().describe('Changes whenever the connection is edited.'),
  heardAt: z.iso.datetime().nullable().describe('When a verified event or launch last came.'),
  links: z.array(linkSchema),
  contexts: z
    .array(
      z.object({
        id: z.number(),
        title: z.string(),
        contextId: z.string(),
        launchedBy: z.string(),
        approved: z.boolean(),
      }),
    )
    .describe("LTI: the platform's courses from which a teacher has launched."),
});
export type ConnectionView = z.infer<typeof connectionSchema>;

export const listConnections = route({
  method: 'GET',
  path: '/api/v1/courses/:course/connections',
  access: 'instructor',
  summary: "The course's connections to an LMS, a forge or a receiver of events",
  params: courseParams,
  response: z.array(connectionSchema),
});

export const createConnection = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections',
  access: 'instructor',
  summary: 'Add a connection',
  description: "A forge's token also becomes the course's Git credential for that server, unless it has one.",
  params: courseParams,
  body: z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.enum(['moodle', 'canvas']),
      baseUrl: webUrlSchema,
      token,
      remoteCourse,
    }),
    z.strictObject({ kind: z.enum(forgeKinds), baseUrl: webUrlSchema, token }),
    z.strictObject({ kind: z.enum(['lti', 'webhook']), baseUrl: webUrlSchema }),
  ]),
  status: 201,
  response: connectionSchema,
});

export const changeConnection = route({
  method: 'PUT',
  path: '/api/v1/courses/:course/connections/:connection',
  access: 'instructor',
  summary: "Replace a connection's settings, and its address, course, token or secret if asked",
  description: 'A new address needs the token again, because a stored token is sent only to the address given with it.',
  params: connectionParams,
  body: z.strictObject({
    settings: settingsSchema,
    baseUrl: webUrlSchema.optional(),
    remoteCourse: remoteCourse.optional(),
    token: token.optional(),
    newSecret: z.boolean().default(false),
    revision: revisionSchema,
  }),
  response: connectionSchema,
});

export const deleteConnection = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/connections/:connection',
  access: 'instructor',
  summary: 'Remove a connection, with its inbox and whatever it has not sent',
  params: connectionParams,
  response: doneSchema,
});

export const setUpSchema = z.partialRecord(
  z.enum(['hookUrl', 'hookSecret', 'registrationUrl', 'loginUrl', 'launchUrl', 'deepLinkUrl', 'keysUrl', 'publicKey']),
  z.string(),
);
export type SetUp = z.infer<typeof setUpSchema>;

export const getSetUp = route({
  method: 'GET',
  path: '/api/v1/courses/:course/connections/:connection/set-up',
  access: 'instructor',
  summary: 'What to paste into the other system',
  params: connectionParams,
  query: z.object({ repository: webUrlSchema.optional().describe('A forge: gives the hook for this one repository.') }),
  response: setUpSchema,
});

export const testConnection = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/test',
  access: 'instructor',
  summary: 'Try the address, the credential and its permissions',
  params: connectionParams,
  response: z.object({ reached: z.string().nullable(), fault: faultSchema.nullable() }),
});

export const listActivities = route({
  method: 'GET',
  path: '/api/v1/courses/:course/connections/:connection/activities',
  access: 'instructor',
  summary: "The assignments of the connection's Moodle or Canvas course",
  params: connectionParams,
  response: z.array(z.object({ id: z.string(), name: z.string() })),
});

export const importLmsRoster = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/roster',
  access: 'instructor',
  summary: "Match the LMS's students with the roster, and add those that it lacks",
  params: connectionParams,
  response: z.object({
    added: z.number(),
    matched: z.number(),
    doubtful: z.array(z.object({ id: z.string(), name: z.string().nullable(), email: z.string().nullable() })),
  }),
});

export const pairPerson = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/people',
  access: 'instructor',
  summary: 'Say who a member is in the LMS, and send their grades again',
  params: connectionParams,
  body: z.strictObject({
    person: integerSchema,
    remoteId: nameSchema,
    replace: z
      .boolean()
      .default(true)
      .describe('With false, the answer is 409 if either is matched with someone else.'),
  }),
  response: doneSchema,
});

export const approveContext = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/approval',
  access: 'instructor',
  summary: "Let one of an LTI platform's courses in, in place of any other",
  params: connectionParams,
  body: z.strictObject({ context: integerSchema }),
  response: doneSchema,
});

export const createLink = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/links',
  access: 'instructor',
  summary: 'Tie an assignment to an activity, a column, pushes or events',
  params: connectionParams,
  body: z.strictObject({
    assignment: nameSchema,
    column: columnSchema.default('total').describe('The grade that leaves. A forge gets none.'),
    activity: nameSchema.optional().describe('Moodle and Canvas: the id of their assignment.'),
    intake: z.boolean().default(true).describe('Moodle, Canvas and forges: whether submissions come in.'),
    trigger: nameSchema
      .nullable()
      .default(null)
      .describe('A forge: a branch, or `tag:` and a prefix. Null is the default branch.'),
  }),
  status: 201,
  response: linkSchema,
});

export const changeLink = route({
  method: 'PUT',
  path: '/api/v1/courses/:course/connections/:connection/links/:link',
  access: 'instructor',
  summary: 'Stop or resume taking submissions. With `intake` true, an LMS is polled at once',
  params: linkParams,
  body: z.strictObject({ intake: z.boolean() }),
  response: doneSchema,
});

export const pollLink = route({
  method: 'POST',
  path: '/api/v1/courses/:course/connections/:connection/links/:link/poll',
  access: 'instructor',
  summary: 'Look for new hand-ins in the LMS now, unless the link has stopped taking them',
  params: linkParams,
  response: doneSchema,
});

export const deleteLink = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/connections/:connection/links/:link',
  access: 'instructor',
  summary: 'Untie an assignment. Grades that were sent stay where they are',
  params: linkParams,
  response: doneSchema,
});

export type NewConnection = z.output<typeof createConnection.body>;
export type ConnectionChange = z.output<typeof changeConnection.body>;
export type Pairing = z.output<typeof pairPerson.body>;
export type NewLink = z.output<typeof createLink.body>;
