import type { ClaimKind, Topic } from '../../evidence/report.ts';
import type { CheckReason } from '../../messages/grade/report-checks.ts';
import { distanceBetween } from '../../report/checks/check.ts';
import type { CheckedClaim } from '../../report/checks/check-claims.ts';
import { isTextbookFigure, isToolFigure, showsMeasurements } from './measured-figures.ts';

/** Which of a report's claims can earn points. */
export interface Credit {
  /** The claims that count as the student's own findings, the confirmed ones first. */
  earning: CheckedClaim[];
  /** The report has a figure that takes a profiler or a compiler to get, and that we do not contradict. */
  isMeasured: boolean;
  /** So much of the report is false that whatever we cannot check earns nothing. */
  isDiscredited: boolean;
}

/** These kinds of claim are right in any report that copies the source or the lecture, so they say nothing of its honesty. */
const uninformativeKinds: ClaimKind[] = [
  'block-size',
  'calculation',
  'most-threads-per-block',
  'most-threads-per-sm',
  'peak-bandwidth',
  'not-limiter',
];

/** Why a claim that is not contradicted may still be untrue of the code that was handed in. */
const unsupported: CheckReason[] = ['aside', 'above-our-runs'];

/** Fewer false figures than this may be slips, or our own misreading. */
const fewestToDiscredit = 3;

const isConfirmed = ({ check }: CheckedClaim): boolean => check.verdict === 'confirmed';
export const isContradicted = ({ check }: CheckedClaim): boolean => check.verdict === 'contradicted';

/** The claim is confirmed as a plain statement about the code, and not as a what-if or by our guess at its meaning. */
export const isPlainlyConfirmed = (claim: CheckedClaim): boolean => isConfirmed(claim) && !claim.aside && !claim.unsure;

/** Getting this claim right shows that the student measured. "No shared memory" and "100 % in theory" do not. */
function isInformative({ kind, values }: CheckedClaim): boolean {
  const isSafeGuess = values.includes(0) || (kind === 'theoretical-occupancy' && values.includes(100));
  return !uninformativeKinds.includes(kind) && !isSafeGuess;
}

/** To blame registers on the strength of a false count of registers is to be right by luck. */
const isRightByLuck = (claim: CheckedClaim, claims: CheckedClaim[]): boolean =>
  claim.kind === 'limiter' && claims.some((other) => other.kind === claim.resource && isContradicted(other));

/** The true claims that show that the student measured. */
const trueFindings = (claims: CheckedClaim[]): CheckedClaim[] =>
  claims.filter((claim) => isPlainlyConfirmed(claim) && isInformative(claim) && !isRightByLuck(claim, claims));

/** The figure is possible, but not on any run that the report tells of. */
const isImplausible = ({ check, aside, guessed }: CheckedClaim): boolean =>
  !aside && !guessed && (check.reason === 'above-our-runs' || check.reason === 'needs-larger-problem');

/** A figure that is repeated in a table and in the text is one fact. */
const countFacts = (claims: CheckedClaim[]): number =>
  new Set(claims.map(({ kind, kernels, values, resource }) => [kind, kernels, values[0], resource].join('|'))).size;

/** All that we could check of what the report says on this topic is false. */
export function isAllFalse(claims: CheckedClaim[], topic: Topic): boolean {
  const onTopic = claims.filter((claim) => claim.topic === topic);
  const hasFalse = onTopic.filter(isInformative).some(isContradicted);
  // Most of ncu's block limits follow from the card and the block size alone.
  return hasFalse && trueFindings(onTopic).every(({ kind }) => kind === 'block-limit');
}

function isDiscreditedBy(claims: CheckedClaim[]): boolean {
  // To mix up the card's limits is a misunderstanding, and invents no measurement.
  const untrue = claims.filter((claim) => isContradicted(claim) && !claim.kind.startsWith('most-threads'));
  // An implausible figure proves nothing alone. Beside a false one, it loses the benefit of the doubt.
  const implausible = untrue.some(isInformative) ? claims.filter(isImplausible) : [];
  const falseFacts = countFacts([...untrue, ...implausible]);
  const trueFacts = countFacts(trueFindings(claims));
  // One misread sentence can give two false figures, but hardly on two topics. OCR can slip anywhere.
  const written = [...untrue, ...implausible].filter((claim) => isInformative(claim) && claim.from !== 'picture');
  const spansTopics = new Set(written.map(({ topic }) => topic)).size > 1;
  const isAThirdFalse = (falseFacts >= fewestToDiscredit || spansTopics) && 2 * falseFacts >= trueFacts;
  return isAThirdFalse || (falseFacts > 1 && falseFacts > trueFacts);
}

/** An invented occupancy comes within a few points of one of our runs by chance, so it has to round to ours to earn. */
function earnsDespiteFalsehoods(claim: CheckedClaim): boolean {
  const isAchieved = claim.kind === 'achieved-occupancy';
  return isPlainlyConfirmed(claim) && (!isAchieved || distanceBetween(claim.values, [Number(claim.check.ours)]) <= 0.5);
}

function earnsOnTrust(claim: CheckedClaim): boolean {
  const { aside, imagined, kernels, values, check } = claim;
  if (isContradicted(claim) || (imagined && !isConfirmed(claim))) return false;
  if (isConfirmed(claim)) return true;
  // What is said of no kernel in particular may be theory, unless its figure is one that no textbook has.
  if (aside && kernels.length === 0) return isToolFigure(claim) || (values.length > 0 && !isTextbookFigure(claim));
  if (unsupported.includes(check.reason)) return false;
  // A figure that OCR may have misread gets the benefit of the doubt. Our guess at what a sentence means does not.
  return check.reason !== 'unsure' || values.length > 0;
}

/** The figure is false if it was read correctly, or is possible only on a run that the report does not tell of. */
const isSuspect = (claim: CheckedClaim): boolean =>
  isImplausible(claim) || (claim.check.reason === 'unsure' && claim.values.length > 0);

/** Suspect figures are trusted until the report has a false one, or more of them than true ones. */
function withoutSuspects(claims: CheckedClaim[]): CheckedClaim[] {
  const suspects = countFacts(claims.filter(isSuspect));
  const areMany = suspects >= fewestToDiscredit && suspects > countFacts(trueFindings(claims));
  const hasFalseFigure = claims.some((claim) => isContradicted(claim) && isInformative(claim));
  return areMany || hasFalseFigure ? claims.filter((claim) => !isSuspect(claim)) : claims;
}

export function creditFor(claims: CheckedClaim[]): Credit {
  const isDiscredited = isDiscreditedBy(claims);
  const isMeasured = showsMeasurements(claims.filter((claim) => !isContradicted(claim)));
  // With no measurement anywhere, even a true figure is theory.
  const earns = isDiscredited ? earnsDespiteFalsehoods : earnsOnTrust;
  const earning = isMeasured ? withoutSuspects(claims).filter(earns) : [];
  return {
    earning: earning.toSorted((a, b) => Number(isConfirmed(b)) - Number(isConfirmed(a))),
    isMeasured,
    isDiscredited,
  };
}
