import type { Doubt, Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { collectsIntoBins, isTotal } from '../../../core/tasks/reference/task.ts';
import type { Hazard } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import type { Inspected } from './hazard-facts.ts';

type BlockRace = Extract<Hazard, { kind: 'block-order' | 'lost-update' }>;

/**
 * Judges a kernel whose result came out right although its blocks race. Blocks that add to one total without an atomic
 * lose sums on any GPU. Other races may never show, so a person decides.
 */
export function betweenBlocks(
  { reading, sequence }: Binding,
  inspected: Inspected[],
): { wrong: Fact | null; doubts: Doubt[] } {
  const races = inspected
    .flatMap(({ hazards }) => hazards ?? [])
    .filter((hazard): hazard is BlockRace => hazard.kind === 'block-order' || hazard.kind === 'lost-update');
  const { place } = sequence.first.kernel;
  const lost = races.find(({ kind }) => kind === 'lost-update');
  if (lost && reading && (isTotal(reading) || collectsIntoBins(reading))) {
    return {
      wrong: fact('wrong-result/lost-update', lost.at ?? place, { otherLine: lost.other?.line ?? 0 }),
      doubts: [],
    };
  }
  const doubts = races.slice(0, 1).map((race): Doubt => {
    const otherLine = race.other?.line ?? 0;
    return { criterion: 'correctness', undecided: false, why: fact('block-order', race.at ?? place, { otherLine }) };
  });
  return { wrong: null, doubts };
}
