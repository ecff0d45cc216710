// Figures that a metric's name in the same sentence identifies.

import type { Topic } from '../../evidence/report.ts';
import { type Sentence, withSurroundings } from '../sentences/sentence.ts';
import { isOccupancy, type Label, labelsIn } from '../terms/labels.ts';
import type { Quantity } from '../terms/quantities.ts';
import { without } from '../text/patterns.ts';
import { blanked, type Span } from '../text/spans.ts';
import { labelWords } from '../vocabulary/labelled-figures.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { topicWords } from '../vocabulary/topics.ts';
import { coalescingFigureWords } from '../vocabulary/unlabelled-figures.ts';
import { asFigure, type Figure } from './figure.ts';

/** The labels of a sentence, without the vague ones that its topic does not back up. */
export function labelsThatApply(sentence: Sentence): Label[] {
  const { folded } = sentence;
  const about = withSurroundings(sentence);
  const labels = labelsIn(folded);
  const hasLabel = (kind: Metric['kind']): boolean => labels.some(({ metric }) => metric.kind === kind);
  // Percentages that are "theoretical" and "achieved" side by side are occupancies, if nothing else is named.
  const contrastsOccupancies =
    hasLabel('theoretical-occupancy') &&
    hasLabel('achieved-occupancy') &&
    !labelWords.otherSubject.test(folded) &&
    !topicWords.coalescing.test(about);
  return labels.filter(({ vague, metric, start }) => {
    if (!vague) return true;
    if (metric.kind === 'load-efficiency') return topicWords.coalescing.test(about);
    const isNoun = labelWords.feminineArticleBefore.test(folded.slice(0, start));
    return contrastsOccupancies || isNoun || topicWords.occupancy.test(about);
  });
}

/** "32 registers" and "80 % achieved". Null means that the quantity is no figure, and undefined that no label fits. */
function byLabelAfter(quantity: Quantity, { folded }: Sentence, labels: Label[]): Figure | null | undefined {
  const label = labels.find(({ start }) => start >= quantity.end);
  if (!label) return undefined;
  const between = folded.slice(quantity.end, label.start);
  const hasOwnFigure = /^ ?(:|= ?\d|\(?%\)? ?\d)/.test(folded.slice(label.end));
  if (hasOwnFigure || !labelWords.linkToLabel.test(between)) return undefined;
  if (label.vague && labelWords.articleBefore.test(between)) return null;
  const isCount = quantity.unit === null && !quantity.hasDecimals;
  if (label.metric.measure === 'percent' && isCount) return undefined;
  return asFigure(label.metric, quantity) ?? undefined;
}

/** What has been read in the sentence so far. */
export interface Explained {
  figures: Figure[];
  calculations: Span[];
}

/** "Occupancy is 80 %": the last label before the quantity that its unit allows. */
function byLabelBefore(quantity: Quantity, sentence: Sentence, labels: Label[], explained: Explained): Figure | null {
  const { folded, mentions } = sentence;
  const after = folded.slice(quantity.end);
  const allowsUnit = ({ measure }: Metric) =>
    quantity.unit !== 'percent' || measure === 'percent' || measure === 'rate';
  const label = labels.findLast(({ end, metric }) => end <= quantity.start && allowsUnit(metric));
  const kernelFollows = mentions.some(({ start }) => start > quantity.end && start - quantity.end < 16);
  if (!label || (labelWords.shareOfOtherAfter.test(after) && !kernelFollows)) return null;

  const unexplained = blanked(folded, [...mentions, ...explained.figures, ...explained.calculations]);
  const between = unexplained.slice(label.end, quantity.start);
  const isAdjacent = labelWords.linkToFigure.test(without(labelWords.conjunction, between));
  const isFraction =
    label.metric.measure === 'percent' && quantity.hasDecimals && quantity.values.some((value) => value <= 1);

  // A share may stand some way from its label. Any other number has to be next to it.
  if (quantity.unit === 'percent' || isFraction) {
    const reach = isFraction ? 70 : 140;
    if (between.length >= reach || labelWords.otherSubject.test(between)) return null;
    const figure = asFigure(label.metric, quantity);
    const isLabelTaken = explained.figures.some(({ start }) => start > label.end);
    const isRemote = isLabelTaken || between.length > 60 || labelWords.newClause.test(between);
    return figure && { ...figure, loose: !isAdjacent && isRemote };
  }
  const countsSomethingElse = quantity.unit === null && labelWords.otherNounAfter.test(after);
  if (!isAdjacent || countsSomethingElse) return null;
  return asFigure(label.metric, between.includes('%') ? { ...quantity, unit: 'percent' } : quantity);
}

/** In a passage on a single topic, a percentage that no label reaches is probably that topic's. */
function byTopic(quantity: Quantity, sentence: Sentence, labels: Label[]): Figure | null {
  const { folded, context, mentions } = sentence;
  const isShareOfSomething = labelWords.shareOfAfter.test(folded.slice(quantity.end));
  if (quantity.unit !== 'percent' || isShareOfSomething || labelWords.otherSubject.test(folded)) return null;

  const passage = `${context.about} ${folded}`;
  const raises = (topic: Topic): boolean => topicWords[topic].test(passage);
  const shares = labels.filter(({ metric }) => metric.measure === 'percent');
  const isOnlyOccupancy =
    shares.length > 0
      ? shares.every(({ metric }) => isOccupancy(metric))
      : raises('occupancy') && !raises('coalescing') && !raises('divergence');
  if (isOnlyOccupancy) return { ...quantity, kind: 'occupancy', loose: true };

  const isOnlyCoalescing = coalescingFigureWords.topic.test(passage) && !raises('occupancy') && !raises('divergence');
  return isOnlyCoalescing && mentions.length > 0 ? { ...quantity, kind: 'load-efficiency', loose: true } : null;
}

export function byLabel(quantity: Quantity, sentence: Sentence, labels: Label[], explained: Explained): Figure | null {
  let figure = byLabelAfter(quantity, sentence, labels);
  if (figure === undefined) figure = byLabelBefore(quantity, sentence, labels, explained);
  return figure ?? byTopic(quantity, sentence, labels);
}
