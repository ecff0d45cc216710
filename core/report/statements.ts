import type { Statement, StatementKind, Topic } from '../evidence/report.ts';
import { occupancyWord } from './metrics.ts';
import { admitsOmission } from './omissions.ts';
import { clauseAround, type Sentence } from './sentence.ts';
import { bareThreadCount, decides, recipes } from './statement-recipes.ts';
import { anyOf, excerpt } from './text.ts';
import { topicInHand } from './topic-in-hand.ts';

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

/** Words before a thing that say it was not used, tried or looked at. */
const notDone =
  /\bskipp(ed|ing) (the )?(\w+ )?$|(\bno|\bni|\bsin|\bnunca|\btampoco|\bnot|n.t|\bnever|\bwithout|\bnor)( \w+){0,4} (us\w+|utiliz\w+|prob\w+|abr\w+|mir[ae]\w*|anali\w+|calcul[eao]\w{0,3}|propon\w+|anad\w+|tr[yi]\w*|get|run|correr|ejecutar|instal\w+|open\w*|look\w*|add\w*|propos\w+|need\w*|falta|necesi\w+|medi\w*|measur\w+)\b[^,:]{0,30}$|\b(sin|without) (la |the )?\W*$/;

/** The same, or that it is of no use, said after the thing. */
const notWanted =
  /^[^,:(]{0,40}(\bno|\bnot|n.t)( (l[oa]|se|es|fue|be|been))? (us[aeo]\w{0,3}|probe|probamos|tried|hace falta|necesari\w+|needed|necessary)\b/;

function isDenied(sentence: Sentence, pattern: RegExp): boolean {
  const at = sentence.folded.search(pattern);
  const { start, end } = clauseAround(sentence, at);
  return notDone.test(sentence.folded.slice(start, at)) || notWanted.test(sentence.folded.slice(at, end));
}

const functionWords =
  /\b(el|la|los|las|un|una|de|del|al|en|con|por|para|que|se|es|son|y|no|su|cada|the|an?|of|in|on|to|with|for|that|is|are|and|it|we|i|by|as|each|so|because|since|porque|como|would|will|was|were|this|from|at|my|our|lo|mi|si|le|sin)\b/g;

/** A list of terms names things and says nothing of them. */
const isTermList = (folded: string): boolean => !/\d/.test(folded) && folded.split(',').length > 3;

/** An item of a list, such as "Fix: sequential addressing". */
const isNote = (folded: string): boolean => /^\W* ?[^:,]{2,30}: \S|^[•◦▪●*–-] /.test(folded) && !isTermList(folded);

/** Running text, and not a list of terms. */
function isProse(folded: string): boolean {
  const words = folded.match(/[a-z_]{2,}|\b[ayi]\b/g) ?? [];
  const isRunTogether = words.some((word) => /^[a-z]{22}/.test(word));
  const hasFunctionWords = (folded.match(functionWords)?.length ?? 0) >= 0.12 * words.length;
  // Notes leave the small words out, and are still short sentences.
  const isTelegraphic = words.length <= 12 && folded.endsWith('.') && !isTermList(folded);
  return isRunTogether || (words.length >= 4 && (hasFunctionWords || isTelegraphic));
}

export function mentionsIn(text: string, folded: string, page: number): Statement[] {
  const words: [StatementKind, RegExp][] = [
    ...(Object.entries(topicWords) as [Topic, RegExp][]),
    ['launch-bounds', anyOf('launch bounds')],
  ];
  return words.flatMap(([kind, pattern]) =>
    pattern.test(folded) ? { kind, page, quote: excerpt(text, folded.search(pattern)) } : [],
  );
}

const concluding = anyOf(
  'conclusi|en resumen|in summary|in short|concluding|to sum up|conclu(imos|yo)|(we|i) conclude|takeaway|en sintesis|en definitiva',
  'lo que aprendi|lessons|lecciones|what (i|we) learn|(final|closing) (remarks|thoughts|notes)|(comentarios|reflexion(es)?|consideraciones|observaciones) final',
  'wrap up|bottom line|veredicto|verdict|^\\W*\\d*\\W*(summary|cierre|balance)',
  'recommendations|recomendaciones|next steps|proximos pasos|priorities|prioridades',
);

/** Words that do not raise a topic by themselves, and show that a passage belongs to it. */
const nearTopic: Partial<Record<Topic, RegExp>> = {
  coalescing: anyOf(
    'memoria global|global mem|patron de acceso|access pattern|\\bacces[os]|\\b(memory|memoria)\\b(?! compartida)(?<!shared memory)',
  ),
  divergence: anyOf('\\bbranch|\\bramas?\\b|bifurca|control flow|flujo de control'),
};

/** A question about a topic raises it once it has an answer, which need not repeat the topic's name. */
function topicsAnswered({ text, folded, context }: Sentence): Statement[] {
  const isAnswer = /[?.]\W*$/.test(context.asked) && isProse(folded) && folded.split(' ').length > 6;
  const raised = isAnswer && !admitsOmission(text) ? mentionsIn(text, context.asked, context.page) : [];
  return raised.map((mention) => ({ ...mention, quote: excerpt(text) }));
}

/** What a sentence explains or proposes. `raised` are the topics of its paragraph as a whole. */
export function statementsIn(sentence: Sentence, raised: Topic[]): Statement[] {
  const { text, folded, context } = sentence;
  const about = `${folded} ${context.about}`;
  const inProse = isProse(folded) || isNote(folded);
  // A sentence may carry on the topic before it and raise another in passing.
  const inHand = [topicInHand(sentence, 0), topicInHand(sentence)];
  const isOn = (topic: Topic): boolean =>
    raised.includes(topic) ||
    inHand.includes(topic) ||
    topicWords[topic].test(about) ||
    Boolean(nearTopic[topic]?.test(about));
  const statements = recipes.flatMap(({ kind, all, on, inHand: wanted, unless, terse, deniable }): Statement[] => {
    const key = all.at(-1);
    if (!key || !(inProse || (terse && !isTermList(folded)))) return [];
    if (!all.every((pattern) => pattern.test(folded)) || (on && !isOn(on))) return [];
    if (unless?.test(folded) || (wanted && !inHand.includes(wanted))) return [];
    if (deniable && isDenied(sentence, key)) return [];
    return [{ kind, page: context.page, quote: excerpt(text, folded.search(key)) }];
  });

  const answersWithSize =
    decides.test(context.asked) && /hilos|threads?|bloque|block/.test(context.asked) && bareThreadCount.test(folded);
  const concludes = inProse && folded.length > 50 && (concluding.test(context.about) || concluding.test(folded));
  const whole = { page: context.page, quote: excerpt(text) };
  if (answersWithSize) statements.push({ kind: 'thread-proposal', ...whole });
  if (concludes) statements.push({ kind: 'conclusion', ...whole });
  return [...statements, ...topicsAnswered(sentence)];
}
