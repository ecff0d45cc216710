import { z } from 'zod';
import { columnSchema } from '../grades/outbox/payload.ts';
import { route } from '../http/route.ts';
import { assignmentParams, integerSchema, langQuerySchema, numeralSchema, personSchema } from '../http/schemas.ts';
import { runStatusSchema } from '../queue/contract.ts';
import { layoutSchema } from './layouts/class-hand-in.ts';

const itemSchema = z.object({
  id: z.number(),
  name: z.string().describe('What the archive calls its sender.'),
  late: z.boolean().describe('Whether the LMS marked it as late.'),
  student: personSchema.nullable(),
  submission: z.uuid().nullable(),
  status: runStatusSchema.nullable().describe("Its submission's. Null while it is not one."),
  cause: z.string().nullable().describe('Why it is not a submission, or why that has no grade.'),
  canBeGiven: z.boolean().describe('Whether it waits for an instructor to say whose it is.'),
});
export type ClassItemView = z.infer<typeof itemSchema>;

export const classUploadSchema = z.object({
  id: z.number(),
  name: z.string(),
  layout: layoutSchema,
  createdAt: z.iso.datetime(),
  strays: z.array(z.string()).describe("The names in the archive that are nobody's hand-in."),
  items: z.array(itemSchema),
});
export type ClassUploadView = z.infer<typeof classUploadSchema>;

const path = '/api/v1/assignments/:slug/class-uploads';
const uploadParams = assignmentParams.extend({ upload: numeralSchema });
const returnQuery = langQuerySchema.extend({
  column: columnSchema.describe('The grade to send.'),
  outOf: z.coerce.number().positive().max(10_000).default(100).describe("The activity's maximum grade in the LMS."),
});

export const uploadClass = route({
  method: 'POST',
  path,
  access: 'instructor',
  summary: "Upload the LMS's archive of all hand-ins",
  description:
    'Each hand-in that matches one student becomes a submission. The same archive again continues the first upload.',
  params: assignmentParams,
  query: langQuerySchema,
  form: 'only',
  mostFileMebibytes: 250,
  body: z.object({ file: z.file() }),
  status: 202,
  response: classUploadSchema,
});

export const listClassUploads = route({
  method: 'GET',
  path,
  access: 'instructor',
  summary: 'The class uploads of an assignment, newest first, with the state of each hand-in',
  params: assignmentParams,
  query: langQuerySchema,
  response: z.array(classUploadSchema),
});

export const continueClassUpload = route({
  method: 'POST',
  path: `${path}/:upload/continue`,
  access: 'instructor',
  summary: 'Match the hand-ins that wait with the roster again',
  params: uploadParams,
  query: langQuerySchema,
  response: classUploadSchema,
});

export const giveClassItem = route({
  method: 'POST',
  path: `${path}/:upload/items/:item/student`,
  access: 'instructor',
  summary: 'Say whose a hand-in is, which makes it their submission',
  params: uploadParams.extend({ item: numeralSchema }),
  query: langQuerySchema,
  body: z.object({ person: integerSchema }),
  response: classUploadSchema,
});

export const getClassSheet = route({
  method: 'GET',
  path: `${path}/:upload/sheet.csv`,
  access: 'instructor',
  summary: 'The released grades, as the sheet that the LMS imports',
  params: uploadParams,
  query: returnQuery,
  response: { file: 'text/csv' },
});

export const getClassFeedback = route({
  method: 'GET',
  path: `${path}/:upload/feedback.zip`,
  access: 'instructor',
  summary: 'The feedback on released grades, as the zip that the LMS hands out',
  params: uploadParams,
  query: returnQuery,
  response: { file: 'application/zip' },
});
