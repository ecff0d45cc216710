import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { sessionCookie } from '../accounts/sessions.ts';
import { holderOf } from '../accounts/tokens.ts';
import type { Caller } from '../http/caller.ts';
import type { TokenKind } from '../storage/generated/enums.ts';
import type { Store } from '../storage/open-store.ts';
import { statusPath } from '../submissions/contract.ts';
import { submissionOpenedBy } from '../submissions/status-key.ts';

const keySchema = z.object({ key: z.string() });

export async function identify({ db, statusSecret }: Store, request: FastifyRequest): Promise<Caller> {
  const url = request.routeOptions.url ?? '';
  if (url.startsWith(statusPath)) {
    const submissionId = submissionOpenedBy(statusSecret, keySchema.parse(request.params).key);
    return submissionId ? { kind: 'status-url', submissionId } : { kind: 'anonymous' };
  }
  const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const token = bearer ?? (url.startsWith('/api/') ? request.cookies[sessionCookie] : undefined);
  const kinds: TokenKind[] = bearer ? ['generated', 'environment', 'api'] : ['session'];
  const holder = token ? await holderOf(db, token, kinds) : null;
  return holder ? { kind: 'person', ...holder } : { kind: 'anonymous' };
}
