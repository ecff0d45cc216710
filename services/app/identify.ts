import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { sessionCookie } from '../accounts/sessions.ts';
import { holderOf } from '../accounts/tokens.ts';
import { bearerOf, bearsOneOf } from '../http/bearer.ts';
import type { Caller } from '../http/caller.ts';
import type { ApiContext } from '../http/context.ts';
import type { TokenKind } from '../storage/generated/enums.ts';
import { statusPath } from '../submissions/contract.ts';
import { submissionOpenedBy } from '../submissions/status-key.ts';

const keySchema = z.object({ key: z.string() });

export async function identify({ store, config }: ApiContext, request: FastifyRequest): Promise<Caller> {
  const url = request.routeOptions.url ?? '';
  if (url.startsWith(statusPath)) {
    const opened = submissionOpenedBy(store.statusSecret, keySchema.parse(request.params).key);
    return opened ? { kind: 'status-url', ...opened } : { kind: 'anonymous' };
  }
  // A scraper is not looked up, because it must be answered while the database is down.
  if (url === '/metrics' && bearsOneOf(request, config.metricsTokens)) return { kind: 'anonymous' };
  const bearer = bearerOf(request);
  const token = bearer ?? (url.startsWith('/api/') ? request.cookies[sessionCookie] : undefined);
  const kinds: TokenKind[] = bearer ? ['generated', 'environment', 'api'] : ['session'];
  const holder = token ? await holderOf(store.db, token, kinds) : null;
  return holder ? { kind: 'person', ...holder } : { kind: 'anonymous' };
}
