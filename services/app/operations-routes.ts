import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { Registry } from 'prom-client';
import { z } from 'zod';
import { bearsOneOf, metricsNeedToken } from '../http/bearer.ts';
import { type ApiContext, graderStates } from '../http/context.ts';
import { Refusal } from '../http/errors.ts';
import { isReachable } from '../storage/database.ts';
import type { Metrics } from './metrics.ts';

const healthSchema = z.object({
  status: z.enum(['ok', 'degraded', 'down']).describe('`degraded` accepts submissions but cannot grade them yet.'),
  database: z.enum(['ok', 'unavailable']),
  queues: z.enum(['ok', 'unavailable']),
  grader: z.enum(graderStates),
});

const readinessSchema = healthSchema.omit({ status: true }).extend({
  ready: z.boolean().describe('It can take submissions, whether or not they can be graded yet.'),
  draining: z.boolean(),
});

export const operationsRoutes: FastifyPluginAsyncZod<ApiContext & { metrics: Metrics }> = async (app, context) => {
  const { store, condition, metrics, workerMetrics } = context;
  const tags = ['operations'];
  const registry = workerMetrics ? Registry.merge([metrics.registry, workerMetrics]) : metrics.registry;

  async function probe() {
    const stateOf = (isUp: boolean) => (isUp ? 'ok' : 'unavailable');
    return {
      database: stateOf(await isReachable(store.db)),
      queues: stateOf(store.queuesConnected()),
      ...condition(),
    } as const;
  }

  app.get(
    '/healthz',
    {
      schema: {
        tags,
        summary: 'The state of the database, the queues and an embedded grader',
        response: { 200: healthSchema, 503: healthSchema },
      },
    },
    async (_, reply) => {
      const { database, queues, grader } = await probe();
      if (database !== 'ok') return reply.status(503).send({ status: 'down', database, queues, grader });
      const status = queues === 'ok' && grader !== 'unavailable' ? 'ok' : 'degraded';
      return reply.send({ status, database, queues, grader });
    },
  );

  app.get(
    '/readyz',
    {
      schema: {
        tags,
        summary: 'Whether the service can take submissions',
        response: { 200: readinessSchema, 503: readinessSchema },
      },
    },
    async (_, reply) => {
      const state = await probe();
      const ready = state.database === 'ok' && !state.draining;
      return reply.status(ready ? 200 : 503).send({ ready, ...state });
    },
  );

  app.get(
    '/metrics',
    { schema: { tags, summary: 'Prometheus metrics', security: [{ bearer: [] }] } },
    async (request, reply) => {
      const { caller } = request;
      const isAllowed = bearsOneOf(request, context.config.metricsTokens) || (caller.kind === 'person' && caller.admin);
      if (!isAllowed) throw new Refusal(401, 'unauthorised', metricsNeedToken);
      await metrics.refresh(store.queuesConnected());
      return reply.type(registry.contentType).send(await registry.metrics());
    },
  );

  app.get('/openapi.json', { schema: { tags, summary: 'This document' } }, async () => app.swagger());
};
