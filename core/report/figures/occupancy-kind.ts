import type { Sentence } from '../sentences/sentence.ts';
import { isOccupancy } from '../terms/labels.ts';
import { spansOf } from '../text/spans.ts';
import { occupancyWords } from '../vocabulary/occupancy.ts';
import type { Figure } from './figure.ts';

/** A theoretical occupancy is a whole number of an SM's 48 or 64 warps, to within the rounding of one decimal. */
const isWholeWarps = (percent: number): boolean =>
  [100 / 48, 100 / 64].some((step) => Math.abs(percent - step * Math.round(percent / step)) < 0.06);

/** Decides from the words around an occupancy whether it is the theoretical or the achieved one. */
export function withOccupancyKind(figure: Figure, { folded }: Sentence, previous: Figure | undefined): Figure {
  if (!isOccupancy(figure)) return figure;
  const words = occupancyWords;
  const before = folded.slice(previous?.end ?? 0, figure.start);
  const after = folded.slice(figure.end);
  const theoretical: Figure = { ...figure, kind: 'theoretical-occupancy' };
  const achieved: Figure = { ...figure, kind: 'achieved-occupancy' };

  const couldBeFull = figure.values.includes(100) && words.couldReachBefore.test(before);
  const isCeiling = couldBeFull || words.ceilingBefore.test(before) || words.ceilingAfter.test(after);
  if (isCeiling && !words.achievedAfter.test(after)) {
    return { ...theoretical, loose: figure.kind !== 'occupancy' && figure.loose };
  }
  if (figure.kind === 'achieved-occupancy' || words.achievedInBracketsAfter.test(after)) return achieved;
  if (words.inTheoryAfter.test(after)) return theoretical;
  if (words.inPracticeAfter.test(after)) return achieved;

  const lastOf = (pattern: RegExp) => spansOf(pattern, before).at(-1)?.start ?? -1;
  const saysMeasured = lastOf(words.measured) > lastOf(words.theory);
  if (!saysMeasured) {
    // A label that has served another figure does not make a measured average theoretical.
    const isAverage = figure.values.every((value) => !Number.isInteger(value) && !isWholeWarps(value));
    return figure.loose && isAverage ? { ...figure, kind: 'occupancy' } : figure;
  }

  const isLabelLeftBehind = words.theoryInEarlierClause.test(before) && !words.achievedLabel.test(before);
  if (isLabelLeftBehind && !words.theoryAfter.test(after)) return achieved;
  if (words.ownTheoryAfter.test(after)) return figure;
  const hasWeakLabel = figure.kind === 'occupancy' || figure.loose || previous?.kind === figure.kind;
  return hasWeakLabel ? achieved : figure;
}
