// Many findings lead to one level, and the course's words for it describe only some of them. A level 1 in `memory`
// reads "Segmentation faults", for example, which is untrue of a program that does not compile. Each function here
// returns words to show instead, or undefined where the rubric's own are true.
import type { CodeCriterionId, Fact } from '../evidence/evidence.ts';
import { volume } from '../evidence/launches.ts';
import { type ProfilingCriterionId, topLevel } from '../grade/grade.ts';
import type { Localised } from '../language.ts';
import { descriptors } from '../messages/grade/descriptors.ts';
import type { Rubric } from '../rubric/rubric-schema.ts';
import { type Attempt, neverRan } from './code/attempt.ts';
import type { TaskCriterionId } from './code/code-levels.ts';
import type { Requirement } from './profiling/report-requirements.ts';
import { capOf, type Judgement } from './sheets/judgement.ts';

/**
 * The level whose words describe each finding. It is apart from the rubric's caps, because an instructor can move a
 * finding to a level whose words are about something else. `code/variant` wins over plain `code`.
 */
const describedAt: Record<CodeCriterionId, Record<string, number>> = {
  correctness: { 'no-self-check': 3, 'imprecise-result': 2, 'wrong-result': 1 },
  launch: { 'block-size': 3, 'out-of-bounds': 2, 'uncovered-elements/own-size': 1, 'launch-failed': 1 },
  memory: { 'unchecked-call': 3, 'unchecked-call/none': 2, 'device-leak': 2, 'invalid-pointer': 1, 'host-crash': 1 },
  'shared-memory': {
    'warp-divergence': 3,
    'shared-race': 2,
    'barrier-misuse': 2,
    'no-shared-memory': 1,
    'out-of-bounds/shared': 1,
  },
  quality: {
    'no-event-timing': 3,
    'no-readme': 3,
    'no-makefile': 2,
    'cryptic-names': 2,
    'unstructured/crammed': 2,
    'unstructured/unindented': 2,
    'build-failed/nothing-builds': 1,
  },
};

/** Findings that no level's words describe, and that make the praise in levels 3 and 4 untrue. */
const ownWords: Record<CodeCriterionId, Record<string, Localised>> = {
  correctness: {
    'timeout/kernel': descriptors.kernelDoesNotEnd,
    'kernel-crash': descriptors.noResult,
    'loose-self-check': descriptors.looseCheck,
  },
  launch: {
    'uncovered-elements/other-size': descriptors.ownSizeOnly,
    'uncovered-elements/other-size-differs': descriptors.ownSizeOnly,
    'uncovered-elements/grid-formula': descriptors.ownSizeOnly,
  },
  memory: { 'timeout/program': descriptors.programDoesNotEnd, 'uninitialised-read': descriptors.readsUnsetMemory },
  'shared-memory': {},
  quality: {
    'build-repaired/own-fault': descriptors.neededRepair,
    'uncommented-kernel': descriptors.uncommented,
    'pasted-code': descriptors.pastedCode,
    'dead-code': descriptors.deadCode,
    'unstructured/long-function': descriptors.longFunction,
  },
};

/** The words of this level and above praise the work. Those below it name a fault. */
export const lowestPraise = 3;

const isSegmentationFault = ({ values }: Fact): boolean => values.signal === 'SIGSEGV' || values.signal === 'SIGBUS';
const isOtherCrash = (fact: Fact): boolean => fact.code === 'host-crash' && !isSegmentationFault(fact);

/** The top level for a finding that the criterion's words do not mention. */
function levelDescribing(fact: Fact, criterion: CodeCriterionId): number {
  return isOtherCrash(fact) ? topLevel : capOf(fact, describedAt[criterion]);
}

function ownWordsFor(fact: Fact, criterion: CodeCriterionId): Localised | undefined {
  if (criterion === 'memory' && isOtherCrash(fact)) return descriptors.programDies;
  const table = ownWords[criterion];
  const key = [`${fact.code}/${fact.variant}`, fact.code].find((candidate) => Object.hasOwn(table, candidate));
  return key === undefined ? undefined : table[key];
}

const firstOwnWords = (facts: Fact[], criterion: CodeCriterionId): Localised | undefined =>
  facts.map((fact) => ownWordsFor(fact, criterion)).find((words) => words !== undefined);

/** The findings that hold the level where it is, without those that would allow a higher one. */
const decisive = ({ best, causes }: Judgement): Fact[] =>
  causes.filter(({ cap }) => cap === best).map(({ fact }) => fact);

const isDescribed = (judgement: Judgement, criterion: CodeCriterionId): boolean =>
  decisive(judgement).some((fact) => levelDescribing(fact, criterion) === judgement.best);

/** `facts` are all the findings on the work, including those that this rubric lets pass. */
function wordsFromFindings(judgement: Judgement, criterion: CodeCriterionId, facts: Fact[]): Localised | undefined {
  const level = judgement.best;
  if (level >= lowestPraise) {
    const blemish = firstOwnWords(facts, criterion);
    if (blemish) return blemish;
    if (facts.some((fact) => levelDescribing(fact, criterion) < level)) return descriptors.excused;
  }
  if (level === topLevel) return judgement.reasons.length > 0 ? descriptors.unconfirmed : undefined;
  if (isDescribed(judgement, criterion)) return undefined;
  return firstOwnWords(decisive(judgement), criterion) ?? descriptors.heldByFindings;
}

/** For any criterion: there is nothing to describe in a kernel that never ran. */
export function wordsForNeverRan({ facts }: Attempt): Localised {
  return facts.some(({ code }) => code === 'build-failed') ? descriptors.doesNotBuild : descriptors.neverRan;
}

/** Whether the status alone makes the level's words true, whichever finding explains it. */
function followsFromStatus({ status }: Attempt, criterion: TaskCriterionId, { best, causes }: Judgement): boolean {
  if (criterion === 'correctness') return (status === 'wrong' && best === 1) || (status === 'imprecise' && best === 2);
  const hasResultToFix = status === 'wrong' || status === 'crashed';
  const isAllThatIsWrong = causes.every(({ fact }) => fact.code === 'wrong-result');
  return criterion === 'shared-memory' && best === 3 && hasResultToFix && isAllThatIsWrong;
}

export function wordsForTask(
  attempt: Attempt,
  criterion: TaskCriterionId,
  judgement: Judgement,
  { thresholds }: Rubric,
): Localised | undefined {
  if (neverRan(attempt) && judgement.best === 1) {
    return isDescribed(judgement, criterion) ? undefined : wordsForNeverRan(attempt);
  }
  if (followsFromStatus(attempt, criterion, judgement)) return undefined;
  if (criterion === 'correctness' && attempt.status === 'crashed') {
    return firstOwnWords(decisive(judgement), criterion) ?? descriptors.noResult;
  }
  const words = wordsFromFindings(judgement, criterion, attempt.facts);
  const hasOtherBlockSize = attempt.launch !== null && !thresholds.blockSizes.includes(volume(attempt.launch.block));
  const isAcceptedAsTuned = criterion === 'launch' && judgement.best === topLevel && hasOtherBlockSize;
  return words ?? (isAcceptedAsTuned ? descriptors.tunedBlocks : undefined);
}

export function wordsForQuality(judgement: Judgement, facts: Fact[]): Localised | undefined {
  // Level 4 says nothing of a Makefile, so only level 3 is belied by CMake or by a program that does not build.
  const isAboutMakefile = ({ code }: Fact): boolean => code === 'no-makefile' || code === 'build-failed';
  const otherFacts = facts.filter((fact) => !isAboutMakefile(fact));
  const words = wordsFromFindings(judgement, 'quality', otherFacts);
  if (words || judgement.best !== 3) return words;
  return facts.some(isAboutMakefile) || judgement.reasons.length > 0 ? descriptors.heldByFindings : undefined;
}

/** The words of level 2 name particular shortcomings: they are true if the report meets none of these requirements. */
const unmetAtLevelTwo: Record<ProfilingCriterionId, Requirement['id'][]> = {
  occupancy: ['both-occupancies'],
  resources: ['limits-apart'],
  coalescing: ['memory-metric'],
  divergence: ['divergence-figure'],
  presentation: ['complete', 'legible'],
};

export function wordsForReport(
  criterion: ProfilingCriterionId,
  level: number,
  requirements: Requirement[],
): Localised | undefined {
  const meets = (wanted: Requirement['id']): boolean => requirements.some(({ id, met }) => id === wanted && met);
  // Level 1 of these two accuses the kernels, and a report's silence says nothing about them.
  if (level === 1 && (criterion === 'coalescing' || criterion === 'divergence')) return descriptors.notInReport;
  if (level === 2 && unmetAtLevelTwo[criterion].some(meets)) return descriptors.partlyInReport;
  if (level === 3 && criterion === 'divergence' && !meets('divergence-remedy')) return descriptors.measuredOnly;
  return undefined;
}
