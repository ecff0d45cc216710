import type { Dim3, Fact, LineTraffic, Measurements, Place, TaskId } from '../../../core/evidence/evidence.ts';
import { volume } from '../../../core/evidence/launches.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { type Device, dataBytesOfTrial, type Executor, type Profiled, type Trial } from '../../lanes/lane.ts';
import { profileEach } from '../../lanes/run-each.ts';
import type { Binding } from '../recognise/binding.ts';
import { prepare } from '../recognise/trial.ts';
import type { SizePlan } from '../validate/size-plans.ts';
import { grown } from './growth.ts';
import { affordableGrid, blocksToFill, forWholeGrid, secondsOf, tooSlowSeconds } from './sample.ts';
import { laterTrials, totalsOf } from './totals.ts';

export interface Subject {
  binding: Binding;
  plan: SizePlan | null;
}

function grownTrial({ binding, plan }: Subject, device: Device, seed: string): Trial | null {
  const { sequence, reading } = binding;
  const { grid, block } = sequence.first.call;
  const wanted = blocksToFill(device, block);
  if (!reading || !plan || volume(grid) >= wanted || secondsOf(binding) > tooSlowSeconds / 2) return null;
  const factor = Math.ceil(((4 * wanted) / volume(grid)) ** (Object.keys(reading.sizes).length > 1 ? 0.5 : 1));
  const larger = grown(sequence, reading, plan, factor);
  if (!larger) return null;
  const launch = () => ({ grid: larger.grid });
  const { trial } = prepare(sequence, { resizing: larger.resizing, firstStepOnly: true, launch }, seed);
  return dataBytesOfTrial(trial) <= 2 ** 28 ? { ...trial, isUntried: true } : null;
}

const wastedSectors = ({ transactions, fewestTransactions }: LineTraffic): number => transactions - fewestTransactions;
const idleLanes = ({ requests, lanes }: LineTraffic): number => 32 * requests - lanes;

function worstLine(
  lines: LineTraffic[],
  accesses: LineTraffic['access'][],
  waste: (counts: LineTraffic) => number,
): Place | null {
  const [worst] = lines
    .filter((counts) => counts.file !== null && accesses.includes(counts.access) && waste(counts) > 0)
    .sort((a, b) => waste(b) - waste(a));
  return worst ? { file: worst.file, line: worst.line } : null;
}

const isProfiled = (result: Profiled | Fact | undefined): result is Profiled =>
  result !== undefined && 'profile' in result;

/** Only a solution's first launch is measured, and the figures of a copy or a transposition say nothing of the task. */
const startsByMoving = ({ binding: { sequence } }: Subject): boolean =>
  sequence.first.kernel.onlyMovesData && sequence.launches.some(({ kernel }) => !kernel.onlyMovesData);

interface LaunchToProfile {
  binding: Binding;
  /** `own` is the student's launch, and `grown` is the same launch enlarged to fill the device. `later` follows `own` in its sequence. */
  size: 'own' | 'grown' | 'later';
  trial: Trial;
  needsLines: boolean;
}

const gridToProfile = (binding: Binding, device: Device): Dim3 | null =>
  affordableGrid(binding.sequence.first.call, secondsOf(binding), device);

function launchesToProfile(subject: Subject, device: Device, seed: string, needsTotals: boolean): LaunchToProfile[] {
  const { binding } = subject;
  const { sequence, probe, reading } = binding;
  const grid = gridToProfile(binding, device);
  const runsWell = reading && probe.status === 'ok' && volume(sequence.first.call.block) <= 1024;
  if (!runsWell || !grid || (startsByMoving(subject) && !needsTotals)) return [];
  const { trial } = prepare(sequence, { firstStepOnly: true, launch: () => ({ grid }) }, seed);
  const own: LaunchToProfile = { binding, size: 'own', trial, needsLines: true };
  if (needsTotals) {
    const later = laterTrials(binding, seed).map((one) => ({
      ...own,
      size: 'later' as const,
      trial: one,
      needsLines: false,
    }));
    return [own, ...later].map((launch) => ({ ...launch, trial: { ...launch.trial, countsTensorOperations: true } }));
  }
  const larger = grownTrial(subject, device, seed);
  return larger ? [own, { binding, size: 'grown', trial: larger, needsLines: false }] : [own];
}

function measurementsOf(
  subject: Subject,
  results: (LaunchToProfile & { profiled: Profiled | Fact })[],
  device: Device,
  needsTotals: boolean,
): Measurements | Fact {
  const { kernel, call } = subject.binding.sequence.first;
  if (startsByMoving(subject) && !needsTotals)
    return fact('not-measured/prepares-input', kernel.place, { kernel: kernel.name });
  if (!gridToProfile(subject.binding, device))
    return fact('not-measured/too-slow', kernel.place, { kernel: kernel.name });
  const sample = results.find(({ size }) => size === 'own')?.profiled;
  const filled = results.find(({ size }) => size === 'grown')?.profiled;
  if (!sample) return fact('not-measured/kernel-fails', kernel.place);
  if (!isProfiled(sample)) return { ...sample, ...kernel.place };
  const own = forWholeGrid(sample, call.grid);
  const later = results.flatMap(({ size, profiled }) =>
    size === 'later' && isProfiled(profiled) ? [profiled.profile] : [],
  );
  const isSample = volume(sample.profile.grid) < volume(call.grid);
  return {
    ...(needsTotals && { totals: totalsOf(subject.binding, [own.profile, ...later], isSample) }),
    own: own.profile,
    filled: !own.profile.fillsDevice && isProfiled(filled) ? filled.profile : null,
    spillBytes: kernel.resources?.spillBytes ?? null,
    scatteredAt: worstLine(own.lines, ['global-load'], wastedSectors) ?? kernel.lines.globalLoad,
    divergentAt: worstLine(own.lines, ['shared-load', 'shared-store'], idleLanes) ?? kernel.lines.sharedStore,
    lines: own.lines,
  };
}

/**
 * Measures each kernel's own launch, and a launch that fills the device where its own does not. For a kernel that was
 * not measured, a fact says why. The solutions of `withTotals` have all their launches measured, tensor cores included.
 */
export async function profile<Kernel extends Subject>(
  kernels: Kernel[],
  executor: Executor,
  device: Device,
  seed: string,
  withTotals: TaskId[] = [],
): Promise<{ kernel: Kernel; measured: Measurements | Fact }[]> {
  const needsTotals = ({ binding }: Kernel): boolean => withTotals.includes(binding.task.id);
  const launches = kernels.flatMap((kernel) => launchesToProfile(kernel, device, seed, needsTotals(kernel)));
  const results = await profileEach(launches, executor);
  return kernels.map((kernel) => {
    const own = results.filter(({ binding }) => binding === kernel.binding);
    return { kernel, measured: measurementsOf(kernel, own, device, needsTotals(kernel)) };
  });
}
