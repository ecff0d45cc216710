import { type Metric, metricInUnit, metricOf, sharedWord, valuesAs } from './metrics.ts';
import { type Quantity, quantitiesIn } from './numbers.ts';
import { clauseAround, type Sentence } from './sentence.ts';
import { topicWords } from './statements.ts';
import { anyOf, type Span, spansOf } from './text.ts';
import { topicInHand } from './topic-in-hand.ts';

export interface Figure extends Span {
  kind: Metric['kind'];
  resource?: Metric['resource'];
  values: number[];
  /** Its label is far off or has served another figure, so it may be a figure of something else. */
  loose?: boolean;
}

const aboutShared = anyOf(sharedWord);
export const ceiling = anyOf(
  'maxim|\\bmax\\b|hasta|up to|at most|como mucho|limite?\\b|admite|permite|soporta|supports?|allows?|holds?|caben|dispon|available|ofrece|offers?|tope',
  '\\b(acepta|accepts|aloja)\\b|\\b(can|puede) (only |solo )?(run|have|take|host|tener|ejecutar|correr|alojar)\\b',
);
export const ofTheSm = anyOf('\\b(cada|un|el|each|an?|the|one) (sm|multiproces\\w+)\\b');

/** The quantity as a figure of this metric, or null if it cannot be one. */
export function as(labelled: Metric | undefined, quantity: Quantity): Figure | null {
  const metric = labelled && metricInUnit(labelled, quantity);
  const values = metric && valuesAs(metric, quantity);
  return metric && values
    ? { start: quantity.start, end: quantity.end, kind: metric.kind, resource: metric.resource, values }
    : null;
}

/** The store has to be what the lanes are counted for, and not a later word of the sentence. */
const perStore = /^[^,;]{0,40}\b(por|per|cada|each|an?) (\w+[ -]){0,2}(store|escritura)/;

/** "9.3 of 32 threads", "9,3 carriles ocupados de 32" or, in a passage on divergence, "25.6 of 32". */
function countsLanes({ hasDecimals, values }: Quantity, after: string, aboutDivergence: boolean): boolean {
  if (/^ ?(de|of|out of|\/)( los| the| cada)? ?32 (hilos|threads|lanes|carriles|activ)/.test(after)) return true;
  if (/^ (lanes|carriles) (\w+ ){0,2}(de|of) (los |the )?32\b/.test(after)) return true;
  // Only an average has decimals. A whole number of threads may be a block's.
  if (!hasDecimals || values.some((value) => value > 32)) return false;
  if (/^ (lanes|carriles|(hilos|threads) (\w+ ){0,2}(de|of|por|per) (los |the |cada |each )?(32|warp))\b/.test(after))
    return true;
  return aboutDivergence && /^ ?(de|of|out of|\/)( los| the| cada)? ?32\b(?! ?(b\b|bytes|warps))/.test(after);
}

/** The profiler's two counters side by side, as in "250002 sectors for 62502 requests", give their quotient. */
function sectorsOverRequests(sectors: Quantity, after: string): Figure | null {
  const [requests] = quantitiesIn(after);
  if (!requests || !/^ sector\w+ (\w+ ){0,3}(\/ )?$/.test(after.slice(0, requests.start))) return null;
  if (!/^ (\w+ ){0,2}(request|petici|solicitud)/.test(after.slice(requests.end))) return null;
  const quotient = Math.max(...sectors.values) / Math.max(...requests.values);
  return { ...sectors, kind: 'sectors-per-request', values: [Number(quotient.toFixed(2))], loose: true };
}

/** No SM holds more blocks than this. */
const mostBlocks = 32;

/** The resource whose allowance of blocks this is: "5 by registers", or "limits: warps 8, registers 10". */
function limitingResource({ hasDecimals, values }: Quantity, before: string, after: string): Metric['resource'] {
  if (hasDecimals || values.some((value) => value > mostBlocks)) return undefined;
  const named =
    /^ (?:bloques |blocks )?(?:por|by|segun) (?:l[oa]s? |the )?(regist|warps\b|shared|smem|compartida)/.exec(after);
  const isListOfLimits = /limit|bloques|blocks/.test(before + after) && /\bwarps[ :=(]+\d/.test(before + after);
  const endsItem = /^\)?([,.;]| y | and |$)/.test(after);
  const listed =
    isListOfLimits && endsItem ? /(regist|shared|smem|compartida)\w*(?: mem\w*)?[ :=(]+$/.exec(before) : null;
  const name = (named ?? listed)?.[1];
  if (name === undefined) return undefined;
  if (name === 'warps') return 'warps';
  return name === 'regist' ? 'registers' : 'shared-memory';
}

/** After a resource, a block size or a "so", a count of threads on an SM may be how many of one kernel's fit. */
const givesCause =
  /regist|\bregs\b|shared|compartida|\b(con|with|at) \d|\b(so|then|hence|therefore|asi|entonces|por lo (que|tanto))\b/;

/** Whose limit on threads comes next: that of the block or of the SM, whichever was named last. */
function holderIn(before: string): Metric['kind'] {
  const sm = spansOf(ofTheSm, before).at(-1);
  const block = spansOf(/bloque|block/, before).at(-1);
  // In "a block of the SM" and "a block on an SM", the block is still the subject.
  const isSmSubject = sm && !/\b(de|en|of|on|in) ?$/.test(before.slice(0, sm.start)) && sm.start > (block?.start ?? -1);
  if (!isSmSubject && block && before.length - block.start <= 45) return 'most-threads-per-block';
  return sm ? 'most-threads-per-sm' : null;
}

/** Figures that their own wording identifies, with no label. Undefined leaves the quantity to the labels. */
export function byWording(quantity: Quantity, sentence: Sentence): Figure | null | undefined {
  const { folded } = sentence;
  const clause = clauseAround(sentence, quantity.start);
  const [before, after] = [folded.slice(clause.start, quantity.start), folded.slice(quantity.end, clause.end)];
  const is = (kind: Metric['kind']) => as(metricOf(kind), quantity);
  const aboutDivergence = topicWords.divergence.test(`${folded} ${sentence.context.about}`);

  if (quantity.unit === 'rate') {
    if (
      /(pico|peak|teorico|theoretical|nominal|maxim|\bmax\b|de los|of the|ofrece|offers|capaz|capable|hbm\d?|gddr\d?|rated|spec)[^\d]{0,32}$/.test(
        before,
      ) ||
      /^ (\w+ ){0,2}(pico|peak|teorico|theoretical|nominal|maxim)/.test(after)
    )
      return is('peak-bandwidth');
    if (/\bl[12]\b|cache|pcie|shared|compartida|transfer/.test(before + after)) return null;
    if (/\bdram\b|memory throughput/.test(before + after)) return is('dram-bandwidth');
    return /efectiv|effective|alcanz|achiev|logr|reach|obt[ei]|obtuv|mide|medi|measur|sustain|sostien|mueve|move|=|≈/.test(
      before + after,
    ) ||
      sentence.mentions.length + sentence.context.kernels.length > 0 ||
      !quantity.values.some(Number.isInteger)
      ? is('bandwidth')
      : is('peak-bandwidth');
  }
  if (
    aboutDivergence &&
    (quantity.unit === 'factor' || quantity.unit === 'percent') &&
    /^ (mas (lent|rapid|tiempo|instr|escrit)|slower|faster|longer|(more|fewer|less|as many) |menos (tiempo|instr|escrit))/.test(
      after,
    )
  ) {
    return { ...quantity, kind: 'divergence-cost' };
  }
  if (
    quantity.unit === 'percent' &&
    /^ (de los|de cada|of( the| each| every)?) (\w+ )?(bytes|datos|data|sector)/.test(after) &&
    /aprovech|util|use/.test(folded) &&
    !/desperdici|wast|unused/.test(folded)
  )
    return is('load-efficiency');
  const isFraction = quantity.unit === null && quantity.values.every((value) => value > 0 && value < 1);
  if (
    (quantity.unit === 'percent' || isFraction) &&
    /^ (de los|del|of( the| each| a)?) (hilos|threads|lanes?|carriles|warps?)\b/.test(after) &&
    aboutDivergence
  )
    return { ...quantity, kind: 'divergence-cost' };
  if (
    quantity.unit === 'bytes' &&
    /^ ?(\/|per|por) ?(block|bloque)/.test(after) &&
    aboutShared.test(`${folded} ${sentence.context.about}`)
  )
    return is('shared-memory');
  if (quantity.unit === 'percent' && /^ (del|of( the| its)?) (\w+ ){0,2}(ancho de banda|bandwidth)/.test(after))
    return is('memory-throughput');
  const fillsTheSm =
    /\b(ocup|llen|occup|fill)\w* (\w+ ){0,2}$/.test(before) && /^ (del|of (the|an|each)) sm\b/.test(after);
  if (quantity.unit === 'percent' && fillsTheSm) return { ...quantity, kind: 'occupancy', loose: true };
  const saysEfficient =
    /^ coalesc(ed|id[ao]s?|entes?)\b/.test(after) ||
    (/^ ef+icient/.test(after) && topicInHand(sentence, quantity.start) === 'coalescing');
  if (quantity.unit === 'percent' && saysEfficient) return is('load-efficiency');
  const ofASector =
    quantity.unit === 'bytes'
      ? /^ (de cada|de los|sobre|out of|of every|of each|of the) 32\b/
      : /^ (of the|de los|de cada|out of|of every) 32 bytes/;
  if (ofASector.test(after))
    return { ...quantity, kind: 'load-efficiency', values: quantity.values.map((bytes) => (100 * bytes) / 32) };
  if (quantity.unit !== null) return undefined;

  // The 32 of "9.3 of 32 active threads" is the warp's size.
  if (quantity.values.includes(32) && /\d (de|of|out of|sobre)( los| the)? $/.test(before)) return null;

  const ratio = sectorsOverRequests(quantity, after);
  if (ratio) return ratio;

  // "Each request costs 5 sectors": the wording is too free for the figure to be held against anyone.
  const countsSectors =
    /^ (different |distinct |separate )?(sector|transac)\w+\b(?! ?(\/|per |por ))|^ transac/.test(after) &&
    quantity.values.some((value) => value <= 32);
  if (countsSectors && (quantity.hasDecimals || /petici|solicitud|request|warp/.test(folded)))
    return { ...quantity, kind: 'sectors-per-request', loose: true };

  if (countsLanes(quantity, after, aboutDivergence))
    return is(perStore.test(after) ? 'lanes-per-store' : 'active-lanes');
  const resource = limitingResource(quantity, before, after);
  if (resource) return { ...quantity, kind: 'block-limit', resource, loose: true };
  if (/^ (bloques|(thread )?blocks)\b/.test(after) && !/^ \w+ (resident|por|per)/.test(after)) return is('grid-size');
  const countsThreads =
    /^[ -]?(hilos|threads?|hebras)\b(?! (activ|inactiv|idle|resid|en total|in total|(por|per|an?|de un|of a|del) (warp|sm|multi|store|escritura|shared)))/.test(
      after,
    );
  const perBlock =
    /^[ -]?(hilos|threads?|hebras) ?((por|per|a|\/) ?)?(bloque|block)/.test(after) ||
    /(bloques?|blocks?)( size)?( de| of| con| with| es| is| son de| are| tiene| has)?[ :=(]*$/.test(before);
  const isLaunchSize = /\b(con|with|uso|use) $/.test(before);
  if (countsThreads && !isLaunchSize && ceiling.test(before.slice(-50)) && !/ocupa|occupan/.test(before)) {
    const holder = perBlock ? 'most-threads-per-block' : holderIn(before);
    const figure = holder && is(holder);
    const mayBeKernels = holder === 'most-threads-per-sm' && givesCause.test(before);
    return figure && { ...figure, loose: mayBeKernels };
  }
  if (countsThreads)
    return perBlock || /\b(con|with|at|usa\w*|uses?|using|lanza\w*|launch\w*|a|to) $/.test(before)
      ? is('block-size')
      : null;
  if (
    perBlock &&
    (quantity.isShape || /(de|of) $/.test(before)) &&
    !/^ (elementos|elements|valores|values|floats|datos|warps)/.test(after)
  )
    return is('block-size');
  // A tile is usually as large as the block, and need not be.
  if (quantity.isShape && (/^ tiles?\b/.test(after) || /(tiles?|mosaicos?|teselas?)( de| of)? $/.test(before)))
    return { ...quantity, kind: 'block-size', loose: true };
  // "64K" is a count of registers or bytes for a whole SM.
  if (/^k\b/.test(after)) return null;
  return undefined;
}
