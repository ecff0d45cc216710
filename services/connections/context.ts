import { EventEmitter } from 'node:events';
import type { ApiContext } from '../http/context.ts';
import { guardedHttp, type Http } from './outbound/http.ts';
import { type KeySets, keySets } from './outbound/key-sets.ts';
import type { TokenCache } from './systems/lti/access-tokens.ts';

/** What the routes and the background work of this folder are given. */
export interface Hub extends ApiContext {
  http: Http;
  keySets: KeySets;
  tokens: TokenCache;
  /** Emits `work` when there is some, so that it need not wait for the next round. */
  bell: EventEmitter;
}

export function createHub(context: ApiContext): Hub {
  const http = guardedHttp(context.config.lms.hosts);
  return { ...context, http, keySets: keySets(http), tokens: new Map(), bell: new EventEmitter() };
}
