import type { Executor, Replayed } from '../../lanes/lane.ts';
import { replayEach } from '../../lanes/run-each.ts';
import type { Prepared } from './trial.ts';

/** A trial that has been replayed: what went in, and what came out. */
export interface Probe {
  prepared: Prepared;
  replayed: Replayed;
}

interface ProbeRequest {
  prepared: Prepared;
  /** A slow lane may run only some of the trial's blocks. */
  maySample?: boolean;
}

/** Replays the prepared trials in one batch, and returns each request with its probe. */
export async function probeEach<Request extends ProbeRequest>(
  requests: Request[],
  executor: Executor,
): Promise<(Request & { probe: Probe })[]> {
  const batch = requests.map((request) => ({
    request,
    trial: { ...request.prepared.trial, maySample: request.maySample ?? false },
  }));
  const results = await replayEach(batch, executor);
  return results.map(({ request, replayed }) => ({ ...request, probe: { prepared: request.prepared, replayed } }));
}
