import type { Sentence } from '../sentences/sentence.ts';
import { metricInUnit, valuesAs } from '../terms/labels.ts';
import type { Quantity } from '../terms/quantities.ts';
import { type Span, spansOf } from '../text/spans.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { numberWords } from '../vocabulary/numbers.ts';

/** A quantity in a sentence, with the metric that it is a value of. */
export interface Figure extends Span {
  kind: Metric['kind'];
  resource?: Metric['resource'];
  values: number[];
  /** The label is far off or has served another figure, or the wording is free, so the kind may be wrong. */
  loose?: boolean;
}

/** The quantity as a figure of this metric, or null if it cannot be one. */
export function asFigure(labelled: Metric | undefined, quantity: Quantity): Figure | null {
  if (!labelled) return null;
  const metric = metricInUnit(labelled, quantity);
  const values = valuesAs(metric, quantity);
  return values && { start: quantity.start, end: quantity.end, kind: metric.kind, resource: metric.resource, values };
}

/** Numbers that name a section, a picture or a version, and so measure nothing. */
export function referenceNumbersIn({ text, folded }: Sentence): Span[] {
  return [...spansOf(numberWords.sectionNumber, text), ...spansOf(numberWords.versionOrReference, folded)];
}
