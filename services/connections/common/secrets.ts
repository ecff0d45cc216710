import { createHmac, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { canonicalRepository } from './urls-in-html.ts';

/** The part of a connection that is stored encrypted. */
export const secretsSchema = z.object({
  /** The token for the other system's API. Empty when there is none. */
  token: z.string(),
  /** Our secret for webhooks in either direction. */
  hookSecret: z.string(),
  /** Our LTI key, as PEM. Each connection has its own, so that what we sign for one platform is useless at another. */
  privateKey: z.string().nullable(),
});
export type Secrets = z.infer<typeof secretsSchema>;

const prefix = 'whsec_';

/**
 * Formats a Standard Webhooks secret. Base64 of hexadecimal digits has no symbols, so it is safe in a URL or a form.
 */
const asSecret = (bytes: Buffer): string => prefix + Buffer.from(bytes.toString('hex', 0, 24)).toString('base64');

export const newHookSecret = (): string => asSecret(randomBytes(24));
export const keyOf = (secret: string): Buffer => Buffer.from(secret.slice(prefix.length), 'base64');

/** Derives a secret that is valid for one repository only, because a student can read their own repository's hook. */
export const repositorySecret = (hookSecret: string, url: string): string =>
  asSecret(createHmac('sha256', hookSecret).update(canonicalRepository(url)).digest());
