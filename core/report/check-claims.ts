import { type Evidence, measurementsSchema } from '../evidence/evidence.ts';
import { volume } from '../evidence/launches.ts';
import type { Claim, ClaimKind, Report } from '../evidence/report.ts';
import { architectures, commonLimits } from '../occupancy/architectures.ts';
import { type Check, confirmed, contradicted, distanceBetween, open } from './check.ts';
import * as occupancy from './occupancy-checks.ts';
import { usedDefaultSizes } from './problem-size.ts';
import { isPastedRow } from './profiler-output.ts';
import { type Measured, outlookOf, registersOf, type Target, targetsOf } from './targets.ts';
import * as traffic from './traffic-checks.ts';

export type CheckedClaim = Claim & { check: Check };

const kernelChecks: Partial<Record<ClaimKind, (one: occupancy.Case) => Check>> = {
  'theoretical-occupancy': occupancy.theoreticalOccupancy,
  'achieved-occupancy': occupancy.achievedOccupancy,
  occupancy: occupancy.eitherOccupancy,
  'block-size': occupancy.blockSize,
  registers: occupancy.registerCount,
  'shared-memory': occupancy.sharedMemory,
  'block-limit': occupancy.blockLimit,
  limiter: occupancy.limiter,
  'not-limiter': occupancy.notLimiter,
  'load-efficiency': traffic.loadEfficiency,
  'store-efficiency': traffic.storeEfficiency,
  'sectors-per-request': traffic.sectorsPerRequest,
  coalesced: traffic.coalesced,
  bandwidth: traffic.bandwidth,
  'dram-bandwidth': traffic.bandwidth,
  'active-lanes': traffic.activeLanes,
  'lanes-per-store': traffic.activeLanes,
  'divergence-free': traffic.divergenceFree,
};

/** What no kernel exceeds on any GPU. nvprof's load efficiency can pass 100 %, so that is left to the measurement. */
const ceilings: Partial<Record<ClaimKind, number>> = {
  'theoretical-occupancy': 100,
  'achieved-occupancy': 100 + occupancy.overshoot,
  occupancy: 100 + occupancy.overshoot,
  registers: commonLimits.registersPerThread,
  'branch-efficiency': 100,
  'warp-efficiency': 100,
  'active-lanes': commonLimits.warpSize,
  'lanes-per-store': commonLimits.warpSize,
};

/** The occupancy model follows a change of block size; our measurements do not. */
const modelled: ClaimKind[] = [
  'theoretical-occupancy',
  'achieved-occupancy',
  'occupancy',
  'block-limit',
  'limiter',
  'not-limiter',
  'block-size',
  'bandwidth',
  'dram-bandwidth',
];

const assured: ClaimKind[] = ['coalesced', 'divergence-free'];

const order = ['confirmed', 'not-checkable', 'contradicted'];
const kindest = (checks: Check[]): Check =>
  checks.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict))[0] ?? open('no-such-kernel');

const excused = (check: Check, reason: Check['reason']): Check => ({ ...check, verdict: 'not-checkable', reason });

function arithmetic({ values, results }: Claim): Check {
  const [result] = results;
  if (result === undefined) return open('not-measured');
  const decimals = (value: number) => String(value).split('.')[1]?.length ?? 0;
  // A count of blocks is rounded up or down.
  const agrees = values.some(
    (value) => Math.abs(value - result) < Math.max(0.03 * Math.abs(result), 10 ** -decimals(value)),
  );
  return agrees ? confirmed('arithmetic', result) : contradicted('arithmetic', result);
}

function deviceLimit({ kind, values, threads }: Claim, target: Target): Check {
  const warps = architectures.get(target.architecture)?.warps;
  if (kind === 'peak-bandwidth') {
    const peak = target.bandwidth;
    return peak !== null && distanceBetween(values, [peak]) <= 0.05 * peak
      ? confirmed('data-sheet', peak)
      : open('depends-on-run');
  }
  const ours =
    kind === 'most-threads-per-block' ? commonLimits.threadsPerBlock : warps && warps * commonLimits.warpSize;
  if (ours === undefined) return open('old-gpu');
  if (values.includes(ours)) return confirmed('data-sheet', ours);
  // A smaller figure may be the kernel's own limit; the other's limit, or more than this one's, is a mistake.
  const isMixedUp =
    values.every((value) => value > ours) ||
    (kind === 'most-threads-per-sm' && threads === null && values.includes(commonLimits.threadsPerBlock));
  return isMixedUp ? contradicted('data-sheet', ours) : open('aside', ours);
}

const sameRun = (a: Claim, b: Claim): boolean =>
  a.kernels.length === 1 && a.kernels.join() === b.kernels.join() && a.threads === b.threads && !a.aside && !b.aside;

/** Achieved occupancy above every theoretical one that the report itself gives for that kernel and block size. */
function exceedsOwnTheory(claim: Claim, report: Report): Check | null {
  if (claim.kind !== 'achieved-occupancy') return null;
  const stated = report.claims.filter(
    (other) => other.kind === 'theoretical-occupancy' && !other.unsure && sameRun(claim, other),
  );
  const most = Math.max(...stated.flatMap(({ values }) => values));
  return stated.length > 0 && Math.min(...claim.values) > most + occupancy.overshoot
    ? { ...contradicted('above-own-theoretical', most), isBound: true }
    : null;
}

function againstMeasurements(claim: Claim, report: Report, evidence: Evidence, measured: Measured[]): Check {
  const targets = targetsOf(report, evidence);
  // With no GPU named, a verdict has to hold on them all.
  const onTargets = (check: (target: Target) => Check): Check => {
    const checks = targets.map((target) => ({ gpu: target.name, ...check(target) }));
    const [ours] = checks;
    if (report.gpus.length > 0 || !ours) return kindest(checks);
    const holds =
      checks.every(({ verdict }) => verdict === ours.verdict) ||
      (claim.kind === 'registers' && ours.verdict === 'confirmed');
    return holds ? ours : open('no-gpu-named', ours.ours);
  };
  if (/^(most-threads|peak)/.test(claim.kind)) return onTargets((target) => deviceLimit(claim, target));

  const check = kernelChecks[claim.kind];
  if (!check) return open('not-measured');
  const named = ({ kernel }: { kernel: string }) => claim.kernels.length === 0 || claim.kernels.includes(kernel);
  const checks = measured.filter(named).map((kernel) => {
    const isResized = claim.threads !== null && claim.threads !== volume(kernel.measurements.own.block);
    const result = onTargets((target) =>
      check({
        claim,
        kernel,
        target,
        isDefaultSize: usedDefaultSizes(report, kernel),
        triedOtherSizes: report.statements.some(({ kind }) => kind === 'other-size'),
        registers: registersOf(kernel, target, report, evidence),
        outlook: outlookOf(kernel, target, report, evidence, claim.threads),
      }),
    );
    const isExcused = isResized && !modelled.includes(claim.kind) && result.verdict === 'contradicted';
    return { ...(isExcused ? excused(result, 'aside') : result), kernel: kernel.kernel };
  });
  const unmeasured = [...evidence.solutions, ...evidence.unaccounted].filter(named).length > checks.length;
  // "No kernel diverges" is false as soon as one does.
  const isAboutAll = assured.includes(claim.kind) && measured.length > 2 && measured.every(named);
  const exception = isAboutAll && checks.find(({ verdict }) => verdict === 'contradicted');
  if (exception) return exception;
  return kindest(unmeasured ? [...checks, open('no-such-kernel')] : checks);
}

function checkClaim(claim: Claim, report: Report, evidence: Evidence, measured: Measured[]): Check {
  if (claim.kind === 'calculation') return arithmetic(claim);
  const ceiling = ceilings[claim.kind];
  const isImpossible = ceiling !== undefined && claim.values.every((value) => value > ceiling);
  if (isImpossible && !claim.aside)
    return { ...contradicted('impossible', ceiling === 100 + occupancy.overshoot ? 100 : ceiling), isBound: true };
  // Theory blames registers or shared memory. Whoever names the warps is speaking of their own kernels.
  const blamesWarps = claim.kind === 'limiter' && claim.resource === 'warps';
  if (claim.aside && claim.kernels.length === 0 && kernelChecks[claim.kind] && !blamesWarps) return open('aside');

  const check = againstMeasurements(claim, report, evidence, measured);
  if (check.verdict !== 'contradicted')
    return (check.verdict === 'not-checkable' && exceedsOwnTheory(claim, report)) || check;
  return claim.aside ? excused(check, 'aside') : check;
}

/** A figure that is false of one kernel, and true of another in its sentence, was written about that other one. */
function withLikeliestKernel(claim: Claim, check: (claim: Claim) => Check): CheckedClaim {
  const asRead = { ...claim, check: check(claim) };
  if (asRead.check.verdict !== 'contradicted') return asRead;
  const others = claim.neighbours.map((kernel) => ({ ...claim, kernels: [kernel], unsure: true }));
  const checked = others.map((other) => ({ ...other, check: check(other) }));
  return checked.find((other) => other.check.verdict === 'confirmed') ?? asRead;
}

/** What a report may well try other values of. */
const tunable: ClaimKind[] = [
  'block-size',
  'shared-memory',
  'registers',
  'theoretical-occupancy',
  'load-efficiency',
  'sectors-per-request',
  'lanes-per-store',
];

/** A report that also gives the value that the code has, or does not say whose size it gives, is trying others out. */
function triesOthers({ kind, kernels, threads }: Claim, all: CheckedClaim[]): boolean {
  if (!tunable.includes(kind)) return false;
  if (kernels.length === 0) return kind === 'block-size' || kind === 'shared-memory';
  return all.some(
    (other) =>
      other.kind === kind &&
      !other.aside &&
      (other.check.verdict === 'confirmed' || (kind === 'registers' && other.check.reason === 'other-compiler')) &&
      other.kernels.join() === kernels.join() &&
      // The model follows a change of block size, so an occupancy that is stated for another size can be checked.
      (kind !== 'theoretical-occupancy' || threads === null || threads === other.threads),
  );
}

/**
 * ncu's Occupancy section does not give the block size, but its limit by warps follows from that size alone. Where that
 * limit is not ours, the student captured a launch with other blocks.
 */
function isOfAnotherLaunch(claim: Claim, all: CheckedClaim[]): boolean {
  const hasNoBlockSize = ({ threads, quote }: Claim): boolean => threads === null && isPastedRow(quote);
  const followsBlockSize = claim.kind === 'block-limit' || claim.kind === 'theoretical-occupancy';
  if (!followsBlockSize || !hasNoBlockSize(claim)) return false;
  return all
    .filter((other) => other.kind === 'block-limit' && other.resource === 'warps' && other.page === claim.page)
    .some((limit) => hasNoBlockSize(limit) && limit.check.verdict === 'contradicted');
}

/** A guess has to agree with our figure. We have no figure for another card's occupancy or for a cost in time. */
function isWorthKeeping({ guessed, kind, check }: CheckedClaim): boolean {
  if (!guessed || check.verdict === 'confirmed') return true;
  return (kind === 'occupancy' || kind === 'divergence-cost') && check.verdict === 'not-checkable';
}

/** Every claim with its verdict. Whatever is in doubt is not checkable: only what cannot be true is contradicted. */
export function checkClaims(report: Report, evidence: Evidence): CheckedClaim[] {
  const measured = evidence.solutions.flatMap((solution) => {
    const measurements = measurementsSchema.safeParse(solution.measurements).data;
    return measurements ? { ...solution, measurements } : [];
  });
  const checked = report.claims.map((claim) =>
    withLikeliestKernel(claim, (each) => checkClaim(each, report, evidence, measured)),
  );
  return checked.filter(isWorthKeeping).map((claim) => {
    if (claim.check.verdict !== 'contradicted') return claim;
    if (claim.unsure) return { ...claim, check: excused(claim.check, 'unsure') };
    const isTrial = triesOthers(claim, checked) || isOfAnotherLaunch(claim, checked);
    return isTrial ? { ...claim, check: excused(claim.check, 'aside') } : claim;
  });
}
