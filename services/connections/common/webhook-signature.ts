import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { Refusal } from '../../http/errors.ts';

const toleranceSeconds = 300;

export const webhookHeadersSchema = z.looseObject({
  'webhook-id': z.string().regex(/^[!-~]{1,200}$/),
  'webhook-timestamp': z.string().regex(/^\d{1,12}$/),
  'webhook-signature': z.string(),
});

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
  const digest = createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64');
  const expected = Buffer.from(`v1,${digest}`);
  // A sender that is changing its secret signs with both.
  const given = signatures.split(' ').map((signature) => Buffer.from(signature));
  if (!given.some((signature) => signature.length === expected.length && timingSafeEqual(signature, expected))) {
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
