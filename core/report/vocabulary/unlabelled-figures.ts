// Wordings that show what a figure is in a sentence that does not name the metric.

import { anyOf, exactly, oneOf } from '../text/patterns.ts';
import { sharedWord, thresholdWords } from './words.ts';

const peakWords = oneOf(
  'pico|peak|teorico|theoretical|nominal|maxim|\\bmax\\b',
  'de los|of the|ofrece|offers|capaz|capable|hbm\\d?|gddr\\d?|rated|spec',
);

/** Words around a figure in GB/s. */
export const rateWords = {
  peakBefore: exactly(`${peakWords}[^\\d]{0,32}$`),
  peakAfter: /^ (\w+ ){0,2}(pico|peak|teorico|theoretical|nominal|maxim)/,
  notGlobalMemory: /\bl[12]\b|cache|pcie|shared|compartida|transfer/,
  dram: /\bdram\b|memory throughput/,
  measured: /efectiv|effective|alcanz|achiev|logr|reach|obt[ei]|obtuv|mide|medi|measur|sustain|sostien|mueve|move|=|≈/,
  /** "60 % of the bandwidth" */
  shareOfBandwidthAfter: /^ (del|of( the| its)?) (\w+ ){0,2}(ancho de banda|bandwidth)/,
};

const slowerOrFaster = oneOf(
  'mas (lent|rapid|tiempo|instr|escrit)',
  'slower|faster|longer|(more|fewer|less|as many) ',
  'menos (tiempo|instr|escrit)',
);

export const divergenceFigureWords = {
  /** "1.8 times slower" */
  slowerAfter: exactly(`^ ${slowerOrFaster}`),
  /** "50 % of the threads" */
  shareOfThreadsAfter: /^ (de los|del|of( the| each| a)?) (hilos|threads|lanes?|carriles|warps?)\b/,
  /** "9 of 32 threads" */
  of32ThreadsAfter: /^ ?(de|of|out of|\/)( los| the| cada)? ?32 (hilos|threads|lanes|carriles|activ)/,
  /** "9 carriles ocupados de 32" */
  lanesOf32After: /^ (lanes|carriles) (\w+ ){0,2}(de|of) (los |the )?32\b/,
  /** "9.3 threads per warp" */
  perWarpAfter: /^ (lanes|carriles|(hilos|threads) (\w+ ){0,2}(de|of|por|per) (los |the |cada |each )?(32|warp))\b/,
  /** "25.6 of 32" */
  of32After: /^ ?(de|of|out of|\/)( los| the| cada)? ?32\b(?! ?(b\b|bytes|warps))/,
  /** The number is the 32 of "9.3 of 32". */
  warpSizeBefore: /\d (de|of|out of|sobre)( los| the)? $/,
  /** The lanes are counted for each store. A store that is only mentioned later in the sentence does not match. */
  perStoreAfter: /^[^,;]{0,40}\b(por|per|cada|each|an?) (\w+[ -]){0,2}(store|escritura)/,
};

export const coalescingFigureWords = {
  topic: /coalesc|sector/,
  /** "80 % of the bytes" is an efficiency in a sentence that has `used` and not `unused`. */
  shareOfBytesAfter: /^ (de los|de cada|of( the| each| every)?) (\w+ )?(bytes|datos|data|sector)/,
  used: /aprovech|util|use/,
  unused: /desperdici|wast|unused/,
  /** "80 % coalesced" */
  coalescedAfter: /^ coalesc(ed|id[ao]s?|entes?)\b/,
  efficientAfter: /^ ef+icient/,
  /** "4 bytes out of 32" */
  of32After: /^ (de cada|de los|sobre|out of|of every|of each|of the) 32\b/,
  /** "4 of every 32 bytes" */
  of32BytesAfter: /^ (of the|de los|de cada|out of|of every) 32 bytes/,
  /** "250002 sectors for 62502 requests": the words between the two numbers, and those after the second. */
  sectorsFor: /^ sector\w+ (\w+ ){0,3}(\/ )?$/,
  requestsAfter: /^ (\w+ ){0,2}(request|petici|solicitud)/,
  /** "Each request costs 5 sectors" */
  sectorsAfter: /^ (different |distinct |separate )?(sector|transac)\w+\b(?! ?(\/|per |por ))|^ transac/,
  request: /petici|solicitud|request|warp/,
};

export const resourceFigureWords = {
  sharedMemory: anyOf(sharedWord),
  /** "2 KB per block" */
  perBlockAfter: /^ ?(\/|per|por) ?(block|bloque)/,
  /** "It fills 75 % of the SM" */
  fillsBefore: /\b(ocup|llen|occup|fill)\w* (\w+ ){0,2}$/,
  ofTheSmAfter: /^ (del|of (the|an|each)) sm\b/,
  /** "5 blocks by registers". The group names the resource. */
  byResourceAfter: /^ (?:bloques |blocks )?(?:por|by|segun) (?:l[oa]s? |the )?(regist|warps\b|shared|smem|compartida)/,
  /** "Limits: warps 8, registers 10" is a list of block limits, since it has both of these. */
  limitOrBlocks: /limit|bloques|blocks/,
  warpsItem: /\bwarps[ :=(]+\d/,
  /** The words around a number in such a list. The group names the resource. */
  itemBefore: /(regist|shared|smem|compartida)\w*(?: mem\w*)?[ :=(]+$/,
  itemEndAfter: /^\)?([,.;]| y | and |$)/,
  /** "64K" is a count of registers or bytes for a whole SM. */
  thousandsAfter: /^k\b/,
};

const threads = oneOf('hilos|threads?|hebras');
const notABlocksThreads = oneOf(
  'activ|inactiv|idle|resid|en total|in total',
  '(por|per|an?|de un|of a|del) (warp|sm|multi|store|escritura|shared)',
);

export const launchFigureWords = {
  /** "128 blocks" is the size of the grid, unless they are resident or per something. */
  blocksAfter: /^ (bloques|(thread )?blocks)\b/,
  residentAfter: /^ \w+ (resident|por|per)/,
  threadsAfter: exactly(`^[ -]?${threads}\\b(?! ${notABlocksThreads})`),
  threadsPerBlockAfter: exactly(`^[ -]?${threads} ?((por|per|a|\\/) ?)?(bloque|block)`),
  /** "Blocks of 256" */
  blockBefore: /(bloques?|blocks?)( size)?( de| of| con| with| es| is| son de| are| tiene| has)?[ :=(]*$/,
  ofBefore: /(de|of) $/,
  /** "Blocks of 256 elements" gives no count of threads. */
  elementsAfter: /^ (elementos|elements|valores|values|floats|datos|warps)/,
  /** "With 256 threads" is a launch and no limit, even in a sentence about limits. */
  withBefore: /\b(con|with|uso|use) $/,
  launchedWithBefore: /\b(con|with|at|usa\w*|uses?|using|lanza\w*|launch\w*|a|to) $/,
  tileAfter: /^ tiles?\b/,
  tileBefore: /(tiles?|mosaicos?|teselas?)( de| of)? $/,
  block: /bloque|block/,
  /** In "a block of the SM", the SM is not the subject. */
  prepositionBefore: /\b(de|en|of|on|in) ?$/,
  /** After a resource, a block size or a "so", a count of threads on an SM may be how many of one kernel's fit. */
  cause: exactly(
    'regist|\\bregs\\b|shared|compartida|\\b(con|with|at) \\d',
    '\\b(so|then|hence|therefore|asi|entonces|por lo (que|tanto))\\b',
  ),
};

const thresholds = oneOf(
  thresholdWords,
  'over|above|below|under|than|between|entre|umbral del?|cerca\\w* (del?|al?)|close to|near',
);

/** Words around the numbers that no other wording explains, whose meaning is guessed. */
export const guessWords = {
  /** The number is a threshold, a difference, a time or a part of a formula. */
  notAFigureBefore: exactly(`(\\b${thresholds}( the| el)?|[<>≥≤±×*]|\\d ?[:/-]) ?$`),
  notAFigureAfter:
    /^ ?([-–:×*/)] ?\d|(puntos|points|mas|menos|more|less|waves?|olas?|oleadas?|micro|mili|milli|seg|sec\b))/,
  countedNounAfter: /^ (warps?|bloques|blocks|hilos|threads|lanes|carriles|sect|reg|sms?\b|por\b|per\b)/,
  sectorsAfter: /^ sect/,
  lanesAfter: /^ (\w+ )?(hilos|threads|lanes|carriles)/,
  /** "Of every 32 bytes, 26.1 are used" */
  sectorSizeBefore: /\b32 (bytes|b)\b\D*$/,
  /** "38.6 of 48 warps". The group is the number of warps that an SM holds. */
  ofWarpSlotsAfter: /^ (?:warps (?:\w+ )?)?(?:de|of|out of|\/) (?:los |the )?(32|48|64)\b/,
  warpsAfter: /^ [^,;]{0,16}warps/,
  divergence: /diverg/,
};
