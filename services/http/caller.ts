import type { FastifyRequest } from 'fastify';
import type { TokenKind } from '../storage/generated/enums.ts';
import { Refusal } from './errors.ts';
import { csrfHeader } from './route.ts';

export interface TokenHolder {
  personId: number;
  login: string;
  admin: boolean;
  tokenId: number;
  tokenKind: TokenKind;
  issuerId: number | null;
}

export type Caller =
  | ({ kind: 'person' } & TokenHolder)
  | { kind: 'status-url'; submissionId: string; epoch: number }
  | { kind: 'anonymous' };

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

/**
 * Returns the signed-in caller, or refuses. A change that relies on the session cookie also needs the CSRF header:
 * another site can make a browser send the cookie, but not a custom header, since no CORS preflight is answered.
 */
export function requirePerson({ caller, method, headers }: FastifyRequest): TokenHolder {
  if (caller.kind !== 'person') {
    throw new Refusal(
      401,
      'unauthorised',
      'Sign in, or send a valid token in the header "Authorization: Bearer <token>".',
    );
  }
  const onlyReads = method === 'GET' || method === 'HEAD';
  if (caller.tokenKind === 'session' && !onlyReads && headers[csrfHeader.name] !== csrfHeader.value) {
    throw new Refusal(403, 'csrf', `With the session cookie, also send "${csrfHeader.name}: ${csrfHeader.value}".`);
  }
  return caller;
}
