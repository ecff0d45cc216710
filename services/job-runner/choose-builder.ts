import type { Database } from '../storage/database.ts';
import { examinationBacklog } from '../submissions/runs/runs.ts';
import type { GraderHealth } from './monitoring/grader-health.ts';

/**
 * A build decides which GPUs can examine it, so it is made for the architecture with the least waiting for each of
 * this host's GPUs. A faster card empties its queue sooner and so gets more. Null is given where none is ready.
 */
export function builderChoice(db: Database, graders: GraderHealth[]) {
  // In the order in which ties are broken.
  const inTurn = [...graders];
  const building: string[] = [];

  return async function withBuilder<Result>(work: (builder: GraderHealth | null) => Promise<Result>): Promise<Result> {
    const isMixed = new Set(graders.map(({ grader }) => grader.architecture)).size > 1;
    const backlog = isMixed ? await examinationBacklog(db).catch(() => []) : [];
    const ready = inTurn.filter(({ state }) => state === 'ready');
    function loadOf({ grader: { lane, architecture } }: GraderHealth): number {
      const waiting = backlog.find((each) => each.lane === lane && each.architecture === architecture)?.runs ?? 0;
      const gpus = ready.filter(({ grader }) => grader.architecture === architecture).length;
      return (waiting + building.filter((each) => each === architecture).length) / gpus;
    }
    const [builder] = ready.toSorted((a, b) => loadOf(a) - loadOf(b));
    if (!builder) return work(null);

    inTurn.push(...inTurn.splice(inTurn.indexOf(builder), 1));
    building.push(builder.grader.architecture);
    return work(builder).finally(() => building.splice(building.indexOf(builder.grader.architecture), 1));
  };
}
