import { join } from 'node:path';
import type { Built, Program } from '../../programs/built.ts';
import { type RunCommand, usageCommands } from '../../source/commands/run-commands.ts';
import { type Launch, launchesOf } from './data-flow.ts';
import { lackedTime, type Observation, observe, type RunOptions } from './observe.ts';
import type { Host } from './program-job.ts';
import { isKernelFault } from './trace.ts';

/** One run of a program, with the launches that are graded from it. */
export interface Observed {
  observation: Observation;
  launches: Launch[];
}

const mostRuns = 8;
/** Other arguments may make a slow program quick, but are worth only one more wait. */
const mostStoppedRuns = 2;

const started = ({ call }: Launch): boolean => call.code === 0;
const wentWell = ({ observation, launches }: Observed): boolean => {
  const endedWell = observation.ending.kind === 'exited' && observation.run.status === 0;
  return (endedWell || lackedTime(observation)) && launches.some(started);
};

/** On so few elements, almost any kernel looks like almost any task. */
const isTiny = ({ observation }: Observed): boolean =>
  [...observation.trace.allocations.values()].every(({ bytes }) => bytes <= 64);

const isWritten = ({ origin }: RunCommand): boolean => !['source', 'usage', 'none'].includes(origin);

/** Whether a run shows the program as its author means it. `isLikeliest` is for our best guess at how to run it. */
function isAsMeant(observed: Observed, isLikeliest: boolean): boolean {
  const { command, trace } = observed.observation;
  if (command.mayLackArguments) return wentWell(observed) && !isTiny(observed);
  if (wentWell(observed)) return true;
  if (trace.missesFile && !command.hasStandIns) return false;
  return isWritten(command) || (isLikeliest && observed.launches.length > 0);
}

/** After a fault every call fails, and what the program does then is not how it treats those kernels. */
function symbolsBeforeFault({ observation: { trace }, launches }: Observed): string[] {
  const fault = trace.calls.findIndex(isKernelFault);
  return launches.filter(({ index }) => fault < 0 || index < fault).map(({ kernel }) => kernel.symbol);
}

/** The kernel whose refusal or fault the program may not have survived. */
function culpritOf({ observation: { trace }, launches }: Observed): string | undefined {
  const fault = trace.calls.findIndex(isKernelFault);
  return launches.findLast(({ index, call }) => (fault < 0 ? call.code !== 0 : index < fault))?.kernel.symbol;
}

/**
 * Runs a program as its author would, trying `commands` in turn, and again without any kernel that takes the later
 * ones down with it. Each kernel is graded from the first run that launches it.
 */
export async function observeProgram(
  host: Host,
  program: Program,
  built: Built,
  commands: RunCommand[],
  { notes, ...options }: { notes: string } & Omit<RunOptions, 'skipped'>,
): Promise<Observed[]> {
  const runs: Observed[] = [];
  const run = async (command: RunCommand, skipped: string[] = []): Promise<Observed> => {
    const observation = await observe(host, program, built, join(notes, String(runs.length)), command, {
      ...options,
      skipped,
    });
    const observed = { observation, launches: launchesOf(observation) };
    runs.push(observed);
    return observed;
  };
  const kept: Observed[] = [];
  const graded = new Set<string>();
  const keepIfNew = (observed: Observed): boolean => {
    const fresh = symbolsBeforeFault(observed).filter((symbol) => !graded.has(symbol));
    observed.observation.gradedElsewhere = [...graded];
    for (const symbol of fresh) graded.add(symbol);
    for (const { observation } of kept) observation.gradedElsewhere.push(...fresh);
    if (fresh.length > 0) kept.push(observed);
    return fresh.length > 0;
  };
  const hasMore = ({ observation }: Observed): boolean =>
    runs.length < mostRuns &&
    runs.filter((earlier) => earlier.observation.ending.kind === 'stopped').length < mostStoppedRuns &&
    !options.budgetEnds?.aborted &&
    observation.awaited.some(({ symbol }) => !graded.has(symbol));

  const queue = [...commands];
  const likeliest = commands.find(({ mayLackArguments }) => !mayLackArguments);
  for (const [position, command] of queue.entries()) {
    if (kept.length > 0 && !isWritten(command) && !command.isMode) continue;
    const hasWorked = runs.some(wentWell);
    let observed = await run(command);
    const { ending, trace, run: outcome } = observed.observation;
    // A guess that fails must not take the place of defaults that work.
    const isLikeliest = command.isMode || command.hasStandIns || (command === likeliest && !hasWorked);
    const counts = isAsMeant(observed, isLikeliest);
    if (!counts && trace.missesFile && !queue.some(({ hasStandIns }) => hasStandIns)) {
      queue.splice(position + 1, 0, { ...command, origin: 'source', mayLackArguments: false, hasStandIns: true });
    }
    for (const skipped: string[] = []; counts && keepIfNew(observed) && hasMore(observed); ) {
      const culprit = culpritOf(observed);
      if (!culprit || skipped.includes(culprit)) break;
      skipped.push(culprit);
      observed = await run(command, [...skipped]);
    }
    if (!hasMore(observed) || (ending.kind === 'stopped' && kept.length > 0)) break;
    if (runs.length === 1 && kept.length === 0)
      queue.push(...(await usageCommands(join(host.folder, 'tree'), program, outcome.output)));
  }
  if (kept.length > 0) return kept;
  const withArguments = runs.find(({ observation }) => !observation.command.mayLackArguments);
  return [runs.find(({ launches }) => launches.some(started)) ?? withArguments ?? runs[0] ?? []].flat();
}
