import type { Block } from './blocks.ts';
import { splitSentences } from './sentence.ts';
import { anyOf, fold } from './text.ts';

/** A note of work that is still to do. In capitals only, because "todo" is a Spanish word. */
const reminder = /^\W*(TODO|TBD|FIXME|PENDIENTE|FALTA)\b(?! (EL|LO)\b)|^\W*(Pendiente|Falta|To do):/;

/** The writer has no data on something, or never got to it. */
const lacks = anyOf(
  '\\b(no|sin) (\\w+ ){0,2}(datos|cifras|mediciones|metricas|data|figures|measurements|numbers) (de|sobre|on|for|about)\\b',
  '\\bno (me |nos )?(alcance|alcanzamos|alcanzo|llegue|llegamos|dio tiempo|tuve tiempo|tuvimos tiempo)\\b',
  '(\\bnot|n.t|never) (get|got) (a?round )?to\\b|(\\bno|out of) time (to|for)\\b',
  '\\bno (l[oa]s? )?(revis|analiz?|analic|mir|estudi|abord|trat)(e|amos)\\b|\\bno (l[oa]s? )?(hice|hicimos)\\b',
  '\\bno l[oa]s? (encontre|encontramos|entendi|entendimos)\\W*$',
  '\\b(me|nos) falt(o|a|an|aron)\\b|\\bno (l[oa]s? )?(supe|supimos|pude|pudimos) (hacer|responder)',
  '(\\bnot|n.t|never) (look(ed)? (at|into)|analy[sz]ed?|cover(ed)?|stud(y|ied))\\b|\\bskipped\\b',
);

const notDone =
  '(still (to do|on (my|the|our) list)|\\b(are|is) (still )?(missing|left out|not (done|covered))|\\bqued\\w+ (\\w+ )?(pendientes?|fuera|sin hacer))';

/** Said of a topic or a list of them, before it or after it: it is left for another day. */
const leftForLater = anyOf(`^[^\\d;:]*${notDone}\\W*$`, `^\\W*${notDone}:[^\\d;:]*$`);

/** "I did not get to measure it" takes the thing as found, and leaves out only its figure. */
const onlyUnmeasured = /\b(medir|cuantificar|measur(e|ing)|quantify)\b/;

/** With one of these, the sentence goes on to say something after all. */
const goesOn = /\b(pero|aunque|sino|but|although|though)\b|[;:]/;

/** "No idea what that means", which takes back the sentence before. */
const notUnderstood = anyOf(
  '^\\W*(i )?(have )?(no idea|no clue|(do not|don.t) (know|understand)|not sure) what (it|this|that|they|these|those)\\b',
  '^\\W*(no (se|entiendo|entendi|sabemos)|ni idea de) (lo )?que (es|son|significa|quieren? decir)',
);

/** "Not sure what the block limit rows mean", which names the thing itself. */
const puzzled = anyOf(
  '(no idea|no clue|(\\bnot|n.t|never) (sure|know|understand|understood|work(ed)? out)) what [^,;]{3,60}\\b(means?|is|are|does|do)\\W*$',
  '(no (se|entiendo|entendi|entendimos|sabemos|supe)|ni idea de) (bien )?(lo )?que (es|son|significan?|quieren? decir) [^,;]{3,60}$',
);

/** A passage that names a topic only to say that it is left out. */
export function admitsOmission(text: string): boolean {
  if (reminder.test(text)) return true;
  const folded = fold(text);
  if (leftForLater.test(folded) && !onlyUnmeasured.test(folded)) return true;
  const at = folded.search(puzzled.test(folded) ? puzzled : lacks);
  // What comes before the admission may be a finding, as in "the if diverges, and I have no data on it".
  const opensSentence = at >= 0 && folded.slice(0, at).split(' ').length <= 4;
  const rest = folded.slice(at);
  return opensSentence && !goesOn.test(rest) && !onlyUnmeasured.test(rest);
}

/** What students write where they have no answer. */
const blankAnswer =
  /^(r:|a:|respuesta:)? ?(-+|—|\?+|n\/a|skipped|pendiente|todo|tbd|not done|sin hacer|no se|no idea|ni idea|blank|no time)\W*$/;

/** The heading at this index has nothing under it but the admission that its section was not done. */
export function headsOmission(blocks: Block[], index: number): boolean {
  const [heading, body, next] = blocks.slice(index, index + 3);
  if (!heading || heading.type === 'table' || body?.type === 'table') return false;
  const isLabel = heading.type === 'heading' || (heading.text.endsWith(':') && heading.picture === null);
  if (!isLabel || !body) return false;
  if (blankAnswer.test(fold(body.text))) return true;
  return (next === undefined || next.type === 'heading') && splitSentences(body.text).every(admitsOmission);
}

/** The passages that treat what they name. */
export function withoutOmissions(passages: string[]): string[] {
  return passages.filter((text, i) => !admitsOmission(text) && !notUnderstood.test(fold(passages[i + 1] ?? '')));
}
