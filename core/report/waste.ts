import { anyOf } from './text.ts';

/** Bytes or bandwidth go to no use. */
export const wasteWords = anyOf(
  'wast|throw[ns]? away|discard|exces+iv|unused',
  'desperdici|desaprovech|descart|\\btira|sobran',
);
