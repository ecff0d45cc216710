import type { Fact, LineTraffic, Measurements, Place } from '../../../core/evidence/evidence.ts';
import { volume } from '../../../core/evidence/launches.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Device, Executor, Profiled, Trial } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import { prepare } from '../recognise/trial.ts';
import type { SizePlan } from '../validate/size-plans.ts';
import { grown } from './growth.ts';
import { affordableGrid, blocksToFill, forWholeGrid, secondsOf, tooSlowSeconds } from './sample.ts';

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
  return trial.buffers.reduce((total, { bytes }) => total + bytes, 0) <= 2 ** 28 ? trial : null;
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

/** Measures each kernel's own launch, and a launch that fills the device where its own does not. */
export async function profile(
  subjects: Subject[],
  executor: Executor,
  device: Device,
  seed: string,
): Promise<(Measurements | Fact)[]> {
  const runs = subjects.map((subject) => {
    const { sequence, probe, reading } = subject.binding;
    const grid = affordableGrid(sequence.first.call, secondsOf(subject.binding), device);
    const runsWell = reading && probe.status === 'ok' && volume(sequence.first.call.block) <= 1024;
    if (!runsWell || !grid || startsByMoving(subject)) return { own: null, grown: null, isTooSlow: !grid };
    const own = prepare(sequence, { firstStepOnly: true, launch: () => ({ grid }) }, seed).trial;
    return { own, grown: grownTrial(subject, device, seed), isTooSlow: false };
  });
  // Grown launches go last: they are the ones that have not been tried.
  const trials = [...runs.map(({ own }) => own), ...runs.map(({ grown }) => grown)].filter((trial) => trial !== null);
  const results = trials.length > 0 ? await executor.profile(trials, runs.filter(({ own }) => own).length) : [];
  const resultOf = (trial: Trial | null | undefined): Profiled | Fact | undefined =>
    trial ? results[trials.indexOf(trial)] : undefined;

  return subjects.map((subject, i) => {
    const { kernel } = subject.binding.sequence.first;
    if (startsByMoving(subject)) return fact('not-measured/prepares-input', kernel.place, { kernel: kernel.name });
    if (runs[i]?.isTooSlow) return fact('not-measured/too-slow', kernel.place, { kernel: kernel.name });
    const [sample, filled] = [resultOf(runs[i]?.own), resultOf(runs[i]?.grown)];
    if (!isProfiled(sample)) return { ...(sample ?? fact('not-measured/kernel-fails', kernel.place)), ...kernel.place };
    const own = forWholeGrid(sample, subject.binding.sequence.first.call.grid);
    return {
      own: own.profile,
      filled: !own.profile.fillsDevice && isProfiled(filled) ? filled.profile : null,
      spillBytes: kernel.resources?.spillBytes ?? null,
      scatteredAt: worstLine(own.lines, ['global-load'], wastedSectors) ?? kernel.lines.globalLoad,
      divergentAt: worstLine(own.lines, ['shared-load', 'shared-store'], idleLanes) ?? kernel.lines.sharedStore,
      lines: own.lines,
    };
  });
}
