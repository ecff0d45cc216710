import type { FastifyReply } from 'fastify';
import type { Database } from '../storage/database.ts';
import { issueToken } from './tokens.ts';

export const sessionCookie = 'warpgrade_session';

interface NewSession {
  personId: number;
  lifeSeconds: number;
  /** The address that the browser uses. The cookie is marked Secure when that is HTTPS. */
  serviceUrl: string;
}

/** Issues a session token and sets it as a cookie on the reply. */
export async function startSession(
  db: Database,
  reply: FastifyReply,
  { personId, lifeSeconds, serviceUrl }: NewSession,
): Promise<void> {
  const { secret } = await issueToken(db, { personId, kind: 'session', lifeMs: lifeSeconds * 1000 });
  reply.setCookie(sessionCookie, secret, {
    path: '/',
    httpOnly: true,
    sameSite: 'lax',
    secure: serviceUrl.startsWith('https:'),
    maxAge: lifeSeconds,
  });
}

export async function endSession(db: Database, reply: FastifyReply, tokenId: number): Promise<void> {
  await db.token.deleteMany({ where: { id: tokenId, kind: 'session' } });
  reply.clearCookie(sessionCookie, { path: '/' });
}
