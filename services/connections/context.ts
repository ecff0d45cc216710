import { EventEmitter } from 'node:events';
import type { ApiContext } from '../http/context.ts';
import { guardedHttp, type Http } from './outbound/http.ts';
import { type KeySets, keySets } from './outbound/key-sets.ts';
import type { TokenCache } from './systems/lti/access-tokens.ts';

/** What the routes and the background work of this folder are given. */
export interface ConnectionContext extends ApiContext {
  http: Http;
  keySets: KeySets;
  tokens: TokenCache;
  /** Emits `work` to wake the background loops, so that new work need not wait for their next round. */
  wakeUp: EventEmitter;
}

export function createConnectionContext(context: ApiContext): ConnectionContext {
  const http = guardedHttp(context.config.lms.hosts);
  return { ...context, http, keySets: keySets(http), tokens: new Map(), wakeUp: new EventEmitter() };
}
