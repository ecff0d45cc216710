import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Progress, Stage } from './progress.ts';

export type Timed = <T>(stage: Stage, work: () => Promise<T>) => Promise<T>;

/**
 * Adds to `timings` the milliseconds in which each stage had any work running, and reports each stage's first start to
 * `progress`.
 */
export function stageTimer(timings: Evidence['timings'], progress?: Progress): Timed {
  const open = new Map<Stage, { jobs: number; since: number }>();
  return async (stage, work) => {
    if (!(stage in timings)) progress?.(stage);
    timings[stage] ??= 0;
    const period = open.get(stage) ?? { jobs: 0, since: performance.now() };
    open.set(stage, period);
    period.jobs++;
    try {
      return await work();
    } finally {
      if (--period.jobs === 0) {
        open.delete(stage);
        timings[stage] += Math.round(performance.now() - period.since);
      }
    }
  };
}
