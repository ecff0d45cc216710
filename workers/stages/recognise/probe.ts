import { computeReferences } from '../../../core/tasks/reference/calls.ts';
import type { Problem } from '../../../core/tasks/reference/task.ts';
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
  /** The problems that the result will be compared with. A pack's references for them are run too. */
  problems: Problem[];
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
  const finished = results.filter(({ replayed }) => replayed.status === 'ok').map(({ request }) => request);
  await computeReferences(
    finished.flatMap(({ problems, prepared: { data } }) => problems.map((problem) => ({ problem, data }))),
  );
  return results.map(({ request, replayed }) => ({ ...request, probe: { prepared: request.prepared, replayed } }));
}
