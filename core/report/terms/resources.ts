import type { Resource } from '../../evidence/report.ts';
import { type Span, spansOf, withoutOverlaps } from '../text/spans.ts';
import { resourceNames } from '../vocabulary/limiters.ts';

/** A place where a text names something that can limit occupancy. */
export interface ResourceMention extends Span {
  resource: Resource;
}

export function resourcesIn(text: string): ResourceMention[] {
  return withoutOverlaps(
    resourceNames.flatMap(({ resource, name }) => spansOf(name, text).map((span) => ({ ...span, resource }))),
  );
}
