import type { CodeCriterionId, Doubt, Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { type Check, checks, type Hazard } from '../../lanes/lane.ts';
import { uniqueBy } from '../../system/unique-by.ts';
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
    // An unrolled `volatile` tail is the textbook's own; it is worth a remark, not a level.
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

/** What the checks found, once for each line, and a doubt for each check that never saw a launch. */
export function hazardFacts(binding: Binding, inspected: Inspected[]): { facts: Fact[]; doubts: Doubt[] } {
  const overruns = inspected.some(({ hazards }) => hazards?.some(({ kind }) => kind === 'out-of-bounds'));
  const all = inspected.flatMap((inspection) =>
    (inspection.hazards ?? [])
      // Memory past the end of a buffer was never written either; that is one fault, not two.
      .filter(
        ({ kind, at }) =>
          kind !== 'uninitialised-read' ||
          !overruns ||
          !inspected.some(
            ({ hazards, size }) =>
              size !== 'extra-block' &&
              hazards?.some((other) => other.kind === 'out-of-bounds' && other.at?.line === at?.line),
          ),
      )
      .flatMap((hazard) => factOf(hazard, inspection, binding) ?? []),
  );
  const byLine = uniqueBy(all, ({ code, file, line }) => `${code} ${file}:${line}`);
  const facts = byLine.filter(
    (one, i) => byLine.slice(0, i).filter(({ code }) => code === one.code).length < mostOfAKind,
  );

  const blind = (check: Check): boolean => {
    const runs = inspected.filter((inspection) => inspection.check === check);
    // A trial that an overrun ends is already accounted for.
    return (
      runs.length > 0 && runs[overruns || check !== 'memcheck' ? 'every' : 'some'](({ hazards }) => hazards === null)
    );
  };
  const doubts = checks.filter(blind).map((tool) => ({
    criterion: criterionOf[tool],
    undecided: !overruns,
    why: fact('not-measured/sanitizer', binding.sequence.first.kernel.place, { tool }),
  }));
  return { facts, doubts };
}
