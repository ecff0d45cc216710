import { z } from 'zod';
import { route } from '../../http/route.ts';
import { courseParams, doneSchema, numeralSchema } from '../../http/schemas.ts';

const printable = /^[!-~]+$/;

const originField = z.string().max(300).describe('The Git server as students write it, such as https://github.com.');

export const gitCredentialBodySchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('token'),
    origin: originField,
    user: z
      .string()
      .max(200)
      .regex(/^[!-9;-~]+$/, 'must be ASCII with no space or colon')
      .default('x-access-token'),
    token: z.string().trim().max(2000).regex(printable, 'must be ASCII with no spaces'),
  }),
  z.strictObject({
    kind: z.literal('deploy-key'),
    origin: originField,
    user: z
      .string()
      .regex(/^\w[\w.-]{0,63}$/, 'must be an SSH user name')
      .default('git'),
    sshPort: z.number().int().min(1).max(65535).default(22),
    privateKey: z.string().max(20_000).describe('An OpenSSH private key with no passphrase.'),
    hostKey: z.string().max(20_000).describe("The server's public keys, as `ssh-keyscan HOST` prints them."),
  }),
]);

export const gitCredentialSchema = z.object({
  id: z.number(),
  kind: z.enum(['token', 'deploy-key']),
  origin: z.string(),
  createdAt: z.iso.datetime(),
});
export type GitCredentialView = z.infer<typeof gitCredentialSchema>;

/** The secrets are never shown. */
export const listGitCredentials = route({
  method: 'GET',
  path: '/api/v1/courses/:course/git-credentials',
  access: 'instructor',
  summary: "What opens the course's private repositories",
  params: courseParams,
  response: z.array(gitCredentialSchema),
});

/** Replaces any credential for the same origin. */
export const saveGitCredential = route({
  method: 'POST',
  path: '/api/v1/courses/:course/git-credentials',
  access: 'instructor',
  summary: 'Store a token or a deploy key',
  description:
    "It is used only for a repository that the roster or the assignment's `repoPattern` gives to the student.",
  params: courseParams,
  body: gitCredentialBodySchema,
  status: 201,
  response: gitCredentialSchema,
});

export const deleteGitCredential = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/git-credentials/:credential',
  worksWhile: 'archived',
  access: 'instructor',
  summary: 'Forget a token or a deploy key',
  params: courseParams.extend({ credential: numeralSchema }),
  response: doneSchema,
});
