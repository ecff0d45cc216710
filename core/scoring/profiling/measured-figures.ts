import type { ClaimKind } from '../../evidence/report.ts';
import type { CheckedClaim } from '../../report/checks/check-claims.ts';
import { fold } from '../../report/text/folding.ts';
import { suppositionWords } from '../../report/vocabulary/suppositions.ts';

/** Figures that cannot be had from reading the source. */
const measuredKinds: ClaimKind[] = [
  'achieved-occupancy',
  'registers',
  'block-limit',
  'bandwidth',
  'dram-bandwidth',
  'memory-throughput',
];

/** Figures that a profiler gives, and that a textbook gives too: 100 %, 4 sectors, 16 of 32 threads. */
const derivableKinds: ClaimKind[] = [
  'occupancy',
  'load-efficiency',
  'store-efficiency',
  'sectors-per-request',
  'branch-efficiency',
  'warp-efficiency',
  'active-lanes',
  'lanes-per-store',
];

/** Arithmetic on a warp or an SM gives multiples of these percentages: 12.5, 66.7, 80. */
const textbookSteps = [100 / 32, 100 / 12, 10];
/** What rounding to one decimal can take off or add. */
const rounding = 0.04;

/** A figure that anyone could write down with no GPU: a power of two, or a plain fraction as a percentage. */
export function isTextbookFigure({ kind, values }: CheckedClaim): boolean {
  // A whole number of sectors or of active threads is counted on paper. A profiler gives an average.
  if (/sectors|lanes/.test(kind) && values.some(Number.isInteger)) return true;
  const isMultiple = (value: number, step: number): boolean =>
    Math.abs(value - step * Math.round(value / step)) < rounding;
  return values.some(
    (value) => Number.isInteger(Math.log2(value)) || textbookSteps.some((step) => isMultiple(value, step)),
  );
}

/** A figure such as 73.6 was read off a tool. */
function isPrecise(claim: CheckedClaim): boolean {
  const hasDecimals = (value: number): boolean => Math.abs(value - Math.round(value)) > 1e-6;
  return claim.values.some(hasDecimals) && !isTextbookFigure(claim);
}

/** A hedged round figure, such as "around 80 %", is what anyone would guess. */
function isGuess(claim: CheckedClaim): boolean {
  const before = claim.quote.slice(0, Math.max(0, claim.quote.indexOf(claim.written)));
  return suppositionWords.hedgeBefore.test(fold(before)) && isTextbookFigure(claim);
}

/** No kernel gets the card's whole bandwidth, so a figure equal to it is from the data sheet. */
function isPeak({ kind, values, check }: CheckedClaim): boolean {
  const peak = kind.endsWith('bandwidth') && check.isBound ? Number(check.ours) : Number.NaN;
  return values.some((value) => Math.abs(value - peak) < 0.01 * peak);
}

/** The exact efficiency of a kernel whose loads are poor is a finding, even where it is a round number. */
function findsPoorLoads({ kind, kernels, aside, quote, check }: CheckedClaim): boolean {
  const isWorkedOutOnPaper = quote.includes('=');
  if (isWorkedOutOnPaper) return false;
  const isOfOneKernel = kernels.length === 1 && !aside;
  return kind === 'load-efficiency' && isOfOneKernel && check.verdict === 'confirmed' && Number(check.ours) < 50;
}

/** A figure that is given, truly or not, as what a profiler or a compiler said. */
export function isToolFigure(claim: CheckedClaim): boolean {
  const { kind, aside, imagined, from } = claim;
  if (imagined || isGuess(claim) || isPeak(claim)) return false;
  // No run keeps every warp slot busy from start to end.
  if (kind === 'achieved-occupancy' && claim.values.includes(100)) return false;
  if (findsPoorLoads(claim)) return true;
  if (measuredKinds.includes(kind)) return !aside || isPrecise(claim);
  if (!derivableKinds.includes(kind)) return false;
  return isPrecise(claim) || (!aside && (from === 'picture' || !isTextbookFigure(claim)));
}

/** One figure may be a data sheet's or an example that we took for the student's, so most need a second. */
export function showsMeasurements(claims: CheckedClaim[]): boolean {
  const toolFigures = claims.filter(isToolFigure);
  const isOfARun = (claim: CheckedClaim): boolean =>
    claim.kind === 'achieved-occupancy' ||
    (claim.kind === 'occupancy' && (isPrecise(claim) || claim.kernels.length === 1));
  const isEnough = (claim: CheckedClaim): boolean =>
    (!claim.unsure || isPrecise(claim)) && !claim.aside && (isOfARun(claim) || claim.check.verdict === 'confirmed');
  // Figures of no kernel in particular, or of other code, may all be from a lecture.
  const isOwn = ({ aside, kind, check }: CheckedClaim): boolean =>
    !aside || kind === 'achieved-occupancy' || check.verdict === 'confirmed';
  return (toolFigures.length > 1 && toolFigures.some(isOwn)) || toolFigures.some(isEnough);
}
