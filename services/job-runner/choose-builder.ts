import type { Database } from '../storage/database.ts';
import { examinationBacklog } from '../submissions/runs/runs.ts';
import type { GraderHealth } from './monitoring/grader-health.ts';

/**
 * Returns a function that picks the grader for each build. A build can be examined only on the architecture that it was
 * compiled for, so the architecture with the shortest backlog per GPU is picked. The work gets null when no grader is
 * ready.
 */
export function builderChoice(db: Database, graders: GraderHealth[]) {
  // Ties go to the earliest grader in this list, and a grader that is picked moves to its end.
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

    inTurn.splice(inTurn.indexOf(builder), 1);
    inTurn.push(builder);
    building.push(builder.grader.architecture);
    return work(builder).finally(() => building.splice(building.indexOf(builder.grader.architecture), 1));
  };
}
