import type { Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { agrees } from '../../../core/tasks/reference/compare.ts';
import { isTotal } from '../../../core/tasks/reference/task.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import { prepare, startable } from '../recognise/trial.ts';
import type { Checked } from './checks.ts';

/** A kernel with a wrong result that no check accounts for, at its own size or at one of `checked`. */
export interface Suspect {
  binding: Binding;
  checked: Checked[];
}

/**
 * Where each reads shared memory that it never set. Tiled kernels often do so harmlessly, in threads that store
 * nothing, so this is only asked of a sum, or of a result that holds the NaN which shared memory starts with.
 */
export async function unsetSharedReads(
  suspects: Suspect[],
  executor: Executor,
  seed: string,
): Promise<Map<Binding, Fact>> {
  const inspections = suspects.flatMap(({ binding, checked }) => {
    const { sequence, reading } = binding;
    if (!reading || !sequence.launches.some(({ kernel }) => kernel.uses.shared)) return [];
    const own = { comparison: binding.comparison, resizing: undefined, launch: startable };
    const failed = [own, ...checked].find(({ comparison }) => comparison?.first && !agrees(comparison));
    if (!failed || !(isTotal(reading) || Number.isNaN(failed.comparison?.first?.got))) return [];
    const { trial } = prepare(sequence, { resizing: failed.resizing, launch: failed.launch ?? startable }, seed);
    return [{ check: 'unset-shared', subject: binding, trial } as const];
  });
  const found = await executor.inspect(inspections);
  return new Map(
    inspections.flatMap(({ subject }, i) => {
      const read = found[i]?.find(({ kind }) => kind === 'uninitialised-read');
      return read ? [[subject, fact('likely-cause/unset-shared', read.at ?? subject.sequence.first.kernel.place)]] : [];
    }),
  );
}
