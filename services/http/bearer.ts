import type { FastifyRequest } from 'fastify';
import { isSecret } from './is-secret.ts';

export const bearerOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Whether the request carries one of these configured tokens. It needs no database, so it works during an outage. */
export function bearsOneOf(request: FastifyRequest, tokens: string[]): boolean {
  const given = bearerOf(request);
  return given !== undefined && tokens.some((token) => isSecret(given, token));
}

export const metricsNeedToken = 'Send WARPGRADE_METRICS_TOKEN in the header "Authorization: Bearer <token>".';
