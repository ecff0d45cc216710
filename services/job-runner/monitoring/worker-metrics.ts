import { Histogram, Registry } from 'prom-client';

export interface WorkerMetrics {
  registry: Registry;
  jobSeconds: Histogram<'step' | 'outcome'>;
  stageSeconds: Histogram<'stage'>;
}

const buckets = [0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300, 1200];

/** The timings that only the process that runs the jobs can measure. */
export function createWorkerMetrics(): WorkerMetrics {
  const registry = new Registry();
  return {
    registry,
    jobSeconds: new Histogram({
      name: 'warpgrade_job_seconds',
      help: 'Time that this worker held a job, by how that ended',
      labelNames: ['step', 'outcome'] as const,
      buckets,
      registers: [registry],
    }),
    stageSeconds: new Histogram({
      name: 'warpgrade_stage_seconds',
      help: 'Time in each stage of the runs that this worker examined',
      labelNames: ['stage'] as const,
      buckets,
      registers: [registry],
    }),
  };
}
