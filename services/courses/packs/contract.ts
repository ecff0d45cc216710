import { z } from 'zod';
import { taskIdSchema } from '../../../core/evidence/evidence.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, langQuerySchema, nameSchema } from '../../http/schemas.ts';

/** The limits of a request that carries a pack. An archive may hold more than the pack, and JSON escapes its text. */
export const packRequest = { form: 'or-json', mostFileMebibytes: 32, mostJsonKibibytes: 512 } as const;

/** Exactly one of these says where a pack comes from. A mistake in the pack is 400 `invalid-pack`. */
export const packChoiceSchema = z.strictObject({
  builtIn: z.string().max(100).optional().describe('The name of a built-in pack.'),
  tasks: z.array(taskIdSchema).max(100).optional().describe('Tasks of the library, with the default criteria.'),
  report: z.boolean().optional().describe('With `tasks`: whether a report is asked for. Default: false.'),
  yaml: z.string().optional().describe("The text of pack.yml. The pack's other files are kept."),
  rubric: z.record(z.string(), z.unknown()).optional().describe('As `GET A/rubric` gives it. Other files are kept.'),
  copyOf: nameSchema.optional().describe('The slug of an assignment that the caller teaches.'),
  file: z.file().optional().describe("In a form: the pack's folder as a zip or a tarball."),
});
export type PackChoice = z.infer<typeof packChoiceSchema>;

const librarySchema = z.object({
  packs: z.array(z.object({ name: z.string(), title: z.string(), tasks: z.array(taskIdSchema) })),
  tasks: z.array(z.object({ id: taskIdSchema, pack: z.string(), title: z.string() })),
});
export type Library = z.infer<typeof librarySchema>;

export const getLibrary = route({
  method: 'GET',
  path: '/api/v1/pack-library',
  access: 'account',
  summary: 'The built-in packs, and the tasks that any assignment may set',
  query: langQuerySchema,
  response: librarySchema,
});

export const downloadPack = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/pack.zip',
  access: 'instructor',
  summary: 'The whole pack, with its solution and hidden tests',
  params: assignmentParams,
  query: z.object({
    version: z
      .string()
      .regex(/^[0-9a-f]{64}$/)
      .optional()
      .describe("A grade's `packDigest`. Default: the current version."),
  }),
  response: { file: 'application/zip' },
});

export const downloadPublicPack = route({
  method: 'GET',
  path: '/api/v1/assignments/:slug/public-pack.zip',
  access: 'member',
  summary: 'The part of the pack that students may have',
  params: assignmentParams,
  response: { file: 'application/zip' },
});
