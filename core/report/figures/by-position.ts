// Figures whose metric follows from where they stand: under a question, in a pair, or in the order of a list of labels.

import { followsQuestion, type Sentence, withSurroundings } from '../sentences/sentence.ts';
import { isOccupancy, type Label, labelsIn, metricOf, valuesAs } from '../terms/labels.ts';
import type { Quantity } from '../terms/quantities.ts';
import { blanked } from '../text/spans.ts';
import { labelWords } from '../vocabulary/labelled-figures.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { occupancyWords } from '../vocabulary/occupancy.ts';
import { topicWords } from '../vocabulary/topics.ts';

type MetricsByQuantity = Map<Quantity, Metric>;

/** Enough for "I got about … on this run". A longer sentence says for itself what its figures are. */
const mostOtherWords = 8;

/** In "theoretical and achieved occupancy", the last word asks for no figure of its own. */
function metricsAskedFor(question: string): Metric[] {
  const labels = labelsIn(question).filter(({ metric }) => metric.kind !== null);
  const isSpecific = ({ metric }: Label): boolean => metric.kind?.endsWith('-occupancy') ?? false;
  const wanted = labels.filter(({ metric }) => metric.kind !== 'occupancy' || !labels.some(isSpecific));
  return wanted
    .map(({ metric }) => metric)
    .filter((metric, i, all) => all.findIndex(({ kind }) => kind === metric.kind) === i);
}

/** Beside other words, a whole number with no unit is as likely to be a size as a percentage. */
function suits(metric: Metric, quantity: Quantity, isAlone: boolean): boolean {
  if (valuesAs(metric, quantity) === null) return false;
  if (quantity.unit !== null) return true;
  if (metric.measure !== 'percent') return isAlone && (!quantity.hasDecimals || !metric.general);
  return quantity.hasDecimals || isAlone;
}

/** The number of an item in a list, such as "2." or "3.1)", unless it reads as a figure with a full stop. */
const opensWithItemNumber = (folded: string): boolean =>
  /^\d{1,2}(\.\d)*[.)]( |$)/.test(folded) && !/^\d[.,]\d+\.?$|^\d\d\.$/.test(folded);

/** The figures of a short answer, where only the question above it says what they are. */
function shortAnswers(sentence: Sentence, quantities: Quantity[]): MetricsByQuantity {
  const { folded, mentions, context } = sentence;
  const answers: MetricsByQuantity = new Map();
  if (context.asked === '' || labelsIn(folded).length > 0 || opensWithItemNumber(folded)) return answers;
  const otherWords = blanked(folded, [...quantities, ...mentions]).match(/[a-z]{2,}/g) ?? [];
  if (otherWords.length > (followsQuestion(context) ? mostOtherWords : 1)) return answers;

  const asked = metricsAskedFor(context.asked);
  const isAlone = otherWords.length <= 2;
  const figures = quantities.filter((quantity) => asked.some((metric) => suits(metric, quantity, isAlone)));
  for (const [i, quantity] of figures.entries()) {
    const fitting = asked.filter((metric) => suits(metric, quantity, isAlone));
    const inTurn = figures.length === asked.length ? asked[i] : undefined;
    const metric = fitting.length === 1 ? fitting[0] : fitting.find((each) => each === inTurn);
    if (metric) answers.set(quantity, metric);
  }
  return answers;
}

/** A whole number with no unit is a share only beside a fraction, or where it is 100. */
function areShares(part: Quantity, whole: Quantity): boolean {
  const low = part.values[0] ?? 0;
  const high = whole.values[0] ?? 0;
  if (low >= high || high > 100 || part.isShape) return false;
  if (whole.unit === 'percent') return part.unit === 'percent';
  if (whole.unit !== null || (part.unit !== null && part.unit !== 'percent')) return false;
  return high === 100 || (high <= 1 && part.hasDecimals);
}

/** In a passage on occupancy, "100/79" and "79 out of 100" each give the theoretical and the achieved figure. */
function occupancyPairs(sentence: Sentence, quantities: Quantity[]): MetricsByQuantity {
  const { folded } = sentence;
  const pairs: MetricsByQuantity = new Map();
  const achieved = metricOf('achieved-occupancy');
  const theoretical = metricOf('theoretical-occupancy');
  const namesOtherShare = labelsIn(folded).some(({ metric }) => metric.measure === 'percent' && !isOccupancy(metric));
  if (!achieved || !theoretical || namesOtherShare || !topicWords.occupancy.test(withSurroundings(sentence)))
    return pairs;

  for (const [i, part] of quantities.entries()) {
    const ceiling = quantities[i - 1];
    const isSlashed = ceiling && /^ ?\/ ?$/.test(folded.slice(ceiling.end, part.start));
    if (isSlashed && ceiling.values.includes(100) && areShares(part, ceiling)) {
      pairs.set(ceiling, theoretical).set(part, achieved);
    }

    const whole = quantities[i + 1];
    if (!whole || !areShares(part, whole)) continue;
    const between = folded.slice(part.end, whole.start);
    if (!occupancyWords.outOf.test(between)) continue;
    // "80 % against 90 % in the reduction" compares two kernels, unless the second figure is a ceiling.
    const isCeiling =
      whole.values.includes(100) || whole.values.includes(1) || occupancyWords.outOfCeiling.test(between);
    const isTheoryItself = occupancyWords.theoryBefore.test(folded.slice(0, part.start));
    if (isCeiling && !isTheoryItself) pairs.set(part, achieved).set(whole, theoretical);
  }
  return pairs;
}

/** "Theoretical and achieved occupancy: 100 % and 80 %" gives the figures in the order of the labels. */
function inOrderOfLabels({ folded }: Sentence, quantities: Quantity[], labels: Label[]): MetricsByQuantity {
  const ordered: MetricsByQuantity = new Map();
  const percentages = quantities.filter(({ unit }) => unit === 'percent');
  const shares = percentages.length > 0 ? percentages : quantities.filter(({ unit }) => unit === null);
  const listed = labels.filter(({ metric }) => metric.measure === 'percent' && metric.kind !== 'occupancy');
  const [first, second] = listed;
  if (!first || !second || listed.length !== shares.length) return ordered;
  if (!labelWords.betweenLabels.test(folded.slice(first.end, second.start))) return ordered;
  for (const [i, { metric }] of listed.entries()) {
    const share = shares[i];
    if (share) ordered.set(share, metric);
  }
  return ordered;
}

export function metricsByPosition(sentence: Sentence, quantities: Quantity[], labels: Label[]): MetricsByQuantity {
  // Where two of these disagree, the later one wins.
  return new Map([
    ...inOrderOfLabels(sentence, quantities, labels),
    ...shortAnswers(sentence, quantities),
    ...occupancyPairs(sentence, quantities),
  ]);
}
