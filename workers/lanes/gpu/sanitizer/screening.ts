import { MiB } from '../../../sandbox/job/limits.ts';
import { allFinished } from '../../../system/all-finished.ts';
import type { Seen } from '../../cpu/inspect.ts';
import { type Check, dataBytesOfTrial, engineChecks, type Hazard, type Inspection } from '../../lane.ts';

export interface Inspectors {
  onEngine(inspections: Inspection[]): Promise<(Seen | null)[]>;
  underSanitizer(inspections: Inspection[]): Promise<(Hazard[] | null)[]>;
}

/** The engine keeps a record for every byte, so a larger trial goes straight to the GPU. Padding costs it next to nothing. */
const mostScreenedBytes = 64 * MiB;

const isEngineOnly = ({ check }: Inspection): boolean => engineChecks.some((only) => only === check);
const isScreened = ({ check, trial }: Inspection): boolean =>
  check !== 'memcheck' && dataBytesOfTrial(trial) <= mostScreenedBytes;

/** synccheck misses a barrier that some threads skip if they end soon after, so there the engine's finding stands. */
const engineDecides: readonly Check[] = ['synccheck', ...engineChecks];

/**
 * Each tool of compute-sanitizer costs the GPU a context and its own start-up. memcheck always runs there. The other
 * checks run on the engine first, and only a trial that it finds fault with, or cannot run whole, goes on to the tool.
 */
export async function screenAndInspect(
  inspections: Inspection[],
  inspectors: Inspectors,
): Promise<(Hazard[] | null)[]> {
  const found = new Map<Inspection, Hazard[]>();

  async function sanitize(asked: Inspection[]): Promise<void> {
    if (asked.length === 0) return;
    const results = await inspectors.underSanitizer(asked);
    for (const [i, inspection] of asked.entries()) if (results[i]) found.set(inspection, results[i]);
  }
  async function screen(asked: Inspection[]): Promise<void> {
    const results = await inspectors.onEngine(asked);
    const suspects: Inspection[] = [];
    for (const [i, inspection] of asked.entries()) {
      const { hazards = [], isWhole = false } = results[i] ?? {};
      const isClean = isWhole && hazards.length === 0;
      const stands = hazards.length > 0 && engineDecides.includes(inspection.check);
      if (isClean || stands) found.set(inspection, hazards);
      else if (!isEngineOnly(inspection)) suspects.push(inspection);
    }
    await sanitize(suspects);
  }

  const screened = inspections.filter((inspection) => isEngineOnly(inspection) || isScreened(inspection));
  await allFinished([screen(screened), sanitize(inspections.filter((inspection) => !screened.includes(inspection)))]);
  return inspections.map((inspection) => found.get(inspection) ?? null);
}
