import { taskIds } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { agrees } from '../../../core/tasks/reference/compare.ts';
import { isTotal, type Reading, type Task } from '../../../core/tasks/reference/task.ts';
import { taskByName } from '../../../core/tasks/tasks.ts';
import type { Kernel } from '../observe/kernels.ts';
import type { Binding, Unrecognised } from './binding.ts';
import { agreed, type Candidate, wasCutShort, writesFew } from './candidate.ts';
import { choose, type Hypothesis, signs } from './choose.ts';
import { hypothesesOf, isPlanar, spoiledSum } from './hypotheses.ts';
import { bestMatches, isNear } from './match.ts';
import { ruledOutByReplay } from './rule-out.ts';
import { judge } from './trial.ts';

const computes = ({ buffers }: Kernel): boolean =>
  [...buffers.values()].some(({ read }) => read) && [...buffers.values()].some(({ written }) => written);

const prepares = ({ name }: Kernel): boolean => /init|fill|zero|clear|reset|warm|inicia|llena|gen/i.test(name);

/** A kernel with no input or no output computes nothing: it prepares data or warms up, unless it is named after a task. */
export function idleTask({
  sequence: {
    first: { kernel },
  },
  named,
  isHinted,
}: Candidate): Task | null {
  if (computes(kernel) || prepares(kernel)) return null;
  return isHinted ? named : taskByName(kernel.name, null);
}

/** A host may fetch a whole array of which the kernel has filled only the first few elements, with sums. */
const asSeen = (reading: Reading, candidate: Candidate): Reading =>
  reading.leftToHost && isTotal(reading) && candidate.probe?.replayed.status === 'ok' && writesFew(reading, candidate)
    ? { ...reading, leftToHost: false }
    : reading;

/** A sample always has the grid's last block in it. */
function mayFallShort({ probe }: Candidate, reading: Reading): boolean {
  const output = probe?.replayed.outputs.get(reading.output.buffer);
  const { result } = reading.at(reading.sizes);
  return output?.partial === true && result.kind === 'elements' && output.lastChanged + 1 < result.required;
}

function bind({ candidate, reading, sign, hidden, comparison }: Hypothesis): Binding {
  const { sequence, probe } = candidate;
  const { status = 'not-run', error = '', gpuSeconds } = probe?.replayed ?? {};
  const lastChanged = probe?.replayed.outputs.get(reading.output.buffer)?.lastChanged ?? -1;
  const isNamed = candidate.named === reading.task;
  const seen = asSeen(reading, candidate);
  const compared = comparison ?? (probe ? judge(reading, reading.sizes, probe.prepared, probe.replayed) : null);
  return {
    sequence,
    task: reading.task,
    reading: seen,
    basis: signs[sign],
    probe: { status, error, gpuSeconds, written: lastChanged + 1 },
    mayFallShort: mayFallShort(candidate, reading),
    comparison: compared,
    hidden,
    isNamed,
    // Any product of elements fits the first, and any linear stencil the second.
    auxiliary: !isNamed && (seen.leftToHost === true || seen.presumed === 'weights'),
  };
}

/** Later launches may be other work, so it takes more than a name or a shape to count them in. */
function withLaterLaunches(single: Candidate, chain: Candidate, all: Candidate[]): Hypothesis[] {
  const strong = hypothesesOf(chain).filter(({ sign }) => signs[sign] === 'agrees' || signs[sign] === 'near');
  return [...spoiledSum(single, chain, all), ...strong];
}

/** What a kernel is for, from how it did alone and with the launches that follow it; null if it is no attempt at anything. */
export function decide(
  single: Candidate,
  chain: Candidate | undefined,
  all: Candidate[],
): Binding | Unrecognised | null {
  const best = choose([...(chain ? withLaterLaunches(single, chain, all) : []), ...hypothesesOf(single)]);
  if (best && (best.sign === 'right' || best.sign === 'spoils-right-sums')) return bind(best);

  const { sequence, probe } = single;
  const { kernel } = sequence.first;
  const resembles = [
    ...new Set(
      single.readings
        .filter(({ task, speculative }) => !speculative || task === single.named || isPlanar(single))
        .map(({ task }) => task.id),
    ),
  ];
  const unrecognised = (reason: 'unsupported' | 'too-large' | 'no-match', values = {}): Unrecognised => ({
    sequence,
    resembles,
    ruledOut: ruledOutByReplay(single),
    why: fact(`unrecognised/${reason}`, kernel.place, { kernel: kernel.name, ...values }),
  });
  if (kernel.uses.textures) return unrecognised('unsupported', { what: 'cudaTextureObject_t' });
  if (probe?.replayed.status === 'not-run') return unrecognised('unsupported', { what: probe.replayed.error });
  if (single.readings.length > 0 && (!probe || (wasCutShort(single) && !single.matches.some(isNear))))
    return unrecognised('too-large');

  if (best && !(signs[best.sign] === 'behaviour' && kernel.indexesByData)) return bind(best);
  if (computes(kernel)) return unrecognised('no-match');
  const task = idleTask(single);
  // What the host fetches from it may be a task's result, however it was arrived at.
  const delivers = !chain && sequence.buffers.some(({ readBack, writers }) => readBack && writers.length > 0);
  const ignoresArrays = kernel.buffers.size === 0 && sequence.first.call.pointers.length > 1;
  if (!task || !probe) return (delivers || ignoresArrays) && !prepares(kernel) ? unrecognised('no-match') : null;
  const { status, error } = probe.replayed;
  return {
    sequence,
    task,
    reading: null,
    basis: 'name',
    probe: { status, error },
    comparison: null,
    hidden: false,
    isNamed: true,
    auxiliary: false,
  };
}

/** A kernel may solve two tasks at once, as when it adds two vectors and takes their dot product. */
export function secondResults(candidate: Candidate): (Binding | Unrecognised)[] {
  const { sequence, probe } = candidate;
  const first = agreed(candidate)?.reading;
  const isAnother = ({ task, output, data, speculative }: Reading): boolean =>
    task !== first?.task &&
    output.buffer !== first?.output.buffer &&
    !speculative &&
    data.length === first?.data.length &&
    sequence.buffers[output.buffer]?.readBack !== null;
  const others = first && probe ? candidate.readings.filter(isAnother) : [];
  if (!probe || others.length === 0) return [];
  const [best] = bestMatches(others, probe);
  if (best && agrees(best.comparison)) return [bind({ ...best, candidate, sign: 'right', hidden: false })];
  const { name, place } = sequence.first.kernel;
  const resembles = [...new Set(others.map(({ task }) => task.id))];
  return [
    {
      sequence,
      resembles,
      ruledOut: taskIds.filter((task) => !resembles.includes(task)),
      why: fact('unrecognised/no-match', place, { kernel: name }),
    },
  ];
}
