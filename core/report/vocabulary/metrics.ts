// The names that ncu, nvprof, tables and sentences give to each metric.

import type { ClaimKind, Resource } from '../../evidence/report.ts';
import { anyOf } from '../text/patterns.ts';
import { occupancyWord, sharedWord } from './words.ts';

export type Measure = 'percent' | 'count' | 'bytes' | 'rate';

export interface Metric {
  /** Null for a metric that is not checked. It is listed so that its figure is not taken for a neighbour's. */
  kind: ClaimKind | 'grid-size' | null;
  measure: Measure;
  label: RegExp;
  /** The resource that a `block-limit` is set by. */
  resource?: Resource;
  /** Converts a count to the unit of `kind`. */
  factor?: number;
  /** The label is a word that the names of other metrics contain too. */
  general?: boolean;
}

const theoretical = '(?:teoric[ao]s?|theoretical|(?<!in\\s)theory(?=:?\\s\\d)|\\bth?eor?\\b\\.?)';
const achieved = '(?:alcanzad[ao]s?|lograd[ao]s?|achieved|conseguid[ao]|\\balc\\.|\\bach\\.)';
const observed = '(?:real(?:es)?\\b|medida|obtenida|efectiva|observada|actual|measured|observed)';
const per = '(?:por|per|/|an?|each|cada) ';
const thread = '(?:hilos?|threads?|hebras?)';
const lanes = '(?:hilos|threads|lanes|carriles|hebras)';
const bandwidth = '(?:ancho de banda|bandwidth|\\bbw\\b)';
const efficiency = '(?:eficiencia|efficiency|efic\\.|eff\\.|aprovechamiento)';

const metric = (kind: Metric['kind'], measure: Measure, ...labels: string[]): Metric => ({
  kind,
  measure,
  label: anyOf(...labels),
});
const generalMetric = (kind: Metric['kind'], measure: Measure, ...labels: string[]): Metric => ({
  ...metric(kind, measure, ...labels),
  general: true,
});
const blockLimit = (names: string) =>
  anyOf(`block limit ${names}`, `occupancy limit ${names}`, `(limite|bloques) (de bloques )?(por|segun) ${names}`);

export const shareOfPeak = metric('memory-throughput', 'percent', 'dram throughput\\.avg\\.pct\\w*');

/** Where two labels overlap in a text, the metric that is listed first wins. */
export const metrics: Metric[] = [
  // How many blocks each resource allows on an SM.
  { kind: 'block-limit', measure: 'count', resource: 'registers', label: blockLimit('regist\\w*') },
  { kind: 'block-limit', measure: 'count', resource: 'shared-memory', label: blockLimit(sharedWord) },
  { kind: 'block-limit', measure: 'count', resource: 'warps', label: blockLimit('warps') },
  {
    kind: 'block-limit',
    measure: 'count',
    resource: 'blocks',
    label: anyOf('block limit sm', 'occupancy limit blocks'),
  },

  // Metrics that are not checked, and whose names contain those of metrics that are.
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

  // Limits of the card.
  metric(
    'most-threads-per-sm',
    'count',
    `${thread} (residentes |activos )?${per}(sm|multiproces+or|multiprocesador)\\b`,
  ),
  metric('most-threads-per-block', 'count', `max(im\\w+|\\.)? (de |number of )?${thread} ${per}(bloque|block)`),
  metric(null, 'count', `regist\\w+ (de 32 bits )?${per}(sm|multi|bloque|block|warp)`),

  // Occupancy.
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

  // Bandwidth.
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

  // Efficiency of branches and of memory accesses.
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

  // Counts of divergence.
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

  // ncu's full names. The last line catches all the others.
  metric('registers', 'count', 'launch__registers_per_thread'),
  metric('shared-memory', 'bytes', 'launch__shared_mem_per_block_static'),
  metric('block-size', 'count', 'launch__block_size'),
  metric('grid-size', 'count', 'launch__grid_size'),
  metric(null, 'count', '\\b[a-z\\d]+__[a-z][\\w.]*'),

  // Single words, which count only where none of the longer names above matches.
  generalMetric('theoretical-occupancy', 'percent', theoretical),
  generalMetric(
    'achieved-occupancy',
    'percent',
    achieved,
    '^(real|medid[ao]|obtenid[ao]|observad[ao]|actual|measured|observed)( %)?$',
  ),
  generalMetric('occupancy', 'percent', occupancyWord),
  generalMetric('load-efficiency', 'percent', efficiency, 'coalesc(ing|encia|ence)'),
  generalMetric('registers', 'count', `(regist(ro|er)s|\\bregs?\\b\\.?)( ${per}${thread})?`),
  generalMetric('shared-memory', 'bytes', `${sharedWord}( estatica)?( ${per}(bloque|block))?`),
  generalMetric('grid-size', 'count', 'grid( size)?', 'grilla', 'malla', 'rejilla', '^(bloques|blocks)$'),
  generalMetric(
    'block-size',
    'count',
    'block (size|dim)',
    'tamano del? bloque',
    `${thread} ${per}(bloque|block)`,
    '^(bloque|block|hilos|threads)$',
  ),
];

/** These words name a metric only in a passage that is already on its topic. */
export const vagueLabel = anyOf(`^(${theoretical}|${achieved}|${efficiency})$`);
