import { allFinished } from '../../system/all-finished.ts';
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
  const found = new Map<Inspection | undefined, Seen>();
  await allFinished(
    [...new Set(inspections.map(({ check }) => check))].map(async (check) => {
      const asked = inspections.filter((inspection) => inspection.check === check);
      const executed = await engine.execute(
        asked.map(({ trial }) => trial),
        check,
        seconds,
        signal,
      );
      for (const [i, { status, hazards, partial }] of executed.entries()) {
        if (status === 'ok' || hazards.length > 0)
          found.set(asked[i], { hazards, isWhole: status === 'ok' && !partial });
      }
    }),
  );
  return inspections.map((inspection) => found.get(inspection) ?? null);
}
