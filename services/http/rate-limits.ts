import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { TryLater } from './errors.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * `never`: files, which touch no database, and signed events, whose senders may not try again.
     * `as-class`: what every student asks for before they can be told apart.
     */
    counted?: 'never' | 'as-class';
  }
}

/** A minute's allowance for one such route from one address: 4,000 students, asking three times each. */
const leastClassAllowance = 12_000;

/** More than one for each status URL of a very large class, so that no count is forgotten within its minute. */
const callersRemembered = 50_000;

const isClass = ({ caller, routeOptions, headers }: FastifyRequest): boolean =>
  caller.kind === 'anonymous' && routeOptions.config.counted === 'as-class' && !headers.authorization;

/** A whole class can share one address, so whoever has shown a token or a status URL is counted by that instead. */
function keyOf(request: FastifyRequest): string {
  const { caller } = request;
  if (caller.kind === 'person') return `person ${caller.personId}`;
  if (caller.kind === 'status-url') return `submission ${caller.submissionId}`;
  // By route too, so that one student's runaway script does not lock the others out of everything else.
  return `${isClass(request) ? 'class' : 'address'} ${normalizeIP(request.ip)} ${request.routeOptions.url}`;
}

/** Its hook has to follow the one that identifies the caller. */
export async function limitRates(app: FastifyInstance, perMinute: number): Promise<void> {
  await app.register(rateLimit, {
    global: false,
    timeWindow: 60_000,
    cache: callersRemembered,
    keyGenerator: keyOf,
    max: (request) => (isClass(request) ? Math.max(perMinute, leastClassAllowance) : perMinute),
    allowList: ({ routeOptions }) => routeOptions.config.counted === 'never',
    errorResponseBuilder: (_, { ttl }) => new TryLater('rate-limited', Math.ceil(ttl / 1000)),
  });
  app.addHook('onRequest', app.rateLimit());
}

/** For every route that this plugin adds from now on, those of other people's plugins included. */
export function countRoutes(app: FastifyInstance, counted: 'never' | 'as-class'): void {
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, counted };
  });
}
