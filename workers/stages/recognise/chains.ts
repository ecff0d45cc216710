import { uniqBy, zip } from 'es-toolkit/array';
import { volume } from '../../../core/evidence/launches.ts';
import { type Launch, readsOf, type Touch } from '../observe/data-flow.ts';
import type { Call, CopyCall, Trace } from '../observe/trace.ts';

/** A launch and the later steps that work on its results before the host sees them. */
export interface Chain {
  steps: [Launch, ...(Launch | CopyCall)[]];
  /** The byte range of each allocation that the host reads while it holds those results. */
  readBack: Map<number, { from: number; to: number }>;
  /** The steps are launches of one kernel on the same arrays, each told by its arguments which part to do. */
  inChunks?: boolean;
  /**
   * A later kernel of the chain goes on to other parts of the same results, so the steps alone give no whole answer.
   */
  isFragment?: boolean;
}

/** Enough for a reduction that halves 2^40 elements one launch at a time. */
const mostSteps = 40;

export const usualBlockSizes = [128, 256];

export const isLaunch = (step: Launch | CopyCall): step is Launch => 'kernel' in step;

const identity = ({ call }: Launch): string => [call.kernel, call.grid, call.block, call.parameters].join();

function takesAnotherPart({ kernel, touches }: Launch, { steps }: Chain, results: Set<number>): boolean {
  const before = steps
    .slice(1)
    .filter(isLaunch)
    .flatMap((step) => (step.kernel === kernel ? step.touches : []));
  return touches.some(({ allocation, offset, read }) => {
    const offsets = before.filter((touch) => touch.allocation === allocation).map((touch) => touch.offset);
    return read && results.has(allocation) && offsets.length > 0 && !offsets.includes(offset);
  });
}

/** The allocation that a copy or a fill sets afresh, whole or as it was set for `first`: a timing loop's next round. */
function replacedBy(call: Call, first: Launch, trace: Trace): number | null {
  if ((call.op !== 'copy' && call.op !== 'fill') || !call.to || call.code !== 0) return null;
  const { allocation, offset } = call.to;
  const earlier = first.touches.find((touch) => touch.read && touch.allocation === allocation)?.history.at(-1);
  const isAsBefore = earlier?.from === offset && earlier.to === offset + call.bytes;
  return isAsBefore || call.bytes === trace.allocations.get(allocation)?.bytes ? allocation : null;
}

/**
 * Whether a launch works on the chain's results. One that adds up other data into another element of an array of totals
 * does not.
 */
function continues({ touches }: Launch, { steps }: Chain, holdsResult: (allocation: number) => boolean): boolean {
  const before = steps.filter(isLaunch).flatMap((step) => step.touches);
  const hasOwnData = touches.some(({ allocation, read, written }) => read && !written && !holdsResult(allocation));
  const isOwnTotal = ({ allocation, offset, written }: Touch): boolean =>
    hasOwnData && written && !before.some((touch) => touch.allocation === allocation && touch.offset === offset);
  return touches.some((touch) => touch.read && holdsResult(touch.allocation) && !isOwnTotal(touch));
}

/** Follows the results of `first` through the trace. Without `extend`, later launches are left out. */
export function chainFrom(first: Launch, launches: Launch[], trace: Trace, extend: boolean): Chain {
  const chain: Chain = { steps: [first], readBack: new Map() };
  const byIndex = new Map(launches.map((launch) => [launch.index, launch]));
  const results = new Set(first.touches.filter(({ written }) => written).map(({ allocation }) => allocation));
  const seen = new Set([identity(first)]);
  // A later round may leave the same results in these, so what the host reads from them still counts.
  const replaced = new Set<number>();
  const holdsResult = (allocation: number): boolean => results.has(allocation) && !replaced.has(allocation);
  // A kernel that reads nothing only prepares memory, and must not stand for those that follow it.
  let isOpen = extend && first.touches.some(({ read }) => read);

  for (let index = first.index + 1; index < trace.calls.length && results.size > 0; index++) {
    const call = trace.calls[index];
    if (!call) break;
    for (const { allocation, from, to } of readsOf(call, trace).filter((read) => results.has(read.allocation))) {
      const known = chain.readBack.get(allocation) ?? { from, to };
      chain.readBack.set(allocation, { from: Math.min(known.from, from), to: Math.max(known.to, to) });
      // Waiting exposes managed memory whether or not the host looks, so only a copy ends the chain.
      if (!call.exposed.includes(allocation)) isOpen = false;
    }
    const launch = byIndex.get(index);
    // The host zeroes managed memory with no call.
    for (const { allocation, data } of launch?.call.pointers ?? []) if (data?.zero) replaced.add(allocation);
    isOpen &&= chain.steps.length < mostSteps;
    if (launch && seen.has(identity(launch))) isOpen = false;
    else if (launch) {
      const joins = isOpen && continues(launch, chain, holdsResult);
      if (joins) {
        chain.steps.push(launch);
        seen.add(identity(launch));
      } else if (takesAnotherPart(launch, chain, results)) chain.isFragment = true;
      for (const { allocation } of launch.touches.filter(({ written }) => written)) {
        if (joins) {
          results.add(allocation);
          replaced.delete(allocation);
          chain.readBack.delete(allocation);
        } else results.delete(allocation);
      }
    } else if (
      call.op === 'copy' &&
      call.to &&
      call.from &&
      !call.data &&
      isOpen &&
      holdsResult(call.from.allocation)
    ) {
      chain.steps.push(call);
      results.add(call.to.allocation);
      replaced.delete(call.to.allocation);
    } else {
      const allocation = replacedBy(call, first, trace);
      if (allocation !== null) replaced.add(allocation);
    }
  }
  return chain;
}

/** `first` with the launches that may do the other parts of its work, as on several streams; null if there are none. */
export function chunksAround(first: Launch, launches: Launch[]): Chain | null {
  const arrays = ({ call }: Launch): string =>
    JSON.stringify([call.kernel, call.block, call.pointers.map(({ allocation, offset }) => [allocation, offset])]);
  const [leader, ...rest] = uniqBy(
    launches.filter((launch) => arrays(launch) === arrays(first)),
    ({ call }) => call.parameters,
  );
  const last = rest.at(-1);
  if (!leader || !last || rest.length >= mostSteps) return null;
  // Each part of an input may arrive just before its own launch.
  const touches = leader.touches.map((touch, i) =>
    touch.read ? { ...touch, history: last.touches[i]?.history.filter(({ by }) => by !== 'device') ?? [] } : touch,
  );
  return { steps: [{ ...leader, touches }, ...rest], readBack: new Map(), inChunks: true };
}

/**
 * The launch that stands for several of one kernel: one that started, on input that the program had prepared, at
 * a usual block size if it tried several, and the largest of those, which leaves warm-ups out.
 */
function representative(launches: Launch[]): Launch[] {
  const merits = ({ call, touches }: Launch): number[] => [
    Number(call.code === 0),
    Number(touches.every(({ read, written, history }) => !read || written || history.length > 0)),
    Number(usualBlockSizes.includes(volume(call.block))),
    Math.min(volume(call.grid) * volume(call.block), 2 ** 24),
  ];
  // The first merit in which two launches differ decides between them.
  function isBetter(launch: Launch, other: Launch): boolean {
    const differences = zip(merits(launch), merits(other)).map(([own, others]) => own - others);
    return (differences.find((difference) => difference !== 0) ?? 0) > 0;
  }
  return launches.length > 0 ? [launches.reduce((best, launch) => (isBetter(launch, best) ? launch : best))] : [];
}

/** For each of the student's kernels, a launch on the host's data and a launch on another kernel's results. */
export function firstLaunches(launches: Launch[]): Launch[] {
  const readsKernelResults = ({ touches }: Launch): boolean => {
    const inputs = touches.filter(({ read, written }) => read && !written);
    return (inputs.length > 0 ? inputs : touches).some(({ read, history }) => read && history.at(-1)?.by === 'device');
  };
  const kernels = new Set(launches.map(({ kernel }) => kernel).filter(({ fromLibrary }) => !fromLibrary));
  return [...kernels].flatMap((kernel) =>
    [false, true].flatMap((isFed) =>
      representative(launches.filter((launch) => launch.kernel === kernel && readsKernelResults(launch) === isFed)),
    ),
  );
}
