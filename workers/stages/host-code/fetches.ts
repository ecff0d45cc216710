import type { Doubt, Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { bytesOf } from '../../../core/tasks/reference/element.ts';
import { isTotal } from '../../../core/tasks/reference/task.ts';
import type { Launch } from '../observe/data-flow.ts';
import { givesToLibrary, isRepeatOf } from '../observe/data-flow.ts';
import { type CopyCall, nameOfCall, placeOfCall, wholeCallsIn } from '../observe/trace.ts';
import type { SequenceBuffer } from '../recognise/sequence.ts';
import { copiesOf, type Delivery, lacksSizeof, payloadOf, type Transfer } from './delivery.ts';

/** Fetching this many elements to print them is a way of checking by eye, and no fault. */
const fewElements = 64;

const suspicion = (why: Fact): Doubt => ({ criterion: 'correctness', undecided: false, why });

/** The same part may be fetched again and again, and counts once. */
function bytesFetched(fetches: CopyCall[]): number {
  const byStart = new Map<number, number>();
  for (const call of fetches) {
    const start = call.from?.offset ?? 0;
    byStart.set(start, Math.max(payloadOf(call), byStart.get(start) ?? 0));
  }
  return [...byStart.values()].reduce((total, bytes) => total + bytes, 0);
}

/** How many elements the host has to fetch to have the whole result. */
function elementsNeeded({ binding, reading }: Delivery): number {
  const { result } = reading.at(reading.sizes);
  if (result.kind === 'elements') return result.required;
  const { from, to, stride } = result.slots;
  return stride > 1 ? 1 : Math.max(1, Math.min(to, binding.probe.written ?? 0) - from);
}

function neverFetched({ binding, run, ownVerdict, failsOwnCheck }: Delivery): Transfer {
  const { trace } = run.observation;
  const { kernel, call } = binding.sequence.first;
  const at = placeOfCall(trace, call);
  const results = run.launches.flatMap(({ touches }) => touches.filter(({ written }) => written));
  const fetchesOthers = trace.calls.some(
    (other) => other.op === 'copy' && results.some(({ allocation }) => allocation === other.from?.allocation),
  );
  // If the program fetched no result at all, the pass that it prints cannot be about the GPU's work.
  if (failsOwnCheck || (ownVerdict.says === 'pass' && !fetchesOthers)) {
    const said = ownVerdict.says === 'nothing' ? `exit(${run.observation.run.status})` : ownVerdict.line;
    return fact('wrong-result/not-fetched', at, { kernel: kernel.name, said });
  }
  const isOnlyTimed = ownVerdict.says === 'nothing' && trace.calls.some(({ op }) => op === 'elapsed');
  return isOnlyTimed || kernel.uses.printf ? null : suspicion(fact('result-not-fetched', at, { kernel: kernel.name }));
}

function shortFetch(delivery: Delivery, fetches: CopyCall[], last: CopyCall): Transfer {
  const { reading, run, ownVerdict, failsOwnCheck } = delivery;
  const { trace } = run.observation;
  const width = bytesOf(reading.output.type);
  const needed = elementsNeeded(delivery) * width;
  const bytes = bytesFetched(fetches);
  if (bytes >= needed) return null;

  const at = placeOfCall(trace, last);
  const values = { call: nameOfCall(trace, last), bytes, needed };
  // Part of an array is a fair sample of it, but part of the partial sums gives a wrong total.
  if (isTotal(reading) || failsOwnCheck || (lacksSizeof(bytes, needed, width) && ownVerdict.says !== 'pass')) {
    return fact('wrong-result/short-copy', at, values);
  }
  const mayBeSample = bytes <= fewElements * width || 2 * bytes > needed;
  return mayBeSample ? null : suspicion(fact('result-partly-fetched', at, values));
}

/** Whether the result goes on to another array, a library or another kernel, and so need not be fetched itself. */
function isPassedOn({ binding, run }: Delivery, output: SequenceBuffer): boolean {
  const { launches, first } = binding.sequence;
  const later = run.observation.trace.calls.slice(first.index);
  const readsOutput = ({ touches }: Launch): boolean =>
    touches.some(({ allocation, read }) => read && allocation === output.allocation);
  return (
    copiesOf(output, 'from', later).some(({ received, to }) => to && received === undefined) ||
    later.some((call) => givesToLibrary(call, output.allocation, run.observation.kernels)) ||
    run.launches.some((launch) => launch.index > first.index && !isRepeatOf(launches, launch) && readsOutput(launch))
  );
}

/** Whether another launch of the kernel may deliver its result, which makes this one a warm-up or a timing run. */
function mayBeWarmUp({ binding, run }: Delivery, output: SequenceBuffer): boolean {
  const { buffers, first } = binding.sequence;
  const launchesOfKernel = run.launches.filter(({ kernel }) => kernel === first.kernel);
  const writesElsewhere = launchesOfKernel.some(({ touches }) =>
    touches.some(({ allocation, written }) => written && !buffers.some((own) => own.allocation === allocation)),
  );
  const sinceFirstLaunch = run.observation.trace.calls.slice(launchesOfKernel[0]?.index);
  return writesElsewhere || copiesOf(output, 'from', sinceFirstLaunch).length > 0;
}

/** Checks that the whole result reaches the host. */
export function fetchFault(delivery: Delivery): Transfer {
  const { binding, reading, run } = delivery;
  const { trace, ending, shortfall } = run.observation;
  const { buffers, first } = binding.sequence;
  const output = buffers[reading.output.buffer];
  const isSeenToTheEnd = ending.kind === 'exited' && !shortfall && wholeCallsIn(trace) === trace.calls.length;
  if (!output || !isSeenToTheEnd || trace.truncated) return null;
  if (trace.allocations.get(output.allocation ?? -1)?.kind !== 'device') return null;

  if (isPassedOn(delivery, output)) return null;

  const later = trace.calls.slice(first.index);
  const fetches = copiesOf(output, 'from', later);
  const last = fetches.at(-1);
  if (last) return shortFetch(delivery, fetches, last);
  // An error may have ended the program before it could fetch.
  const hasFailedCall = later.some(({ code }) => code !== 0);
  return hasFailedCall || mayBeWarmUp(delivery, output) ? null : neverFetched(delivery);
}
