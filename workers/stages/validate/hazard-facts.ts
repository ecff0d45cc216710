import { uniqBy } from 'es-toolkit/array';
import type { CodeCriterionId, Doubt, Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { type Check, checks, type Hazard } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import type { Planned } from './inspections.ts';
import { describeSizes } from './size-plans.ts';

export interface Inspected extends Planned {
  hazards: Hazard[] | null;
}

const mostOfAKind = 3;
const criterionOf: Record<(typeof checks)[number], CodeCriterionId> = {
  memcheck: 'launch',
  initcheck: 'memory',
  racecheck: 'shared-memory',
  synccheck: 'shared-memory',
};

/** Null for a hazard between blocks, which bears on the result itself. */
function factOf(hazard: Hazard, { size, check }: Planned, { sequence, reading }: Binding): Fact | null {
  const at = hazard.at ?? sequence.first.kernel.place;
  if (hazard.kind === 'uninitialised-read') return fact('uninitialised-read', at, { check });
  if (hazard.kind === 'barrier') return fact('barrier-misuse', at, { check });
  if (hazard.kind === 'race') {
    // The textbook's reduction ends in an unrolled `volatile` warp, so a race there gets a remark and costs no level.
    const isTail = hazard.withinWarp && sequence.launches.some(({ kernel }) => kernel.uses.volatileShared);
    return fact(isTail ? 'shared-race-warning' : 'shared-race', at, { otherLine: hazard.other?.line ?? at.line ?? 0 });
  }
  if (hazard.kind !== 'out-of-bounds') return null;
  const { access, space } = hazard;
  if (size === 'extra-block') return fact('out-of-bounds/extra-block', at, { access });
  const variant = space === 'shared' && size !== 'own' ? 'shared-other-size' : space;
  return fact(`out-of-bounds/${variant}`, at, {
    access,
    size: describeSizes(size === 'own' ? (reading?.sizes ?? {}) : size.sizes),
  });
}

const isOverrun = ({ kind }: Hazard): boolean => kind === 'out-of-bounds';

/** Memory past the end of a buffer was never written either, so an overrun also shows up as an uninitialised read. */
function repeatsAnOverrun({ kind, at }: Hazard, inspected: Inspected[]): boolean {
  const isOnSameLine = (other: Hazard): boolean => isOverrun(other) && other.at?.line === at?.line;
  return (
    kind === 'uninitialised-read' &&
    inspected.some(({ hazards, size }) => size !== 'extra-block' && hazards?.some(isOnSameLine))
  );
}

/** Whether a check missed too many of its launches to be believed. */
function wasBlind(check: Check, inspected: Inspected[], hasOverrun: boolean): boolean {
  const runs = inspected.filter((inspection) => inspection.check === check);
  const missed = runs.filter(({ hazards }) => hazards === null);
  // memcheck has to see every launch, unless it has already found an overrun, which may have ended the others.
  if (check === 'memcheck' && !hasOverrun) return missed.length > 0;
  return runs.length > 0 && missed.length === runs.length;
}

/** What the checks found, once for each line, and a doubt for each check that never saw a launch. */
export function hazardFacts(binding: Binding, inspected: Inspected[]): { facts: Fact[]; doubts: Doubt[] } {
  const all = inspected.flatMap((inspection) =>
    (inspection.hazards ?? [])
      .filter((hazard) => !repeatsAnOverrun(hazard, inspected))
      .flatMap((hazard) => factOf(hazard, inspection, binding) ?? []),
  );
  const byLine = uniqBy(all, ({ code, file, line }) => `${code} ${file}:${line}`);
  const facts = byLine.filter(
    (one, i) => byLine.slice(0, i).filter(({ code }) => code === one.code).length < mostOfAKind,
  );

  const hasOverrun = inspected.some(({ hazards }) => hazards?.some(isOverrun));
  const doubts = checks
    .filter((check) => wasBlind(check, inspected, hasOverrun))
    .map((tool) => ({
      criterion: criterionOf[tool],
      undecided: !hasOverrun,
      why: fact('not-measured/sanitizer', binding.sequence.first.kernel.place, { tool }),
    }));
  return { facts, doubts };
}
