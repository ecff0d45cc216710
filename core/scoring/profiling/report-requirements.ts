import {
  type ClaimKind,
  type MakeUp,
  type Quotation,
  type Report,
  type ReportAspect,
  reportAspects,
  type Statement,
  type StatementKind,
  type Topic,
} from '../../evidence/report.ts';
import { topLevel } from '../../grade/grade.ts';
import type { RequirementId } from '../../messages/grade/report-requirements.ts';
import type { CheckedClaim } from '../../report/checks/check-claims.ts';
import { isPastedRow } from '../../report/terms/profiler-rows.ts';
import { fold } from '../../report/text/folding.ts';
import { type Rubric, sharedMemoryOf } from '../../rubric/rubric-schema.ts';
import type { TaskWork } from '../code/task-work.ts';
import { isTextbookFigure, isToolFigure, showsMeasurements } from './measured-figures.ts';
import { creditFor, isAllFalse, isContradicted } from './report-credit.ts';

/** One thing that a level asks for. A criterion reaches the highest level whose requirements, and all below, are met. */
export interface Requirement {
  criterion: ReportAspect;
  id: RequirementId;
  level: number;
  /** The passage that meets it; true where no single passage does. */
  met: Quotation | boolean;
}

const stems = (text: string): string[] =>
  fold(text)
    .match(/[a-z]{4,}/g)
    ?.map((word) => word.slice(0, 5)) ?? [];

/** Tells whether a passage is little more than the rubric's own words. */
function rubricCopyDetector({ profiling }: Rubric): (quote: string) => boolean {
  const descriptors = Object.values(profiling.criteria)
    .flatMap(({ levels }) => Object.values(levels).flatMap((texts) => Object.values(texts)))
    .map(stems)
    .filter((words) => words.length >= 4);
  return (quote) => {
    const hasFigure = /\d\d/.test(quote);
    if (hasFigure) return false;
    const words = new Set(stems(quote));
    return descriptors.some((descriptor) => {
      const inCommon = descriptor.filter((word) => words.has(word)).length;
      return inCommon >= 0.8 * descriptor.length && inCommon >= 0.5 * words.size;
    });
  };
}

/** The trees in shared memory that were handed in all ran, and our measurements show no divergence in them. */
function treesHaveNoDivergence(works: TaskWork[], rubric: Rubric): boolean {
  const trees = works.filter(({ id }) => sharedMemoryOf(rubric, id) === 'tree').flatMap(({ graded }) => graded ?? []);
  const signs = trees.flatMap(({ facts, inconclusive }) => [...facts, ...inconclusive]);
  const haveRun = trees.length > 0 && trees.every(({ launch }) => launch !== null);
  return haveRun && !signs.some(({ code }) => code === 'warp-divergence');
}

type Row = Omit<Requirement, 'criterion'>;

/** What the requirements ask of a report. Each answer is the passage that shows it, or false. */
interface Contents {
  claims: CheckedClaim[];
  earning: CheckedClaim[];
  isMeasured: boolean;
  said(...kinds: StatementKind[]): Statement | false;
  gives(...kinds: ClaimKind[]): CheckedClaim | false;
  raises(topic: Topic): Quotation | false;
}

function raisesTopic({ kind, topic, blocks, from, quote, check }: CheckedClaim): boolean {
  // ncu prints its block limits whether or not the student looks at them.
  const isOnlyPasted = topic === 'resources' && from !== 'text' && (blocks !== null || isPastedRow(quote));
  // A limiter that we guessed and found untrue may not have been meant.
  const isMisread = kind === 'limiter' && check.reason === 'unsure';
  return kind !== 'block-size' && !isOnlyPasted && !isMisread;
}

function contentsOf(report: Report, claims: CheckedClaim[], rubric: Rubric): Contents {
  const isCopied = rubricCopyDetector(rubric);
  const credit = creditFor(claims);
  const statements = report.statements.filter(({ quote }) => !isCopied(quote));
  const earning = credit.earning.filter(({ quote, values }) => values.length > 0 || !isCopied(quote));
  const said: Contents['said'] = (...kinds) => statements.find(({ kind }) => kinds.includes(kind)) ?? false;
  return {
    claims,
    earning,
    isMeasured: credit.isMeasured,
    said,
    gives: (...kinds) => earning.find(({ kind }) => kinds.includes(kind)) ?? false,
    raises: (topic) => said(topic) || (claims.find((claim) => claim.topic === topic && raisesTopic(claim)) ?? false),
  };
}

/** At most a third of the claims that pass this test are contradicted. */
function mostlyRight({ claims, earning }: Contents, counts: (claim: CheckedClaim) => boolean): boolean {
  const right = earning.filter(({ unsure, values }) => !unsure || values.length > 0).filter(counts);
  return 2 * claims.filter(isContradicted).filter(counts).length <= right.length;
}

/** What every topic asks for: few contradicted claims for level 3, and none for level 4. */
function accuracyRows(contents: Contents, topic: Topic): Row[] {
  const isOnTopic = (claim: CheckedClaim): boolean => claim.topic === topic;
  const isVerdict = ({ kind }: CheckedClaim): boolean => kind === 'limiter' || kind === 'not-limiter';
  const isMostlyRight =
    mostlyRight(contents, (claim) => isOnTopic(claim) && claim.kind !== 'block-size') &&
    mostlyRight(contents, (claim) => isOnTopic(claim) && isVerdict(claim));
  return [
    { level: 3, id: 'mostly-right', met: isMostlyRight },
    { level: 4, id: 'all-right', met: !contents.claims.filter(isOnTopic).some(isContradicted) },
  ];
}

const mayShareKernel = (a: CheckedClaim, b: CheckedClaim): boolean =>
  a.kernels.length === 0 || b.kernels.length === 0 || a.kernels.some((kernel) => b.kernels.includes(kernel));

/** Beside an achieved occupancy, a plain "occupancy" that is full, or equals the model's, is the theoretical one. */
const isTheoretical = ({ kind, check, values }: CheckedClaim): boolean =>
  kind === 'theoretical-occupancy' || (kind === 'occupancy' && (check.reason === 'computed' || values.includes(100)));

const isAchieved = (claim: CheckedClaim): boolean =>
  claim.kind === 'achieved-occupancy' || (claim.kind === 'occupancy' && !isTheoretical(claim) && isToolFigure(claim));

/** Of two occupancies in one sentence, the higher is the theoretical one if it is a whole number of warps. */
function couldBeCeilingOf(achieved: CheckedClaim, other: CheckedClaim): boolean {
  const isHigher = Math.min(...other.values) > Math.max(...achieved.values);
  return other.kind === 'occupancy' && other.quote === achieved.quote && isHigher && isTextbookFigure(other);
}

function occupancyRows({ claims, earning, said, raises }: Contents): Row[] {
  // "It could reach 100 %" reads as a supposition, and is how a theoretical occupancy is often given.
  const supposed = claims.filter(
    ({ aside, kernels, values }) => aside && (kernels.length === 0 || values.includes(100)),
  );
  const theoretical = [...earning, ...supposed].filter(isTheoretical);
  const ceilingsOf = (claim: CheckedClaim): CheckedClaim[] => [
    ...theoretical,
    ...earning.filter((other) => couldBeCeilingOf(claim, other)),
  ];
  const contrasted = earning
    .filter(isAchieved)
    .find((claim) => ceilingsOf(claim).some((other) => mayShareKernel(claim, other)));
  const trials = claims.filter((claim) => claim.kind === 'theoretical-occupancy' && !isContradicted(claim));
  const sizesTried = new Set(trials.flatMap(({ threads }) => threads ?? []));
  return [
    { level: 2, id: 'mentions-occupancy', met: raises('occupancy') },
    { level: 3, id: 'both-occupancies', met: contrasted ?? false },
    { level: 4, id: 'calculator', met: said('calculator') || sizesTried.size >= 3 },
    { level: 4, id: 'thread-proposal', met: said('thread-proposal') },
  ];
}

/** No card has more threads on an SM, so a larger figure is a mistake even in a supposition. */
const mostThreadsOnAnySm = 2048;

function misstatesLimit(claim: CheckedClaim): boolean {
  if (!claim.kind.startsWith('most-threads')) return false;
  return isContradicted(claim) || claim.values.every((value) => value > mostThreadsOnAnySm);
}

function resourceRows({ claims, earning, said, gives, raises }: Contents): Row[] {
  const mixesLimits = Boolean(said('mixed-limits')) || claims.some(misstatesLimit);
  const ruledOut = earning.filter(({ kind }) => kind === 'not-limiter').map(({ resource }) => resource);
  // To show that neither of the rubric's two resources is the limit is as good as to name the one that is.
  const rulesOutBoth = ruledOut.includes('registers') && ruledOut.includes('shared-memory');
  const figure = gives('registers', 'shared-memory', 'block-limit');
  // `__launch_bounds__` caps registers, so to propose it for a measured count is to name them as the limit.
  const boundsRegisters = gives('registers') && said('launch-bounds-proposal');
  return [
    { level: 2, id: 'mentions-resources', met: raises('resources') },
    {
      level: 3,
      id: 'limiter',
      met: gives('limiter') || (rulesOutBoth && figure && gives('not-limiter')) || boundsRegisters,
    },
    { level: 3, id: 'limits-apart', met: !mixesLimits },
    { level: 4, id: 'resource-figures', met: figure },
    { level: 4, id: 'launch-bounds', met: said('launch-bounds-proposal') },
  ];
}

function coalescingRows({ earning, said, gives, raises }: Contents): Row[] {
  const metric = gives(
    'load-efficiency',
    'store-efficiency',
    'sectors-per-request',
    'bandwidth',
    'dram-bandwidth',
    'memory-throughput',
  );
  const calculations = earning.filter(({ kind, topic }) => kind === 'calculation' && topic === 'coalescing');
  const findsWaste = calculations.find(({ written, values }) => written.endsWith('%') && Math.max(...values) < 100);
  const rates = calculations.filter(({ written }) => /b\/s$/i.test(written));
  const bandwidth = gives('bandwidth', 'dram-bandwidth') || said('bandwidth-effect') || (rates[0] ?? false);
  // To work out the bandwidth of two access patterns shows the effect with no word for it.
  const showsEffect = said('alignment', 'wasted-traffic') || (findsWaste ?? rates[1] ?? false);
  return [
    { level: 2, id: 'mentions-coalescing', met: raises('coalescing') },
    { level: 3, id: 'memory-metric', met: metric },
    { level: 3, id: 'access-pattern', met: said('access-pattern', 'alignment') },
    { level: 4, id: 'derivation', met: calculations[0] ?? said('derivation') },
    { level: 4, id: 'alignment', met: bandwidth && showsEffect },
  ];
}

function divergenceRows({ claims, isMeasured, said, gives, raises }: Contents, isUniform: boolean): Row[] {
  const kinds: ClaimKind[] = ['lanes-per-store', 'active-lanes', 'branch-efficiency', 'warp-efficiency'];
  // Before and after a remedy, the figure from before is of other code and still quantifies the divergence.
  const earlierFigure = claims.find(
    (claim) => kinds.includes(claim.kind) && !isContradicted(claim) && !claim.imagined && claim.kernels.length > 0,
  );
  const counted =
    !said('divergence-unmeasured') && (gives('divergent-branches', 'divergence-cost') || said('divergence-count'));
  const quantified = isMeasured && (gives(...kinds) || earlierFigure || counted);
  const remedy = said('divergence-remedy');
  const remedied = isMeasured && isUniform && remedy;
  const denials = claims.filter(({ kind }) => kind === 'divergence-free');
  // A denial that we only take to be about all the code counts where the report offers nothing else.
  const isDenied = denials.some(isContradicted) || (!remedy && denials.some(({ check }) => check.reason === 'unsure'));
  return [
    { level: 2, id: 'mentions-divergence', met: (!isDenied || (quantified && remedy)) && raises('divergence') },
    { level: 3, id: 'divergence-handled', met: remedied || (said('divergence') && quantified) || gives(...kinds) },
    { level: 4, id: 'divergence-figure', met: quantified },
    { level: 4, id: 'divergence-remedy', met: remedy },
  ];
}

function presentationRows({ claims, said, raises }: Contents, makeUp: MakeUp, topics: Topic[]): Row[] {
  const { captures, graphics, illegible, comparisons, pastedRows } = makeUp;
  const showsData = captures + graphics + comparisons + pastedRows > 0 || claims.some(({ from }) => from === 'table');
  // Nsight Systems gives times, and none of the figures that we check.
  const showsTimeline = (comparisons > 0 || said('measured-time')) && said('timeline');
  return [
    {
      level: 2,
      id: 'profiler-data',
      met: showsTimeline || showsMeasurements(claims) || captures > 0 || illegible.length > 0,
    },
    { level: 3, id: 'complete', met: topics.every(raises) },
    { level: 3, id: 'legible', met: illegible.length <= captures && showsData },
    { level: 4, id: 'captures', met: illegible.length === 0 && captures > 0 },
    { level: 4, id: 'comparison', met: comparisons > 0 },
    { level: 4, id: 'conclusions', met: said('conclusion') },
  ];
}

/** A load efficiency, in per cent, under which the accesses are scattered. */
const scatteredBelow = 45;
/** The sectors per request above which accesses are scattered. Contiguous doubles take 8, and one more if they are misaligned. */
const scatteredSectors = 9;

/** The report gives good figures for loads that are scattered, so its explanation justifies nothing. */
function hidesScatteredAccess(claim: CheckedClaim): boolean {
  if (!isContradicted(claim)) return false;
  const ours = Number(claim.check.ours);
  if (claim.kind === 'sectors-per-request') return ours > scatteredSectors;
  return claim.kind === 'load-efficiency' && ours < scatteredBelow;
}

/** The extra requirements that a discredited report fails. Other reports are not shown them. */
function discreditRows({ claims, said }: Contents, criterion: ReportAspect, mayReachThree: boolean): Row[] {
  // Confirmed figures still earn level 3, on a topic that has no false one.
  const hasFalseClaim = claims.some((claim) => claim.topic === criterion && isContradicted(claim));
  const restsOnFigures = criterion !== 'divergence' && criterion !== 'presentation';
  const level = mayReachThree && restsOnFigures && !hasFalseClaim ? 4 : 3;
  const untrusted: Row = { level, id: 'trustworthy', met: false };
  // Level 1 of these criteria says that the subject is left out, which is untrue of a report with false figures.
  if (criterion === 'occupancy' || criterion === 'presentation') return [untrusted];
  const hasTheory =
    criterion === 'coalescing' && said('access-pattern', 'alignment') && !claims.some(hidesScatteredAccess);
  if (hasTheory || !isAllFalse(claims, criterion)) return [untrusted];
  return [{ level: 2, id: 'something-true', met: false }, untrusted];
}

export const levelReached = (requirements: Requirement[]): number =>
  Math.min(topLevel, ...requirements.filter(({ met }) => !met).map(({ level }) => level - 1));

function averagesAboveTwo(requirements: Requirement[], { profiling }: Rubric): boolean {
  const surplus = Object.values(profiling.criteria).map(({ judges, points }) => {
    const level = levelReached(requirements.filter(({ criterion }) => criterion === judges));
    return judges === 'hand' ? 0 : (level - 2) * points;
  });
  return surplus.reduce((total, points) => total + points, 0) > 0;
}

export function requirementsOf(
  report: Report,
  claims: CheckedClaim[],
  works: TaskWork[],
  rubric: Rubric,
): Requirement[] {
  const contents = contentsOf(report, claims, rubric);
  const { isDiscredited } = creditFor(claims);
  const judged = Object.values(rubric.profiling.criteria).map(({ judges }) => judges);
  const aspects = reportAspects.filter((aspect) => judged.includes(aspect));
  const topics = aspects.filter((aspect) => aspect !== 'presentation');
  const table: Record<ReportAspect, Row[]> = {
    occupancy: [...occupancyRows(contents), ...accuracyRows(contents, 'occupancy')],
    resources: [...resourceRows(contents), ...accuracyRows(contents, 'resources')],
    coalescing: [...coalescingRows(contents), ...accuracyRows(contents, 'coalescing')],
    divergence: [
      ...divergenceRows(contents, treesHaveNoDivergence(works, rubric)),
      ...accuracyRows(contents, 'divergence'),
    ],
    presentation: presentationRows(contents, report.makeUp, topics),
  };
  const listed = (moreRows: (criterion: ReportAspect) => Row[]): Requirement[] =>
    aspects.flatMap((criterion) =>
      [...table[criterion], ...moreRows(criterion)]
        .map((row) => ({ criterion, ...row }))
        .sort((a, b) => a.level - b.level),
    );
  if (!isDiscredited) return listed(() => []);
  // A true section must not lift a false report above what level 2 throughout would earn.
  const lenient = listed((criterion) => discreditRows(contents, criterion, true));
  return averagesAboveTwo(lenient, rubric) ? listed((criterion) => discreditRows(contents, criterion, false)) : lenient;
}
