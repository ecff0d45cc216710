// The words of each of the rubric's four topics, from the strictest list to the loosest.

import type { Topic } from '../../evidence/report.ts';
import { anyOf } from '../text/patterns.ts';
import { occupancyWord } from './words.ts';

/** A passage with one of these words mentions the topic. */
export const topicWords: Record<Topic, RegExp> = {
  occupancy: anyOf(occupancyWord),
  resources: anyOf(
    'regist(ro|er)s?\\b',
    'limitante|limiter|limiting (factor|resource)|block limit',
    '(hilos|threads|warps|bloques|blocks) (por|per) (sm|multi)',
  ),
  coalescing: anyOf(
    'coalesc',
    'sector|\\bsect\\.?/',
    'ancho de banda|bandwidth|g(b|byte)/s',
    '(gld|load) efficiency',
    'eficiencia de (carga|lectura)',
    'accesos? (contigu|alinead|dispers)',
  ),
  divergence: anyOf(
    'diverg',
    'branch (efficiency|stat|uniform)|uniformidad de (las )?(ramas|saltos)',
    'warp execution efficiency',
    '(hilos|carriles) activos',
    'active (threads|lanes)',
    // Divergence is often described and never named.
    '(carriles|lanes) (ocupad|inactiv|ocios|apagad|idle|busy|masked)|(idle|inactive|masked) lanes|predicated (on|off)',
    'warps? (se )?(partid|dividid|parten?\\b|dividen?\\b|splits?\\b)|split warps',
  ),
};

export const launchBoundsWord = anyOf('launch bounds');

/** These words do not count as a mention, but show that an explanation nearby belongs to the topic. */
export const nearTopicWords: Partial<Record<Topic, RegExp>> = {
  coalescing: anyOf(
    'memoria global|global mem|patron de acceso|access pattern|\\bacces[os]',
    '\\b(memory|memoria)\\b(?! compartida)(?<!shared memory)',
  ),
  divergence: anyOf('\\bbranch|\\bramas?\\b|bifurca|control flow|flujo de control'),
};

/** The last of these words in a passage shows which topic it has moved on to. */
export const topicSigns: Record<Topic, RegExp> = {
  occupancy: anyOf(
    occupancyWord,
    'calcula(dora|tor)|residency|\\b(of|de) (32|48|64) warps|\\bsms? (\\w+ )?(full|llen)',
  ),
  resources: anyOf(
    '\\brecursos?\\b|resource|regist(ro|er)s?\\b|\\bregs?\\b|\\blimit|cuello|bottleneck|runs? out|se acaba',
  ),
  coalescing: anyOf(
    'coalesc|\\bsect(or|\\b)|ancho de banda|bandwidth|gb/s|\\bacces[os]',
    '\\blecturas?\\b|\\bloads?\\b|traffic|trafico|\\bfetch|\\bgld',
    '(?<!shared\\W)\\bmemory|\\bmemoria\\b(?! compartida)|\\ble(e|en)\\b|\\breads?\\b',
  ),
  divergence: anyOf(
    'diverg|\\bbranch|\\bramas?\\b|bifurca|control flow|flujo de control|warps? partid|modulo|predica',
    '(lanes|carriles|threads|hilos) (activ|idle|busy|ocios|inactiv|utiles|(per|por) (shared )?(store|escritura))',
    '(active|idle) (lanes|threads)',
  ),
};

/** A calculation is about coalescing if its sentence matches `traffic` and not `resources`. */
export const arithmeticWords = {
  traffic: /sector|\d ?(b|bytes?|[mg]b(\/s)?)\b/,
  resources: /shared|compartida|smem|regist/,
};
