import { type Span, spansOf, withoutOverlaps } from '../text/spans.ts';
import { type Metric, metrics, shareOfPeak, vagueLabel } from '../vocabulary/metrics.ts';
import type { Quantity } from './quantities.ts';

/** The name of a metric in a text. */
export interface Label extends Span {
  metric: Metric;
  /** The label is an adjective or a general word, which names the metric only in a passage on its topic. */
  vague: boolean;
}

export function labelsIn(text: string): Label[] {
  return withoutOverlaps(
    metrics.flatMap((each) =>
      spansOf(each.label, text).map((span) => ({
        ...span,
        metric: each,
        vague: vagueLabel.test(text.slice(span.start, span.end)),
      })),
    ),
  );
}

export const metricOf = (kind: Metric['kind']): Metric | undefined => metrics.find((each) => each.kind === kind);

export const isOccupancy = ({ kind }: Pick<Metric, 'kind'>): boolean => kind?.endsWith('occupancy') ?? false;

/** ncu gives "Memory Throughput" twice: as a rate, and as a percentage of the card's peak. */
export function metricInUnit(labelled: Metric, { unit }: Quantity): Metric {
  return labelled.kind === 'dram-bandwidth' && unit === 'percent' ? shareOfPeak : labelled;
}

/** A larger amount of shared memory is its traffic, and not its size. */
const mostSharedBytes = 500_000;
/** No SM has more kilobytes of shared memory, so a number up to this with no unit may be in kilobytes. */
const mostSharedKilobytes = 228;

/** What a quantity means as this metric, or null if its unit rules that out. */
export function valuesAs({ measure, factor = 1, kind }: Metric, quantity: Quantity): number[] | null {
  const { unit, values, isShape, hasDecimals } = quantity;
  if (isShape) return kind === 'block-size' || kind === 'grid-size' ? values : null;
  if (measure === 'count') return unit === null ? values.map((value) => value * factor) : null;
  if (unit !== null) {
    const isTraffic = unit === 'bytes' && !values.some((value) => value < mostSharedBytes);
    return unit === measure && !isTraffic ? values : null;
  }
  if (measure === 'rate') return null;
  if (measure === 'bytes') {
    return values.flatMap((value) => (value <= mostSharedKilobytes ? [value, value * 1000, value * 1024] : [value]));
  }
  const isFraction = (value: number): boolean => value <= 1 || (hasDecimals && value < 2);
  const percentages = values.filter((value) => value <= 200).map((value) => (isFraction(value) ? value * 100 : value));
  return percentages.length > 0 ? percentages : null;
}
