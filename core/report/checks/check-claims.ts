import { type Evidence, measurementsSchema, type TaskId } from '../../evidence/evidence.ts';
import { volume } from '../../evidence/launches.ts';
import type { Claim, ClaimKind, Report, StatementKind } from '../../evidence/report.ts';
import { architectures, commonLimits } from '../../occupancy/architectures.ts';
import { isPastedRow } from '../terms/profiler-rows.ts';
import { type Case, type Check, confirmed, contradicted, distanceBetween, notCheckable } from './check.ts';
import * as occupancy from './occupancy-checks.ts';
import { type MeasuredKernel, predictOccupancy, registersOf, type Target, targetsOf } from './targets.ts';
import * as traffic from './traffic-checks.ts';

export type CheckedClaim = Claim & { check: Check };

/** How each kind of claim about a kernel is checked. */
const kernelChecks: Partial<Record<ClaimKind, (one: Case) => Check>> = {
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
  'achieved-occupancy': 100,
  occupancy: 100,
  registers: commonLimits.registersPerThread,
  'branch-efficiency': 100,
  'warp-efficiency': 100,
  'active-lanes': commonLimits.warpSize,
  'lanes-per-store': commonLimits.warpSize,
};

/** These kinds can be checked for another block size than the one that we measured. */
const modelledKinds: ClaimKind[] = [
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

const verbalKinds: ClaimKind[] = ['coalesced', 'divergence-free'];

const favourableFirst = ['confirmed', 'not-checkable', 'contradicted'];
const mostFavourable = (checks: Check[]): Check =>
  checks.toSorted((a, b) => favourableFirst.indexOf(a.verdict) - favourableFirst.indexOf(b.verdict))[0] ??
  notCheckable('no-such-kernel');

const excused = (check: Check, reason: Check['reason']): Check => ({ ...check, verdict: 'not-checkable', reason });

function arithmetic({ values, results }: Claim): Check {
  const [result] = results;
  if (result === undefined) return notCheckable('not-measured');
  const decimals = (value: number) => String(value).split('.')[1]?.length ?? 0;
  // The margin covers a unit in the last place, since a count of blocks may be rounded up or down.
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
      : notCheckable('depends-on-run');
  }
  const ours =
    kind === 'most-threads-per-block' ? commonLimits.threadsPerBlock : warps && warps * commonLimits.warpSize;
  if (ours === undefined) return notCheckable('old-gpu');
  if (values.includes(ours)) return confirmed('data-sheet', ours);
  // A smaller figure may be the kernel's own limit. A larger one, or a block's limit given for an SM, is a mistake.
  const isMixedUp =
    values.every((value) => value > ours) ||
    (kind === 'most-threads-per-sm' && threads === null && values.includes(commonLimits.threadsPerBlock));
  return isMixedUp ? contradicted('data-sheet', ours) : notCheckable('aside', ours);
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

/** What claims are checked against. */
interface Basis {
  report: Report;
  evidence: Evidence;
  measured: MeasuredKernel[];
}

const hasStatement = ({ statements }: Report, wanted: StatementKind): boolean =>
  statements.some(({ kind }) => kind === wanted);

/** The report says that it ran the problem that we ran, and nothing in it suggests that this kernel had a second. */
function usedDefaultSizes(report: Report, { kernel }: MeasuredKernel): boolean {
  const runs = report.claims.filter(({ kind, kernels }) => kind === 'achieved-occupancy' && kernels.includes(kernel));
  // A figure that is repeated, rounded or not, is of one run.
  const hasOneRun = new Set(runs.map(({ values }) => Math.round(values[0] ?? 0))).size === 1;
  return hasStatement(report, 'default-size') && !hasStatement(report, 'other-size') && hasOneRun;
}

/** A claim has to hold on one of the GPUs that the report names. Where it names none, the verdict has to hold on all. */
function onTargets(claim: Claim, { report, evidence }: Basis, check: (target: Target) => Check): Check {
  const checks = targetsOf(report, evidence).map((target) => ({ gpu: target.name, ...check(target) }));
  const [onOurs] = checks;
  if (report.gpus.length > 0 || !onOurs) return mostFavourable(checks);
  const isUnanimous = checks.every(({ verdict }) => verdict === onOurs.verdict);
  const matchesOurRegisters = claim.kind === 'registers' && onOurs.verdict === 'confirmed';
  return isUnanimous || matchesOurRegisters ? onOurs : notCheckable('no-gpu-named', onOurs.ours);
}

function againstKernel(claim: Claim, kernel: MeasuredKernel, basis: Basis, check: (one: Case) => Check): Check {
  const { report, evidence } = basis;
  const isDefaultSize = usedDefaultSizes(report, kernel);
  const triedOtherSizes = hasStatement(report, 'other-size');
  const result = onTargets(claim, basis, (target) => {
    const registers = registersOf(kernel, target, report, evidence);
    const predicted = predictOccupancy(kernel, target, registers, report, claim.threads);
    return check({ claim, kernel, target, isDefaultSize, triedOtherSizes, registers, predicted });
  });
  const isResized = claim.threads !== null && claim.threads !== volume(kernel.measurements.own.block);
  const isExcused = isResized && !modelledKinds.includes(claim.kind) && result.verdict === 'contradicted';
  const outcome = isExcused ? excused(result, 'aside') : result;
  return { ...outcome, kernel: kernel.kernel };
}

const deviceKinds: ClaimKind[] = ['most-threads-per-block', 'most-threads-per-sm', 'peak-bandwidth'];

function againstMeasurements(claim: Claim, basis: Basis): Check {
  if (deviceKinds.includes(claim.kind)) return onTargets(claim, basis, (target) => deviceLimit(claim, target));
  const check = kernelChecks[claim.kind];
  if (!check) return notCheckable('not-measured');

  const { evidence, measured } = basis;
  const mayBeMeant = ({ kernel }: { kernel: string }) => claim.kernels.length === 0 || claim.kernels.includes(kernel);
  const checks = measured.filter(mayBeMeant).map((kernel) => againstKernel(claim, kernel, basis, check));
  // "No kernel diverges" is false as soon as one does.
  const isAboutAll = verbalKinds.includes(claim.kind) && measured.length > 2 && measured.every(mayBeMeant);
  const exception = isAboutAll && checks.find(({ verdict }) => verdict === 'contradicted');
  if (exception) return exception;
  const mayMeanUnmeasured = [...evidence.solutions, ...evidence.unaccounted].filter(mayBeMeant).length > checks.length;
  return mostFavourable(mayMeanUnmeasured ? [...checks, notCheckable('no-such-kernel')] : checks);
}

/** Contradicts a figure that no kernel reaches on any GPU. */
function aboveCeiling({ kind, values, aside }: Claim): Check | null {
  const ceiling = ceilings[kind];
  if (ceiling === undefined || aside) return null;
  const margin = kind === 'achieved-occupancy' || kind === 'occupancy' ? occupancy.overshoot : 0;
  const isImpossible = values.every((value) => value > ceiling + margin);
  return isImpossible ? { ...contradicted('impossible', ceiling), isBound: true } : null;
}

function checkClaim(claim: Claim, basis: Basis): Check {
  if (claim.kind === 'calculation') return arithmetic(claim);
  const impossible = aboveCeiling(claim);
  if (impossible) return impossible;
  // General theory blames registers or shared memory, so whoever blames the warps is speaking of their own kernels.
  const blamesWarps = claim.kind === 'limiter' && claim.resource === 'warps';
  const isTheory = claim.aside && claim.kernels.length === 0 && !blamesWarps;
  if (isTheory && kernelChecks[claim.kind]) return notCheckable('aside');

  const check = againstMeasurements(claim, basis);
  if (check.verdict === 'not-checkable') return exceedsOwnTheory(claim, basis.report) ?? check;
  return check.verdict === 'contradicted' && claim.aside ? excused(check, 'aside') : check;
}

/** A figure that is false of one kernel, and true of another in its sentence, was written about that other one. */
function withLikeliestKernel(claim: Claim, check: (claim: Claim) => Check): CheckedClaim {
  const asRead = { ...claim, check: check(claim) };
  if (asRead.check.verdict !== 'contradicted') return asRead;
  const others = claim.neighbours.map((kernel) => ({ ...claim, kernels: [kernel], unsure: true }));
  const checked = others.map((other) => ({ ...other, check: check(other) }));
  return checked.find((other) => other.check.verdict === 'confirmed') ?? asRead;
}

/** The kinds that a report may well try other values of. */
const tunableKinds: ClaimKind[] = [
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
  if (!tunableKinds.includes(kind)) return false;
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

/**
 * Every claim with its verdict. Whatever is in doubt is not checkable: only what cannot be true is contradicted.
 * `trees` are the tasks that reduce in a tree in shared memory.
 */
export function checkClaims(report: Report, evidence: Evidence, trees: readonly TaskId[]): CheckedClaim[] {
  const measured = evidence.solutions.flatMap((solution) => {
    const measurements = measurementsSchema.safeParse(solution.measurements).data;
    return measurements ? { ...solution, measurements, isTree: trees.includes(solution.task) } : [];
  });
  const checked = report.claims.map((claim) =>
    withLikeliestKernel(claim, (each) => checkClaim(each, { report, evidence, measured })),
  );
  return checked.filter(isWorthKeeping).map((claim) => {
    if (claim.check.verdict !== 'contradicted') return claim;
    if (claim.unsure) return { ...claim, check: excused(claim.check, 'unsure') };
    const isTrial = triesOthers(claim, checked) || isOfAnotherLaunch(claim, checked);
    return isTrial ? { ...claim, check: excused(claim.check, 'aside') } : claim;
  });
}
