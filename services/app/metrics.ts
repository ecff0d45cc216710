import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { type Database, isReachable } from '../storage/database.ts';
import { type MetricValues, readMetricValues } from './metric-values.ts';

export interface Metrics {
  registry: Registry;
  requestSeconds: Histogram<'method' | 'route' | 'status'>;
  /** Reads the gauges' values again. Call it before each scrape. */
  refresh(queuesConnected: boolean): Promise<void>;
}

const gauges: Record<keyof MetricValues, { name: string; label: string; help: string }> = {
  runs: { name: 'runs', label: 'status', help: 'Grading runs by status' },
  backlog: { name: 'backlog', label: 'step', help: 'Unfinished jobs by the step that they are in or waiting for' },
  oldestSeconds: {
    name: 'oldest_waiting_seconds',
    label: 'work',
    help: "Age of the oldest unfinished run, bulk regrade's run, parcel for an LMS and arrival from one",
  },
  workers: { name: 'workers', label: 'state', help: 'Graders by state, one for each GPU' },
  slots: { name: 'ready_slots', label: 'lane', help: 'Examinations that the pool can run at once' },
  deadLetters: { name: 'dead_letters', label: 'kind', help: 'Work that failed by our fault and waits to be retried' },
  outbox: { name: 'outbox', label: 'state', help: 'Parcels that have not reached their LMS' },
};

/** The gauges are counted in the database at each scrape, so they cover workers on other hosts too. */
export function createMetrics(db: Database): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const up = new Gauge({ name: 'warpgrade_up', help: 'Whether a server answers', labelNames: ['server'], registers });
  const counted = Object.entries(gauges).map(([metric, { name, label, help }]) => ({
    metric: metric as keyof MetricValues,
    gauge: new Gauge({ name: `warpgrade_${name}`, help, labelNames: [label], registers }),
  }));
  const requestSeconds = new Histogram({
    name: 'warpgrade_http_request_seconds',
    help: 'Time taken to answer a request',
    labelNames: ['method', 'route', 'status'] as const,
    registers,
  });

  /** When the database is unreachable its gauges are left empty, because a stale value would silence an alert. */
  async function refresh(queuesConnected: boolean): Promise<void> {
    const values = (await isReachable(db)) ? await readMetricValues(db) : null;
    up.set({ server: 'database' }, Number(values !== null));
    up.set({ server: 'queues' }, Number(queuesConnected));
    for (const { metric, gauge } of counted) {
      gauge.reset();
      for (const [label, value] of Object.entries(values?.[metric] ?? {})) gauge.labels(label).set(value);
    }
  }
  return { registry, requestSeconds, refresh };
}
