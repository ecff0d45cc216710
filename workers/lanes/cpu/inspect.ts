import { allFinished } from '../../system/all-finished.ts';
import { withResults } from '../../system/with-results.ts';
import type { Hazard, Inspection } from '../lane.ts';
import type { LoadedEngine } from './engine.ts';

export interface Seen {
  hazards: Hazard[];
  /** Every block ran to its end. */
  isWhole: boolean;
}

/** Runs each trial under the engine's counterpart of its check. Null for one that it could not run. */
export async function inspect(
  engine: LoadedEngine,
  inspections: Inspection[],
  seconds: number,
  signal?: AbortSignal,
): Promise<(Seen | null)[]> {
  const found = new Map<Inspection, Seen>();
  await allFinished(
    [...new Set(inspections.map(({ check }) => check))].map(async (check) => {
      const asked = inspections.filter((inspection) => inspection.check === check);
      const executed = await engine.execute(
        asked.map(({ trial }) => trial),
        check,
        seconds,
        signal,
      );
      for (const { item, result } of withResults(asked, executed)) {
        const { status, hazards, partial } = result;
        if (status === 'ok' || hazards.length > 0) found.set(item, { hazards, isWhole: status === 'ok' && !partial });
      }
    }),
  );
  return inspections.map((inspection) => found.get(inspection) ?? null);
}
