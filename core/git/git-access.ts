import { z } from 'zod';

/** The credential for a private repository. It is passed to git and ssh on the worker, and to nothing else. */
export const gitAccessSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('token'), user: z.string(), token: z.string() }),
  z.object({
    kind: z.literal('deploy-key'),
    user: z.string(),
    sshPort: z.number(),
    privateKey: z.string(),
    /** Each entry is a key's type and its base64. */
    hostKeys: z.array(z.string()),
  }),
]);
export type GitAccess = z.infer<typeof gitAccessSchema>;
