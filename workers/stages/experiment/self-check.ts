import type { ElementType } from '../../../core/tasks/reference/element.ts';
import { type Launch, readsOf } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';
import type { Trace } from '../observe/trace.ts';
import type { Disturbance, Laboratory } from './laboratory.ts';

/** `unknown` is a run that could not be completed. */
export type SelfCheck = 'strict' | 'loose' | 'none' | 'unknown';

const gross = '1.5 1000';
const slight = '1.005 0';
/** The same two, as a finding's witness states them. */
export const corruptions = { none: 'x → 1.5 x ± 1000', loose: 'x → 1.005 x' };
const mostReads = 400;

/** Each time the host reads what the kernel wrote, or what other kernels made of that, in corruption.h's words. */
function readsOfResults(kernel: Kernel, launches: Launch[], trace: Trace): string[] {
  const byIndex = new Map(launches.map((launch) => [launch.index, launch]));
  const results = new Map<number, ElementType>();
  const reads: { key: string; first: number; last: number }[] = [];
  for (const [index, call] of trace.calls.entries()) {
    for (const { allocation } of readsOf(call, trace).filter((read) => results.has(read.allocation))) {
      const key = `${call.site} ${allocation} ${results.get(allocation)}`;
      const run = reads.findLast((read) => read.key === key);
      if (run && run.last >= call.occurrence - 1) run.last = call.occurrence;
      else if (reads.length < mostReads) reads.push({ key, first: call.occurrence, last: call.occurrence });
    }
    const launch = byIndex.get(index);
    if (launch) {
      const derives =
        launch.kernel === kernel ||
        launch.touches.some(({ allocation, read, written }) => read && !written && results.has(allocation));
      for (const { allocation, type } of launch.touches.filter(({ written }) => written)) {
        if (derives) results.set(allocation, type);
        else results.delete(allocation);
      }
    } else if (call.op === 'copy' && call.to && call.from && !call.data) {
      const type = results.get(call.from.allocation);
      if (type) results.set(call.to.allocation, type);
    }
  }
  return reads.map(({ key, first, last }) => `${key} ${first} ${last}`);
}

/** Spoils each kernel's output, grossly and by half a percent, and sees whether the program notices. */
export async function selfChecks(
  kernels: Kernel[],
  launches: Launch[],
  trace: Trace,
  laboratory: Laboratory,
): Promise<Map<Kernel, SelfCheck>> {
  const targets = kernels.map((kernel) => ({ kernel, reads: readsOfResults(kernel, launches, trace) }));
  const read = targets.filter(({ reads }) => reads.length > 0);
  const disturbances = read.flatMap(({ reads }) =>
    [gross, slight].map((change): Disturbance => `WARPGRADE_CORRUPT=${change} ${reads.join(' ')}`),
  );
  const reactions = await laboratory.tryEach(disturbances);
  // A library's kernel may take the result and hand the host a norm or a verdict.
  const usesLibrary = trace.calls.filter(({ op }) => op === 'launch').length > launches.length;
  const mayCheckUnseen = trace.opaque || trace.truncated || usesLibrary;
  return new Map(
    targets.map((target): [Kernel, SelfCheck] => {
      const at = 2 * read.indexOf(target);
      if (at < 0) return [target.kernel, mayCheckUnseen ? 'unknown' : 'none'];
      const [toGross = null, toSlight = null] = reactions.slice(at, at + 2);
      if (toSlight) return [target.kernel, 'strict'];
      if (toGross === null || toSlight === null) return [target.kernel, 'unknown'];
      return [target.kernel, toGross ? 'loose' : 'none'];
    }),
  );
}
