import { type Topic, topics } from '../evidence/report.ts';
import { occupancyWord } from './metrics.ts';
import type { Sentence } from './sentence.ts';
import { anyOf, spansOf } from './text.ts';

/** Words that show which topic a passage is on. They are too loose to count as a mention of it. */
const signs: Record<Topic, RegExp> = {
  occupancy: anyOf(
    occupancyWord,
    'calcula(dora|tor)|residency|\\b(of|de) (32|48|64) warps|\\bsms? (\\w+ )?(full|llen)',
  ),
  resources: anyOf(
    '\\brecursos?\\b|resource|regist(ro|er)s?\\b|\\bregs?\\b|\\blimit|cuello|bottleneck|runs? out|se acaba',
  ),
  coalescing: anyOf(
    'coalesc|\\bsect(or|\\b)|ancho de banda|bandwidth|gb/s|\\bacces[os]|\\blecturas?\\b|\\bloads?\\b|traffic|trafico|\\bfetch|\\bgld',
    '(?<!shared\\W)\\bmemory|\\bmemoria\\b(?! compartida)|\\ble(e|en)\\b|\\breads?\\b',
  ),
  divergence: anyOf(
    'diverg|\\bbranch|\\bramas?\\b|bifurca|control flow|flujo de control|warps? partid|modulo|predica',
    '(lanes|carriles|threads|hilos) (activ|idle|busy|ocios|inactiv|utiles|(per|por) (shared )?(store|escritura))|(active|idle) (lanes|threads)',
  ),
};

/**
 * The topic that was raised last before this position: in the sentence, its paragraph, the question or the heading.
 * Students name a topic once, and then give its figures with no label.
 */
export function topicInHand({ folded, context }: Sentence, at = folded.length): Topic | undefined {
  const earlier = `${context.about} ${folded.slice(0, at)}`;
  const lastSign = (topic: Topic): number => spansOf(signs[topic], earlier).at(-1)?.start ?? -1;
  const latest = Math.max(...topics.map(lastSign));
  return latest < 0 ? undefined : topics.find((topic) => lastSign(topic) === latest);
}
