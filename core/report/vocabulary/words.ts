// Word lists that several parts of the vocabulary share.

import { anyOf } from '../text/patterns.ts';

export const occupancyWord = '(?:ocupa(?:ncia|cion)(?:e?s)?|occupanc(?:y|ies)|oc?cup\\b\\.?|occ\\b\\.?)';
export const sharedWord =
  '(?:mem(?:oria|\\.)? comp(?:artida|\\.)|(?<![a-z])shared(?: mem(?:ory)?)?|\\bsmem|compartida)';

/** Bytes or bandwidth go to no use. */
export const wasteWords = anyOf(
  'wast|throw[ns]? away|discard|exces+iv|unused',
  'desperdici|desaprovech|descart|\\btira|sobran',
);

/** "More than", "below" and the like, which make a number a threshold. */
export const thresholdWords = 'mas del?|menos del?|encima del?|debajo del?';

/** A near miss of one of these words is corrected. Short words are left out, because their near misses are real words. */
export const spellChecked = [
  'ocupancia',
  'ocupacion',
  'teorica',
  'alcanzada',
  'registros',
  'compartida',
  'eficiencia',
  'calculadora',
  'occupancy',
  'theoretical',
  'achieved',
  'registers',
  'efficiency',
  'calculator',
  'bandwidth',
  'coalescing',
  'coalesced',
  'coalescencia',
  'divergencia',
  'divergence',
];
