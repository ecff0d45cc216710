import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';

export const bearerOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

const hashOf = (token: string) => createHash('sha256').update(token).digest();

/** Whether the request carries one of these configured tokens. It needs no database, so it works during an outage. */
export function bearsOneOf(request: FastifyRequest, tokens: string[]): boolean {
  const given = bearerOf(request);
  return given !== undefined && tokens.some((token) => timingSafeEqual(hashOf(given), hashOf(token)));
}

export const metricsNeedToken = 'Send WARPGRADE_METRICS_TOKEN in the header "Authorization: Bearer <token>".';
