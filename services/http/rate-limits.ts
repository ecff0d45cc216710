import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { TryLater } from './errors.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * How the rate limit treats a route. `unlimited` is for static files, and for signed events whose senders may not
     * retry. `per-class` is for what every student requests before signing in, where a whole class can share one
     * address.
     */
    allowance?: 'unlimited' | 'per-class';
  }
}

/** The least allowance a minute for a `per-class` route and one address: 4,000 students making three requests each. */
const leastClassAllowance = 12_000;

/** Large enough for every status URL of a very large class, so that no count is evicted within its minute. */
const callersRemembered = 50_000;

const isClass = ({ caller, routeOptions, headers }: FastifyRequest): boolean =>
  caller.kind === 'anonymous' && routeOptions.config.allowance === 'per-class' && !headers.authorization;

/** A whole class can share one address, so callers with a token or a status URL are counted by that instead. */
function keyOf(request: FastifyRequest): string {
  const { caller } = request;
  if (caller.kind === 'person') return `person ${caller.personId}`;
  if (caller.kind === 'status-url') return `submission ${caller.submissionId}`;
  // Anonymous callers are counted for each route, so that one runaway script does not lock a class out of the rest.
  return `${isClass(request) ? 'class' : 'address'} ${normalizeIP(request.ip)} ${request.routeOptions.url}`;
}

/** Adds the rate limit. Call it after adding the hook that identifies the caller. */
export async function limitRates(app: FastifyInstance, perMinute: number): Promise<void> {
  await app.register(rateLimit, {
    global: false,
    timeWindow: 60_000,
    cache: callersRemembered,
    keyGenerator: keyOf,
    max: (request) => (isClass(request) ? Math.max(perMinute, leastClassAllowance) : perMinute),
    allowList: ({ routeOptions }) => routeOptions.config.allowance === 'unlimited',
    errorResponseBuilder: (_, { ttl }) => new TryLater('rate-limited', Math.ceil(ttl / 1000)),
  });
  app.addHook('onRequest', app.rateLimit());
}

/** Sets `allowance` on every route that this plugin adds from now on, including those of third-party plugins. */
export function setAllowance(app: FastifyInstance, allowance: 'unlimited' | 'per-class'): void {
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, allowance };
  });
}
