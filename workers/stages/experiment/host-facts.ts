import { uniqBy } from 'es-toolkit/array';
import { type Doubt, type Fact, nowhere } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Launch } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';
import type { Observation } from '../observe/observe.ts';
import { type Call, nameOfCall, placeOfCall, type Trace } from '../observe/trace.ts';
import { callsServing } from './ownership.ts';

/** One run of a program, with whether it reacted to a failure at each call site. */
export interface HostEvidence {
  observation: Observation;
  launches: Launch[];
  errorChecks: Map<number, boolean | null>;
}

/** cudaErrorInvalidValue, InvalidSymbol, InvalidHostPointer, InvalidDevicePointer and InvalidMemcpyDirection. */
const badPointerCodes = [1, 13, 16, 17, 21];

/** The error that the recorder injects in an experiment. */
const injectedError = 'cudaErrorUnknown';

const byLine = (facts: Fact[]): Fact[] =>
  uniqBy(facts, ({ code, file, line, values }) => `${code} ${file}:${line} ${values.call ?? ''}`);

/** Whether the program got as far as cleaning up, so that whatever it did not free is a leak. */
function reachedCleanUp({ ending, run, trace }: Observation, launches: Launch[]): boolean {
  const cleansUp = trace.calls.slice(launches.at(-1)?.index).some(({ op }) => op === 'free');
  return ending.kind === 'exited' && !trace.truncated && (run.status === 0 || cleansUp);
}

function leaks(calls: Call[], trace: Trace): Fact[] {
  // After a kernel fault every call fails, a correct cudaFree too.
  const freed = new Set(
    trace.calls.flatMap((call) => (call.op === 'free' && call.at?.offset === 0 ? [call.at.allocation] : [])),
  );
  const bytesByLine = new Map<string, Fact>();
  for (const call of calls) {
    if (call.op !== 'allocate' || call.kind === 'pinned' || call.allocation === undefined || freed.has(call.allocation))
      continue;
    if (trace.sites.get(call.site)?.isInLibrary) continue;
    const place = placeOfCall(trace, call);
    const key = `${place.file}:${place.line}`;
    const bytes = Number(bytesByLine.get(key)?.values.bytes ?? 0) + call.bytes;
    bytesByLine.set(key, fact('device-leak', place, { bytes }));
  }
  return [...bytesByLine.values()];
}

export const refusedPointers = (calls: Call[], trace: Trace): Fact[] =>
  calls
    .filter(({ op, code }) => (op === 'free' || op === 'copy' || op === 'fill') && badPointerCodes.includes(code))
    .map((call) =>
      fact('invalid-pointer/call', placeOfCall(trace, call), {
        call: nameOfCall(trace, call),
        error: call.error,
      }),
    );

function invalidPointers(calls: Call[], launches: Launch[], trace: Trace): Fact[] {
  const passed = (trace.opaque ? [] : launches).flatMap(({ call, kernel, strays }) =>
    strays.map((at) =>
      fact('invalid-pointer/argument', placeOfCall(trace, call), {
        position: kernel.parameters.findIndex(({ offset }) => offset === at) + 1,
      }),
    ),
  );
  return byLine([...refusedPointers(calls, trace), ...passed]);
}

/** What the host code does for these kernels, judged by what happened. */
export function hostFacts(
  { observation, launches, errorChecks }: HostEvidence,
  kernels: Kernel[],
): { facts: Fact[]; doubts: Doubt[] } {
  const { trace, ending, program, shortfall, run } = observation;
  // A program that was handed results which no GPU would give may have stopped, or crashed, because of them.
  const misled = shortfall !== null && (ending.kind !== 'exited' || run.status !== 0);
  const calls = callsServing(kernels, trace, launches);
  const tried = uniqBy(calls, ({ site }) => String(site)).filter(({ site }) => errorChecks.has(site));
  const variant = tried.some(({ site }) => errorChecks.get(site) !== false) ? 'some' : 'none';
  const unchecked = tried
    .filter(({ site }) => errorChecks.get(site) === false)
    .map((call) =>
      fact(`unchecked-call/${variant}`, placeOfCall(trace, call), {
        call: nameOfCall(trace, call),
        error: injectedError,
      }),
    );
  const facts = [
    ...(ending.kind === 'crashed' && !misled ? [crashFact(observation, ending.signal)] : []),
    ...invalidPointers(
      calls,
      launches.filter(({ kernel }) => kernels.includes(kernel)),
      trace,
    ),
    ...(reachedCleanUp(observation, launches) && !misled ? leaks(calls, trace) : []),
    ...byLine(unchecked),
  ];
  const untried =
    misled || ending.kind === 'stopped' || trace.truncated || tried.some(({ site }) => errorChecks.get(site) === null);
  // With a leak, no missing check could lower the level further.
  const undecided = !facts.some(({ code }) => code === 'device-leak');
  const why = shortfall ?? fact('not-measured/experiments', kernels[0]?.place ?? nowhere, { program: program.path });
  return { facts, doubts: untried ? [{ criterion: 'memory', undecided, why }] : [] };
}

export const crashFact = ({ trace, program }: Observation, signal: string): Fact =>
  fact('host-crash', trace.crash?.place ?? nowhere, { program: program.path, signal });

/** Whether the program recorded events on either side of a launch, and asked for the time between them. */
export function timesWithEvents({ calls }: Trace): boolean {
  const launchesBefore = new Map<string, number>();
  let launches = 0;
  return calls.some((call) => {
    if (call.op === 'launch') launches++;
    if (call.op === 'record') launchesBefore.set(call.event, launches);
    return call.op === 'elapsed' && (launchesBefore.get(call.start) ?? launches) < (launchesBefore.get(call.stop) ?? 0);
  });
}
