// Figures that the words around them identify, with no label.

import { latestTopicIn } from '../sentences/latest-topic.ts';
import { clauseAround, type Sentence, withSurroundings } from '../sentences/sentence.ts';
import { metricOf } from '../terms/labels.ts';
import { type Quantity, quantitiesIn } from '../terms/quantities.ts';
import { spansOf } from '../text/spans.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { occupancyWords } from '../vocabulary/occupancy.ts';
import { deviceWords } from '../vocabulary/ownership.ts';
import { topicWords } from '../vocabulary/topics.ts';
import {
  coalescingFigureWords,
  divergenceFigureWords,
  launchFigureWords,
  rateWords,
  resourceFigureWords,
} from '../vocabulary/unlabelled-figures.ts';
import { asFigure, type Figure } from './figure.ts';

/** A quantity with the rest of its clause. */
interface Phrase {
  quantity: Quantity;
  before: string;
  after: string;
  sentence: Sentence;
}

/** Null means that the quantity is no figure. Undefined means that the rule does not apply, so the next is tried. */
type Outcome = Figure | null | undefined;
type Rule = (phrase: Phrase) => Outcome;

const figureOf = (kind: Metric['kind'], quantity: Quantity): Figure | null => asFigure(metricOf(kind), quantity);
const isAboutDivergence = (sentence: Sentence): boolean => topicWords.divergence.test(withSurroundings(sentence));

function bandwidth({ quantity, before, after, sentence }: Phrase): Outcome {
  if (quantity.unit !== 'rate') return undefined;
  if (rateWords.peakBefore.test(before) || rateWords.peakAfter.test(after)) return figureOf('peak-bandwidth', quantity);
  const clause = before + after;
  if (rateWords.notGlobalMemory.test(clause)) return null;
  if (rateWords.dram.test(clause)) return figureOf('dram-bandwidth', quantity);
  const isOfAKernel = sentence.mentions.length > 0 || sentence.context.kernels.length > 0;
  const isMeasured = rateWords.measured.test(clause) || isOfAKernel || !quantity.values.some(Number.isInteger);
  return figureOf(isMeasured ? 'bandwidth' : 'peak-bandwidth', quantity);
}

function slowdown({ quantity, after, sentence }: Phrase): Outcome {
  const isRatio = quantity.unit === 'factor' || quantity.unit === 'percent';
  if (!isRatio || !divergenceFigureWords.slowerAfter.test(after) || !isAboutDivergence(sentence)) return undefined;
  return { ...quantity, kind: 'divergence-cost' };
}

function shareOfBytesUsed({ quantity, after, sentence: { folded } }: Phrase): Outcome {
  const { shareOfBytesAfter, used, unused } = coalescingFigureWords;
  if (quantity.unit !== 'percent' || !shareOfBytesAfter.test(after)) return undefined;
  return used.test(folded) && !unused.test(folded) ? figureOf('load-efficiency', quantity) : undefined;
}

function shareOfThreads({ quantity, after, sentence }: Phrase): Outcome {
  const isFraction = quantity.unit === null && quantity.values.every((value) => value > 0 && value < 1);
  const isShare = quantity.unit === 'percent' || isFraction;
  if (!isShare || !divergenceFigureWords.shareOfThreadsAfter.test(after) || !isAboutDivergence(sentence))
    return undefined;
  return { ...quantity, kind: 'divergence-cost' };
}

function bytesPerBlock({ quantity, after, sentence }: Phrase): Outcome {
  if (quantity.unit !== 'bytes' || !resourceFigureWords.perBlockAfter.test(after)) return undefined;
  const isShared = resourceFigureWords.sharedMemory.test(withSurroundings(sentence));
  return isShared ? figureOf('shared-memory', quantity) : undefined;
}

function otherPercentage({ quantity, before, after, sentence }: Phrase): Outcome {
  if (quantity.unit !== 'percent') return undefined;
  if (rateWords.shareOfBandwidthAfter.test(after)) return figureOf('memory-throughput', quantity);
  const fillsTheSm = resourceFigureWords.fillsBefore.test(before) && resourceFigureWords.ofTheSmAfter.test(after);
  if (fillsTheSm) return { ...quantity, kind: 'occupancy', loose: true };
  if (coalescingFigureWords.coalescedAfter.test(after)) return figureOf('load-efficiency', quantity);
  const isEfficient =
    coalescingFigureWords.efficientAfter.test(after) && latestTopicIn(sentence, quantity.start) === 'coalescing';
  return isEfficient ? figureOf('load-efficiency', quantity) : undefined;
}

function bytesOfASector({ quantity, after }: Phrase): Outcome {
  const { of32After, of32BytesAfter } = coalescingFigureWords;
  const ofASector = quantity.unit === 'bytes' ? of32After : of32BytesAfter;
  if (!ofASector.test(after)) return undefined;
  return { ...quantity, kind: 'load-efficiency', values: quantity.values.map((bytes) => (100 * bytes) / 32) };
}

/** The 32 of "9.3 of 32 active threads" is the warp's size, and no figure. */
function warpSize({ quantity, before }: Phrase): Outcome {
  return quantity.values.includes(32) && divergenceFigureWords.warpSizeBefore.test(before) ? null : undefined;
}

/** The profiler's two counters side by side, as in "250002 sectors for 62502 requests", give their quotient. */
function sectorsOverRequests({ quantity: sectors, after }: Phrase): Outcome {
  const [requests] = quantitiesIn(after);
  if (!requests || !coalescingFigureWords.sectorsFor.test(after.slice(0, requests.start))) return undefined;
  if (!coalescingFigureWords.requestsAfter.test(after.slice(requests.end))) return undefined;
  const quotient = Math.max(...sectors.values) / Math.max(...requests.values);
  return { ...sectors, kind: 'sectors-per-request', values: [Number(quotient.toFixed(2))], loose: true };
}

function sectorCount({ quantity, after, sentence }: Phrase): Outcome {
  const countsSectors = coalescingFigureWords.sectorsAfter.test(after) && quantity.values.some((value) => value <= 32);
  const isPerRequest = quantity.hasDecimals || coalescingFigureWords.request.test(sentence.folded);
  return countsSectors && isPerRequest ? { ...quantity, kind: 'sectors-per-request', loose: true } : undefined;
}

function countsLanes({ quantity, after, sentence }: Phrase): boolean {
  const { of32ThreadsAfter, lanesOf32After, perWarpAfter, of32After } = divergenceFigureWords;
  if (of32ThreadsAfter.test(after) || lanesOf32After.test(after)) return true;
  // Only an average has decimals. A whole number of threads may be a block's.
  if (!quantity.hasDecimals || quantity.values.some((value) => value > 32)) return false;
  return perWarpAfter.test(after) || (of32After.test(after) && isAboutDivergence(sentence));
}

function laneCount(phrase: Phrase): Outcome {
  if (!countsLanes(phrase)) return undefined;
  const isPerStore = divergenceFigureWords.perStoreAfter.test(phrase.after);
  return figureOf(isPerStore ? 'lanes-per-store' : 'active-lanes', phrase.quantity);
}

const mostBlocksOnAnySm = 32;

function resourceCalled(name: string): Metric['resource'] {
  if (name === 'warps') return 'warps';
  return name === 'regist' ? 'registers' : 'shared-memory';
}

/** The number of blocks that one resource allows: "5 by registers", or "limits: warps 8, registers 10". */
function blockLimit({ quantity, before, after }: Phrase): Outcome {
  if (quantity.hasDecimals || quantity.values.some((value) => value > mostBlocksOnAnySm)) return undefined;
  const { byResourceAfter, limitOrBlocks, warpsItem, itemBefore, itemEndAfter } = resourceFigureWords;
  const isInList = limitOrBlocks.test(before + after) && warpsItem.test(before + after) && itemEndAfter.test(after);
  const listed = isInList ? itemBefore.exec(before) : null;
  const name = (byResourceAfter.exec(after) ?? listed)?.[1];
  if (name === undefined) return undefined;
  return { ...quantity, kind: 'block-limit', resource: resourceCalled(name), loose: true };
}

function gridSize({ quantity, after }: Phrase): Outcome {
  const countsBlocks = launchFigureWords.blocksAfter.test(after) && !launchFigureWords.residentAfter.test(after);
  return countsBlocks ? figureOf('grid-size', quantity) : undefined;
}

const isPerBlock = ({ before, after }: Phrase): boolean =>
  launchFigureWords.threadsPerBlockAfter.test(after) || launchFigureWords.blockBefore.test(before);

/** Whether a limit on threads is that of a block or of an SM, by whichever was named last. */
function threadLimitKind(before: string): Metric['kind'] {
  const sm = spansOf(deviceWords.anSm, before).at(-1);
  const block = spansOf(launchFigureWords.block, before).at(-1);
  const isSmSubject =
    sm && !launchFigureWords.prepositionBefore.test(before.slice(0, sm.start)) && sm.start > (block?.start ?? -1);
  if (!isSmSubject && block && before.length - block.start <= 45) return 'most-threads-per-block';
  return sm ? 'most-threads-per-sm' : null;
}

function threadCount(phrase: Phrase): Outcome {
  const { quantity, before, after } = phrase;
  const { threadsAfter, withBefore, launchedWithBefore, cause } = launchFigureWords;
  if (!threadsAfter.test(after)) return undefined;
  const isLimit =
    !withBefore.test(before) && deviceWords.maximum.test(before.slice(-50)) && !occupancyWords.stem.test(before);
  if (!isLimit) return isPerBlock(phrase) || launchedWithBefore.test(before) ? figureOf('block-size', quantity) : null;

  const kind = isPerBlock(phrase) ? 'most-threads-per-block' : threadLimitKind(before);
  const figure = kind && figureOf(kind, quantity);
  return figure && { ...figure, loose: kind === 'most-threads-per-sm' && cause.test(before) };
}

/** "Blocks of 256", or a block or a tile of "16×16". */
function blockShape(phrase: Phrase): Outcome {
  const { quantity, before, after } = phrase;
  const { ofBefore, elementsAfter, tileAfter, tileBefore } = launchFigureWords;
  const isSize = isPerBlock(phrase) && (quantity.isShape || ofBefore.test(before));
  if (isSize && !elementsAfter.test(after)) return figureOf('block-size', quantity);
  // A tile is usually as large as the block, but need not be.
  const isTile = quantity.isShape && (tileAfter.test(after) || tileBefore.test(before));
  return isTile ? { ...quantity, kind: 'block-size', loose: true } : undefined;
}

const inThousands: Rule = ({ after }) => (resourceFigureWords.thousandsAfter.test(after) ? null : undefined);

const rulesForAnyUnit: Rule[] = [
  bandwidth,
  slowdown,
  shareOfBytesUsed,
  shareOfThreads,
  bytesPerBlock,
  otherPercentage,
  bytesOfASector,
];
const rulesForCounts: Rule[] = [
  warpSize,
  sectorsOverRequests,
  sectorCount,
  laneCount,
  blockLimit,
  gridSize,
  threadCount,
  blockShape,
  inThousands,
];

/** The outcome of the first rule that applies. Undefined leaves the quantity to the labels. */
export function byWording(quantity: Quantity, sentence: Sentence): Outcome {
  const clause = clauseAround(sentence, quantity.start);
  const before = sentence.folded.slice(clause.start, quantity.start);
  const after = sentence.folded.slice(quantity.end, clause.end);
  const rules = quantity.unit === null ? [...rulesForAnyUnit, ...rulesForCounts] : rulesForAnyUnit;
  for (const rule of rules) {
    const outcome = rule({ quantity, before, after, sentence });
    if (outcome !== undefined) return outcome;
  }
  return undefined;
}
