import { createHmac, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { ApiContext } from '../http/context.ts';
import { baseUrl } from '../http/context.ts';
import { statusPath } from './contract.ts';

/** The key in a status URL: the submission's id and an HMAC of it. A repeated webhook therefore gets the same URL. */
export function statusKey(secret: string, submissionId: string): string {
  return `${submissionId}.${createHmac('sha256', secret).update(submissionId).digest('base64url')}`;
}

export function statusUrl(context: ApiContext, request: FastifyRequest, submissionId: string): string {
  return baseUrl(context, request) + statusPath.replace(':key', statusKey(context.store.statusSecret, submissionId));
}

/** The submission that a key opens, if it is genuine. */
export function submissionOpenedBy(secret: string, key: string): string | null {
  const [submissionId = ''] = key.split('.');
  const given = Buffer.from(key);
  const expected = Buffer.from(statusKey(secret, submissionId));
  return given.length === expected.length && timingSafeEqual(given, expected) ? submissionId : null;
}
