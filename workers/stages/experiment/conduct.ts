import { type Doubt, type Fact, nowhere } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { unlessOutOfBudget } from '../../budget/budget.ts';
import { allFinished } from '../../system/all-finished.ts';
import { type OwnVerdict, ownVerdictOf } from '../host-code/own-verdict.ts';
import { mayReadTooSoon, racesIn } from '../host-code/races.ts';
import { unsetManagedTotals } from '../host-code/unset-totals.ts';
import type { Kernel } from '../observe/kernels.ts';
import { outOfBudget, reportsFailure } from '../observe/observe.ts';
import type { Host } from '../observe/program-job.ts';
import type { Observed } from '../observe/runs.ts';
import type { HostUse } from '../observe/trace.ts';
import type { Sequence } from '../recognise/sequence.ts';
import { errorChecks } from './error-checks.ts';
import { hostFacts } from './host-facts.ts';
import { openLaboratory } from './laboratory.ts';
import { ownersOfCalls } from './ownership.ts';
import { type SelfCheck, selfChecks } from './self-check.ts';

/** What a program's host code does for one solution: how it checks the result and its calls, and what it frees. */
export interface Conduct {
  selfCheck: SelfCheck;
  /** Why the self-check is not known. Null if it is. */
  whyUnknown: Fact | null;
  reportsFailure: boolean;
  ownVerdict: OwnVerdict;
  /** It says that a result is wrong, in words or by an exit status that no failed call explains. */
  failsOwnCheck: boolean;
  /** Uses of the kernel's data that nothing puts in order. */
  races: Fact[];
  facts: Fact[];
  doubts: Doubt[];
}

/** What experiments on one run showed. A part is null where they were not made. */
export interface Experiments {
  selfChecks: Map<Kernel, SelfCheck> | null;
  errorChecks: Map<number, boolean | null> | null;
  hostUses: HostUse[];
}

export const noExperiments: Experiments = { selfChecks: null, errorChecks: null, hostUses: [] };

const kernelsOf = ({ launches }: Sequence): Kernel[] => [...new Set(launches.map(({ kernel }) => kernel))];

/** Disturbs a run in the ways that bear on these solutions, on at most `cores` cores. */
export async function experiment(
  run: Observed,
  sequences: Sequence[],
  host: Host,
  cores: number,
): Promise<Experiments> {
  const { observation, launches } = run;
  const { trace, ending } = observation;
  // A run that had to be stopped would have to be stopped every time.
  if (ending.kind === 'stopped') return { selfChecks: new Map(), errorChecks: new Map(), hostUses: [] };
  const laboratory = openLaboratory(observation, host, cores);
  const firstKernels = [...new Set(sequences.map(({ first }) => first.kernel))];
  const allKernels = sequences.flatMap(kernelsOf);
  const owners = ownersOfCalls(trace, launches);
  const theirCalls = trace.calls.filter((_, index) => allKernels.some((kernel) => owners[index]?.has(kernel)));
  const [ofResults, ofCalls, hostUses] = await allFinished([
    unlessOutOfBudget(() => selfChecks(firstKernels, launches, trace, laboratory)),
    unlessOutOfBudget(() => errorChecks(trace, theirCalls, laboratory)),
    mayReadTooSoon(trace, launches) ? unlessOutOfBudget(() => laboratory.hostUses()) : [],
  ]);
  return { selfChecks: ofResults, errorChecks: ofCalls, hostUses: hostUses ?? [] };
}

export function conductOf(sequence: Sequence, { observation, launches }: Observed, experiments: Experiments): Conduct {
  const { trace, program, shortfall, ending, run } = observation;
  const { kernel } = sequence.first;
  const untried = new Map([...trace.sites.keys()].map((site) => [site, null]));
  const { facts, doubts } = hostFacts(
    { observation, launches, owners: ownersOfCalls(trace, launches), errorChecks: experiments.errorChecks ?? untried },
    kernelsOf(sequence),
  );
  const lackOfTime = shortfall ?? outOfBudget(program);

  const selfCheck = experiments.selfChecks?.get(kernel) ?? 'unknown';
  const hasFailedCall = trace.calls.some(({ code }) => code !== 0);
  // A program that died, or gave up after a failed call, may not have come to its check.
  const endedFirst =
    selfCheck === 'none' && (ending.kind === 'crashed' || (hasFailedCall && reportsFailure(observation)));
  const isUnknown = selfCheck === 'unknown' || endedFirst || (shortfall !== null && selfCheck !== 'strict');
  const launchedAt = trace.sites.get(sequence.first.call.site)?.place ?? nowhere;
  const failedExperiment = shortfall ?? fact('not-measured/experiments', launchedAt, { program: program.path });
  const ownVerdict: OwnVerdict = shortfall ? { says: 'nothing' } : ownVerdictOf(run.output, hasFailedCall);
  const exitsUnprompted = ending.kind === 'exited' && !hasFailedCall;
  const races = racesIn(trace, launches, experiments.hostUses)
    .filter(({ kernels }) => kernelsOf(sequence).some((own) => kernels.includes(own)))
    .map(({ finding }) => finding);
  return {
    selfCheck,
    ownVerdict,
    failsOwnCheck: ownVerdict.says === 'fail' || (exitsUnprompted && reportsFailure(observation)),
    // One missing wait makes many races, and the first names it.
    races: races.slice(0, 1),
    whyUnknown: isUnknown ? (experiments.selfChecks ? failedExperiment : lackOfTime) : null,
    reportsFailure: reportsFailure(observation),
    facts: [...facts, ...unsetManagedTotals(sequence, { observation, launches }, experiments.hostUses)],
    doubts: experiments.errorChecks ? doubts : doubts.map((doubt) => ({ ...doubt, why: lackOfTime })),
  };
}
