import { clauseAround, type Sentence } from '../sentences/sentence.ts';
import { cardsIn } from '../terms/cards.ts';
import { type Quantity, quantitiesIn } from '../terms/quantities.ts';
import { overlaps, type Span } from '../text/spans.ts';
import { boundWords } from '../vocabulary/labelled-figures.ts';
import { deviceWords } from '../vocabulary/ownership.ts';
import { byLabel, labelsThatApply } from './by-label.ts';
import { metricsByPosition } from './by-position.ts';
import { byWording } from './by-wording.ts';
import { asFigure, type Figure, referenceNumbersIn } from './figure.ts';
import { withOccupancyKind } from './occupancy-kind.ts';

/** The quantity is a threshold, a difference or one end of a range. */
function isBound({ start, end }: Quantity, folded: string): boolean {
  const before = folded.slice(0, start);
  return (
    boundWords.before.test(before) || boundWords.upperEndBefore.test(before) || boundWords.after.test(folded.slice(end))
  );
}

/** Identifies each quantity outside the sentence's calculations: by its position, else its wording, else a label. */
export function figuresIn(sentence: Sentence, calculations: Span[]): Figure[] {
  const { folded, mentions } = sentence;
  const labels = labelsThatApply(sentence);
  const taken = [...calculations, ...mentions, ...referenceNumbersIn(sentence)];
  const quantities = quantitiesIn(folded).filter((quantity) => !taken.some((span) => overlaps(span, quantity)));
  const positioned = metricsByPosition(sentence, quantities, labels);

  const figures: Figure[] = [];
  for (const quantity of quantities) {
    const metric = positioned.get(quantity);
    let figure = metric ? asFigure(metric, quantity) : byWording(quantity, sentence);
    // The cost of divergence is a difference by its nature, as in "30 % slower".
    if (isBound(quantity, folded) && figure?.kind !== 'divergence-cost') continue;
    if (figure === undefined) figure = byLabel(quantity, sentence, labels, { figures, calculations });
    if (figure) figures.push(withOccupancyKind(figure, sentence, figures.at(-1)));
  }
  return figures;
}

/** The figure is a capacity of the card, or a sum over a block or an SM, and so is not the kernel's own. */
export function isOfTheDevice({ kind, start, end, values }: Figure, sentence: Sentence): boolean {
  const { folded, mentions } = sentence;
  const words = deviceWords;
  const before = folded.slice(Math.max(clauseAround(sentence, start).start, start - 45), start);
  const after = folded.slice(end);
  if (kind === 'most-threads-per-sm') return !words.maximum.test(folded) && !words.has.test(before);
  if (kind !== 'registers' && kind !== 'shared-memory') return false;

  const isCapacity = words.maximum.test(before.replace(words.kernelsLimit, '')) || words.anSm.test(before);
  const namesCard = cardsIn(before).length > 0 || words.card.test(before);
  const followsKernel = mentions.some((mention) => mention.start < start);
  const isCardsOwn = namesCard && words.hasBefore.test(before) && !followsKernel;
  if (isCapacity || isCardsOwn || words.sumOverBlocksAfter.test(after)) return true;
  if (kind === 'registers') return values.every((value) => value >= 1024);
  return words.sumOverSmAfter.test(after) && !words.blockAfter.test(after);
}
