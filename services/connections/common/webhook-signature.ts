import type { IncomingHttpHeaders } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { Refusal } from '../../http/errors.ts';
import { isSecret } from '../../http/is-secret.ts';
import { keyOf } from './secrets.ts';

const toleranceSeconds = 300;

export const webhookHeadersSchema = z.looseObject({
  'webhook-id': z.string().regex(/^[!-~]{1,200}$/),
  'webhook-timestamp': z.string().regex(/^\d{1,12}$/),
  'webhook-signature': z.string(),
});

const sign = (key: Buffer, id: string, seconds: number, body: Buffer | string): string =>
  new Webhook(key, { format: 'raw' }).sign(id, new Date(seconds * 1000), body);

/** The `webhook-signature` header for an event that we send. */
export const standardSignature = (secret: string, id: string, seconds: number, body: string): string =>
  sign(keyOf(secret), id, seconds, body);

/** Checks a Standard Webhooks signature against the bytes as they arrived. */
export function verifyWebhook(key: Buffer, headers: IncomingHttpHeaders, body: Buffer): void {
  const parsed = webhookHeadersSchema.safeParse(headers);
  if (!parsed.success) {
    throw new Refusal(
      401,
      'bad-signature',
      `The header ${String(parsed.error.issues[0]?.path[0])} is missing or malformed.`,
    );
  }
  const { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures } = parsed.data;
  // The library's own `verify` checks the clock first, which would call a forged old request stale instead of forged.
  const expected = sign(key, id, Number(timestamp), body);
  // A sender that is changing its secret sends one signature for each secret.
  if (!signatures.split(' ').some((signature) => isSecret(signature, expected))) {
    throw new Refusal(401, 'bad-signature', 'No signature matches this body under WARPGRADE_WEBHOOK_SECRET.');
  }
  if (Math.abs(Date.now() / 1000 - Number(timestamp)) > toleranceSeconds) {
    throw new Refusal(
      401,
      'stale-timestamp',
      `webhook-timestamp is over ${toleranceSeconds} s from this server's clock.`,
    );
  }
}
