import { setImmediate } from 'node:timers/promises';
import type { Comparison } from '../../../core/tasks/reference/compare.ts';
import { isTotal, type Reading, type Sizes } from '../../../core/tasks/reference/task.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import type { Probe } from '../recognise/match.ts';
import { judge, prepare, returnedFor, startable, type Variation } from '../recognise/trial.ts';

/** One replay of a binding, to be compared with its reading's reference. */
export interface Request extends Pick<Variation, 'resizing' | 'launch' | 'carried'> {
  binding: Binding;
  reading: Reading;
  data: NonNullable<Variation['data']>;
}

export interface Checked extends Request {
  sizes: Sizes;
  probe: Probe | null;
  /** Null where the kernel did not finish. */
  comparison: Comparison | null;
}

export type Checker = <R extends Request>(requests: R[]) => Promise<(R & Checked)[]>;

/** Recognition has already seen whether the grid covers the result, and each element of it is judged by itself. */
const maySample = (request: Request | undefined): boolean =>
  request?.data === 'fractions' && request.binding.sequence.steps.length === 1 && !isTotal(request.reading);

export const checker =
  (executor: Executor, seed: string): Checker =>
  async (requests) => {
    const prepared = requests.map(({ binding, reading, data, resizing, carried, launch = startable }) =>
      prepare(binding.sequence, { data, resizing, carried, launch, returned: returnedFor(reading) }, seed),
    );
    const replayed = await executor.replay(
      prepared.map(({ trial }, i) => ({ ...trial, maySample: maySample(requests[i]) })),
    );
    const results = [];
    for (const [i, request] of requests.entries()) {
      const probe = prepared[i] && replayed[i] ? { prepared: prepared[i], replayed: replayed[i] } : null;
      const sizes = request.resizing?.sizes ?? request.reading.sizes;
      const comparison = probe && judge(request.reading, sizes, probe.prepared, probe.replayed);
      results.push({ ...request, sizes, probe, comparison });
      await setImmediate();
    }
    return results;
  };
