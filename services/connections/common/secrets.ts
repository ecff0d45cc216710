import { createHmac, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { canonicalRepository } from './urls-in-html.ts';

/** The part of a connection that is stored encrypted. */
export const secretsSchema = z.object({
  /** The other system's, for its API. Empty where there is none. */
  token: z.string(),
  /** Ours, for webhooks in either direction. */
  hookSecret: z.string(),
  /** Ours, for LTI, as PEM. Each connection has its own, so that no platform can be made to vouch for another. */
  privateKey: z.string().nullable(),
});
export type Secrets = z.infer<typeof secretsSchema>;

const prefix = 'whsec_';

/** Standard Webhooks' form. Base64 of hexadecimal digits has only letters and digits, so it can go in a URL or a form. */
const asSecret = (bytes: Buffer): string => prefix + Buffer.from(bytes.toString('hex', 0, 24)).toString('base64');

export const newHookSecret = (): string => asSecret(randomBytes(24));
export const keyOf = (secret: string): Buffer => Buffer.from(secret.slice(prefix.length), 'base64');

/** A student can read the hook of a repository that they administer, so its secret speaks for that one alone. */
export const repositorySecret = (hookSecret: string, url: string): string =>
  asSecret(createHmac('sha256', hookSecret).update(canonicalRepository(url)).digest());
