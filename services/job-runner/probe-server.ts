import fastify from 'fastify';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { bearsOneOf, metricsNeedToken } from '../http/bearer.ts';
import { WorkerState } from '../storage/generated/enums.ts';
import type { JobRunner } from './start-job-runner.ts';

function createRegistry(jobRunner: JobRunner): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: 'warpgrade_grader_state',
    help: 'Is 1 for the state that each grader of this worker is in',
    labelNames: ['gpu', 'state'],
    registers,
    collect() {
      for (const { gpu, state: own } of jobRunner.condition().graders) {
        for (const state of Object.values(WorkerState)) this.set({ gpu: gpu ?? '', state }, Number(state === own));
      }
    },
  });
  new Gauge({
    name: 'warpgrade_grader_fault',
    help: 'Why a grader is out of the pool',
    labelNames: ['gpu', 'cause'],
    registers,
    collect() {
      this.reset();
      for (const { gpu, cause } of jobRunner.condition().graders) {
        if (cause) this.set({ gpu: gpu ?? '', cause: cause.slice(0, 200) }, 1);
      }
    },
  });
  return Registry.merge([registry, jobRunner.metrics]);
}

/** Serves a worker's probes and metrics. `/healthz` stays 200 during an outage, because a restart would not help. */
export async function serveWorker(
  jobRunner: JobRunner,
  address: { host: string; port: number },
  metricsTokens: string[],
): Promise<{ url: string; close(): Promise<void> }> {
  const registry = createRegistry(jobRunner);
  const app = fastify({ forceCloseConnections: true });
  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async (_, reply) => {
    const condition = jobRunner.condition();
    return reply.status(condition.ready ? 200 : 503).send(condition);
  });
  app.get('/metrics', async (request, reply) => {
    if (bearsOneOf(request, metricsTokens)) return reply.type(registry.contentType).send(await registry.metrics());
    return reply
      .status(401)
      .header('www-authenticate', 'Bearer')
      .send({ errorCode: 'unauthorised', error: metricsNeedToken });
  });
  return { url: await app.listen(address), close: () => app.close() };
}
