import type { ClaimKind, Resource } from '../evidence/report.ts';
import type { Quantity } from './numbers.ts';
import { anyOf, firstComers, type Span, spansOf } from './text.ts';

export type Measure = 'percent' | 'count' | 'bytes' | 'rate';

export interface Metric {
  /** Null for a figure that we make no use of, which is listed so that it is not taken for a neighbour. */
  kind: ClaimKind | 'grid-size' | null;
  measure: Measure;
  /** How ncu, nvprof, a table or a sentence calls it. */
  label: RegExp;
  resource?: Resource;
  /** Takes a figure that is no percentage to the kind's own unit. */
  factor?: number;
  /** Its label is a word that other metrics' names contain too. */
  general?: boolean;
}

export const occupancyWord = '(?:ocupa(?:ncia|cion)(?:e?s)?|occupanc(?:y|ies)|oc?cup\\b\\.?|occ\\b\\.?)';
export const sharedWord =
  '(?:mem(?:oria|\\.)? comp(?:artida|\\.)|(?<![a-z])shared(?: mem(?:ory)?)?|\\bsmem|compartida)';
const theoretical = '(?:teoric[ao]s?|theoretical|(?<!in\\s)theory(?=:?\\s\\d)|\\bth?eor?\\b\\.?)';
const achieved = '(?:alcanzad[ao]s?|lograd[ao]s?|achieved|conseguid[ao]|\\balc\\.|\\bach\\.)';
const observed = '(?:real(?:es)?\\b|medida|obtenida|efectiva|observada|actual|measured|observed)';
const per = '(?:por|per|/|an?|each|cada) ';
const thread = '(?:hilos?|threads?|hebras?)';
const lanes = '(?:hilos|threads|lanes|carriles|hebras)';
const bandwidth = '(?:ancho de banda|bandwidth|\\bbw\\b)';
const efficiency = '(?:eficiencia|efficiency|efic\\.|eff\\.|aprovechamiento)';
const blockLimit = (names: string) =>
  anyOf(`block limit ${names}`, `occupancy limit ${names}`, `(limite|bloques) (de bloques )?(por|segun) ${names}`);

const metric = (kind: Metric['kind'], measure: Measure, ...labels: string[]): Metric => ({
  kind,
  measure,
  label: anyOf(...labels),
});

const shareOfPeak = metric('memory-throughput', 'percent', 'dram throughput\\.avg\\.pct\\w*');

/** Where two labels overlap, the earlier one here wins. */
export const metrics: Metric[] = [
  { kind: 'block-limit', measure: 'count', resource: 'registers', label: blockLimit('regist\\w*') },
  { kind: 'block-limit', measure: 'count', resource: 'shared-memory', label: blockLimit(sharedWord) },
  { kind: 'block-limit', measure: 'count', resource: 'warps', label: blockLimit('warps') },
  {
    kind: 'block-limit',
    measure: 'count',
    resource: 'blocks',
    label: anyOf('block limit sm', 'occupancy limit blocks'),
  },
  metric(
    null,
    'count',
    `(${theoretical}|${achieved}) active warps`,
    `warps (activos )?(teoricos|alcanzados|${per}sm)`,
    'block limit \\w+',
    `(bloques|blocks) ${per}sm`,
    'not predicated off threads per warp',
    'pred on per inst',
  ),
  metric(
    null,
    'bytes',
    `(driver|dynamic) ${sharedWord}`,
    `${sharedWord} (config|dinamica|${per}(sm|multi))`,
    `${efficiency} (de )?${sharedWord}`,
    `${sharedWord} ${efficiency}`,
  ),
  metric(
    null,
    'percent',
    '(l1|l2|tex|compute|sm)\\W{0,6}(tex )?(cache |sm\\W{0,2})?(throughput|hit rate|busy|efficiency)',
    'speed ?up',
    'flop\\w* efficiency',
  ),
  metric(
    'most-threads-per-sm',
    'count',
    `${thread} (residentes |activos )?${per}(sm|multiproces+or|multiprocesador)\\b`,
  ),
  metric('most-threads-per-block', 'count', `max(im\\w+|\\.)? (de |number of )?${thread} ${per}(bloque|block)`),
  metric(null, 'count', `regist\\w+ (de 32 bits )?${per}(sm|multi|bloque|block|warp)`),
  metric(
    'theoretical-occupancy',
    'percent',
    `${occupancyWord} (maxima )?${theoretical}`,
    `${theoretical} ${occupancyWord}`,
    `${occupancyWord} (prevista|calculada|posible)|(predicted|calculated|possible) ${occupancyWord}`,
    'maximum warps per active cycle pct',
  ),
  metric(
    'achieved-occupancy',
    'percent',
    `${occupancyWord} (media )?(${achieved}|${observed})`,
    `(${achieved}|${observed}) ${occupancyWord}`,
    'warps active\\.avg\\.pct\\w*',
  ),
  metric(
    'peak-bandwidth',
    'rate',
    `${bandwidth} (de memoria )?(${theoretical}|pico|maximo|nominal)`,
    `(peak|${theoretical}|max(imum)?) (memory |dram )?${bandwidth}`,
  ),
  metric(
    'dram-bandwidth',
    'rate',
    '(memory|dram|mem\\.?) throughput',
    'throughput de (la )?(memoria|dram)',
    `dram ${bandwidth}`,
    `${bandwidth} de (la )?dram`,
    'dram bytes\\.sum\\.per second',
  ),
  shareOfPeak,
  metric('bandwidth', 'rate', `((${achieved}|effective) )?${bandwidth}( (efectivo|${achieved}))?`),
  metric(
    'branch-efficiency',
    'percent',
    `branch ${efficiency}`,
    `${efficiency} de (las? |los )?(rama|salto|bifurca|branch)\\w*`,
    'branch targets threads uniform\\.pct',
    'uniformidad de (las )?ramas',
  ),
  metric(
    'warp-efficiency',
    'percent',
    `warp (execution )?${efficiency}`,
    `${efficiency} de (ejecucion )?(del? |de los )?warps?`,
  ),
  metric(
    'store-efficiency',
    'percent',
    `(gst|stores?|write) ${efficiency}`,
    `${efficiency} (de|en) (las? )?(escritura|almacenamiento|store)s?`,
    'bytes per sector mem global op st\\.pct',
  ),
  metric(
    'load-efficiency',
    'percent',
    `(gld|loads?|read|coalescing|memory|access|sector) ${efficiency}`,
    `${efficiency} (de|en) (las? |los )?(carga|lectura|acceso|coalesc|memoria|load)\\w*`,
    'bytes per sector mem global op ld\\.pct',
  ),
  { ...metric('load-efficiency', 'count', 'bytes per sector mem global op ld\\.ratio'), factor: 100 / 32 },
  metric(
    'sectors-per-request',
    'count',
    `sect(or(e?s)?|\\.)? ${per}(pet|solic|req|pedido|acceso|carga|lectura|warp|load)\\w*`,
  ),
  metric(
    'lanes-per-store',
    'count',
    `(activ\\w+ )?${lanes} (activ\\w+ )?(${per}|en cada )(shared (memory )?)?(store|escritura|almacenamiento)`,
  ),
  metric(
    'active-lanes',
    'count',
    `(active ${lanes}|${lanes} activ[eoa]s?)( ${per}(warp|instruc[ct]ion))?`,
    'thread inst executed per inst executed\\.ratio',
  ),
  metric(
    'divergent-branches',
    'count',
    'divergent (branches|warps)',
    '(ramas|saltos|warps) divergentes',
    'branch targets threads divergent\\.sum',
  ),
  metric('registers', 'count', 'launch__registers_per_thread'),
  metric('shared-memory', 'bytes', 'launch__shared_mem_per_block_static'),
  metric('block-size', 'count', 'launch__block_size'),
  metric('grid-size', 'count', 'launch__grid_size'),
  metric(null, 'count', '\\b[a-z\\d]+__[a-z][\\w.]*'),
  ...[
    metric('theoretical-occupancy', 'percent', theoretical),
    metric(
      'achieved-occupancy',
      'percent',
      achieved,
      '^(real|medid[ao]|obtenid[ao]|observad[ao]|actual|measured|observed)( %)?$',
    ),
    metric('occupancy', 'percent', occupancyWord),
    metric('load-efficiency', 'percent', efficiency, 'coalesc(ing|encia|ence)'),
    metric('registers', 'count', `(regist(ro|er)s|\\bregs?\\b\\.?)( ${per}${thread})?`),
    metric('shared-memory', 'bytes', `${sharedWord}( estatica)?( ${per}(bloque|block))?`),
    metric('grid-size', 'count', 'grid( size)?', 'grilla', 'malla', 'rejilla', '^(bloques|blocks)$'),
    metric(
      'block-size',
      'count',
      'block (size|dim)',
      'tamano del? bloque',
      `${thread} ${per}(bloque|block)`,
      '^(bloque|block|hilos|threads)$',
    ),
  ].map((each) => ({ ...each, general: true })),
];

export const metricOf = (kind: Metric['kind']): Metric | undefined => metrics.find((each) => each.kind === kind);

export interface Label extends Span {
  metric: Metric;
  /** An adjective or a general word, which names the metric only where its topic is already in hand. */
  vague: boolean;
}

const vagueWords = anyOf(`^(${theoretical}|${achieved}|${efficiency})$`);

export function labelsIn(text: string): Label[] {
  return firstComers(
    metrics.flatMap((each) =>
      spansOf(each.label, text).map((span) => ({
        ...span,
        metric: each,
        vague: vagueWords.test(text.slice(span.start, span.end)),
      })),
    ),
  );
}

/** ncu gives "Memory Throughput" twice: as a rate, and as a percentage of the card's peak. */
export function metricInUnit(labelled: Metric, { unit }: Quantity): Metric {
  return labelled.kind === 'dram-bandwidth' && unit === 'percent' ? shareOfPeak : labelled;
}

/** What a quantity means as this metric, or null if its unit rules that out. A bare fraction is a share of 1. */
export function valuesAs({ measure, factor = 1, kind }: Metric, quantity: Quantity): number[] | null {
  const { unit, values, isShape, hasDecimals } = quantity;
  if (isShape) return kind === 'block-size' || kind === 'grid-size' ? values : null;
  if (measure === 'count') return unit === null ? values.map((value) => value * factor) : null;
  // Megabytes of shared memory are its traffic.
  if (unit !== null)
    return unit === measure && (unit !== 'bytes' || values.some((value) => value < 500_000)) ? values : null;
  if (measure === 'rate') return null;
  if (measure === 'bytes')
    return values.flatMap((value) => [value, ...(value <= 228 ? [value * 1000, value * 1024] : [])]);
  const shares = values
    .filter((value) => value <= 200)
    .map((value) => (value <= 1 || (hasDecimals && value < 2) ? value * 100 : value));
  return shares.length > 0 ? shares : null;
}
