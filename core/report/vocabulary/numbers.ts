// Units, and the words that stand next to numbers.

import { exactly, oneOf } from '../text/patterns.ts';

export type Unit = 'percent' | 'bytes' | 'rate' | 'time' | 'factor';

export interface UnitSpelling {
  spelling: string;
  unit: Unit;
  /** What takes a number to per cent, bytes or GB/s. "KB" has two, since it may mean 1000 or 1024 bytes. */
  factors: number[];
}

/** The first spelling that matches wins. */
export const unitSpellings: UnitSpelling[] = [
  { spelling: '%|por ?ciento|per ?cent\\b', unit: 'percent', factors: [1] },
  { spelling: 't(?:b|byte)/s(?:ec(?:ond)?)?\\b', unit: 'rate', factors: [1000] },
  { spelling: 'g(?:i?b|bytes?)(?:/s(?:ec(?:ond)?|eg)?|ps)\\b', unit: 'rate', factors: [1] },
  { spelling: 'm(?:i?b|byte)/s(?:ec(?:ond)?)?\\b', unit: 'rate', factors: [0.001] },
  { spelling: 'k(?:i?b|(?:ilo)?bytes?)\\b', unit: 'bytes', factors: [1000, 1024] },
  { spelling: 'm(?:i?b|bytes?)\\b', unit: 'bytes', factors: [1e6, 2 ** 20] },
  { spelling: 'g(?:i?b|bytes?)\\b', unit: 'bytes', factors: [1e9, 2 ** 30] },
  { spelling: '(?:bytes?|b)\\b', unit: 'bytes', factors: [1] },
  { spelling: '[mμun]?s(?:econds?)?\\b', unit: 'time', factors: [1] },
  { spelling: '(?:[x×](?! ?[\\d(a-z])|veces\\b|times\\b)', unit: 'factor', factors: [1] },
];

const numberedThings = oneOf(
  'cuda|cc|capability|computo|version|compute|systems|nvcc|ubuntu|driver',
  'fig\\.?|figur[ae]|tabl[ae]|seccion|section|capitulo|chapter',
);
const countedThings = 'hilos|threads|reg\\w*|bloques|blocks|warps';
const remark = '\\(.{0,24}\\)';
const nvprofColumns = '[\\d.]+% [\\d.]+%';

export const numberWords = {
  /** "2.1 Occupancy", in text that is not folded. The capital tells it from a figure such as "4.8 sectors". */
  sectionNumber: /^[1-9](\.[1-9]\d?)+(?=\.? +[A-ZÁÉÍÓÚ¿][a-zA-Záéíóú])/,
  /** "CUDA 12.4" and "figure 2.1" measure nothing. */
  versionOrReference: exactly(`(?<=\\b${numberedThings} )\\d+(\\.\\d+)+(?! ?%|\\d)`),
  /** After one of these words, "(16, 16)" is the shape of a block. */
  shapeNames: 'size|dim|block|bloque',
  /** What may follow the number in a table's cell that is still a plain value. */
  valueCellAfter: exactly(`^ ?${oneOf(remark, '= ?\\d+', countedThings, nvprofColumns, '\\/ ?32', '\\*')}?$`),
  /** A result in these units may leave out its last division, as in "32 × 4 B = 4 sectors". */
  groupedResultAfter: /^ (sector|transac|segment|lin[ea]|cache|warp)/,
};
