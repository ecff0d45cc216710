import type { Sentence } from './sentence.ts';
import { type Span, spansOf } from './text.ts';

/** "2.1 Occupancy". The capital tells it from a figure such as "4.8 sectors". */
const sectionNumber = /^[1-9](\.[1-9]\d?)+(?=\.? +[A-ZÁÉÍÓÚ¿][a-zA-Záéíóú])/;
const namedByNumber =
  /(?<=\b(cuda|cc|capability|computo|version|compute|systems|nvcc|ubuntu|driver|fig\.?|figur[ae]|tabl[ae]|seccion|section|capitulo|chapter) )\d+(\.\d+)+(?! ?%|\d)/;

/** Numbers that name a section, a figure or a version, and so measure nothing. */
export function namingNumbersIn({ text, folded }: Sentence): Span[] {
  return [...spansOf(sectionNumber, text), ...spansOf(namedByNumber, folded)];
}
