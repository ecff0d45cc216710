import type { FastifyRequest } from 'fastify';
import type { Registry } from 'prom-client';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import type { Job } from '../storage/job-queues.ts';
import { queueSoon } from '../storage/job-queues.ts';
import type { Store } from '../storage/open-store.ts';

/** `external` means that the workers are other processes, of which the API knows nothing. */
export const graderStates = ['ok', 'unavailable', 'external'] as const;

/** What the routes are given. */
export interface ApiContext {
  config: Config;
  store: Store;
  log: Logger;
  /** The current state of the grader, and whether the service is shutting down. */
  condition(): { grader: (typeof graderStates)[number]; draining: boolean };
  /** The metrics of the job runner, when it runs in this process. */
  workerMetrics?: Registry | undefined;
}

export const baseUrl = ({ config }: ApiContext, request: FastifyRequest): string =>
  config.publicUrl ?? `${request.protocol}://${request.host}`;

/** Queues jobs that are already committed, without making the request wait for the queue. */
export function enqueue({ store }: ApiContext, request: FastifyRequest, jobs: Job[]): void {
  queueSoon(store.queues, jobs, request.log);
}
