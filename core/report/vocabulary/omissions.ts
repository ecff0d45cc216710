// Ways to say that something was not done. A topic that is named only in this way is not covered.

import { anyOf, exactly, oneOf } from '../text/patterns.ts';

const notDone =
  '(still (to do|on (my|the|our) list)|\\b(are|is) (still )?(missing|left out|not (done|covered))|\\bqued\\w+ (\\w+ )?(pendientes?|fuera|sin hacer))';

export const omissionWords = {
  /** A note of work that is still to do. It is matched in text that is not folded, because "todo" is a Spanish word. */
  reminder: /^\W*(TODO|TBD|FIXME|PENDIENTE|FALTA)\b(?! (EL|LO)\b)|^\W*(Pendiente|Falta|To do):/,
  /** The writer has no data on something, or never got to it. */
  lacks: anyOf(
    '\\b(no|sin) (\\w+ ){0,2}(datos|cifras|mediciones|metricas|data|figures|measurements|numbers) (de|sobre|on|for|about)\\b',
    '\\bno (me |nos )?(alcance|alcanzamos|alcanzo|llegue|llegamos|dio tiempo|tuve tiempo|tuvimos tiempo)\\b',
    '(\\bnot|n.t|never) (get|got) (a?round )?to\\b|(\\bno|out of) time (to|for)\\b',
    '\\bno (l[oa]s? )?(revis|analiz?|analic|mir|estudi|abord|trat)(e|amos)\\b|\\bno (l[oa]s? )?(hice|hicimos)\\b',
    '\\bno l[oa]s? (encontre|encontramos|entendi|entendimos)\\W*$',
    '\\b(me|nos) falt(o|a|an|aron)\\b|\\bno (l[oa]s? )?(supe|supimos|pude|pudimos) (hacer|responder)',
    '(\\bnot|n.t|never) (look(ed)? (at|into)|analy[sz]ed?|cover(ed)?|stud(y|ied))\\b|\\bskipped\\b',
  ),
  /** A topic, or a list of them, is left for another day. */
  leftForLater: anyOf(`^[^\\d;:]*${notDone}\\W*$`, `^\\W*${notDone}:[^\\d;:]*$`),
  /** "I did not get to measure it" leaves out only the figure, and not the topic. */
  onlyUnmeasured: /\b(medir|cuantificar|measur(e|ing)|quantify)\b/,
  /** With one of these words, the sentence goes on to say something after all. */
  goesOn: /\b(pero|aunque|sino|but|although|though)\b|[;:]/,
  /** "No idea what that means" takes back the sentence before. */
  notUnderstood: anyOf(
    '^\\W*(i )?(have )?(no idea|no clue|(do not|don.t) (know|understand)|not sure) what (it|this|that|they|these|those)\\b',
    '^\\W*(no (se|entiendo|entendi|sabemos)|ni idea de) (lo )?que (es|son|significa|quieren? decir)',
  ),
  /** "Not sure what the block limit rows mean" names the thing itself. */
  puzzled: anyOf(
    '(no idea|no clue|(\\bnot|n.t|never) (sure|know|understand|understood|work(ed)? out)) what [^,;]{3,60}\\b(means?|is|are|does|do)\\W*$',
    '(no (se|entiendo|entendi|entendimos|sabemos|supe)|ni idea de) (bien )?(lo )?que (es|son|significan?|quieren? decir) [^,;]{3,60}$',
  ),
  /** What students write where they have no answer. */
  blankAnswer:
    /^(r:|a:|respuesta:)? ?(-+|—|\?+|n\/a|skipped|pendiente|todo|tbd|not done|sin hacer|no se|no idea|ni idea|blank|no time)\W*$/,
};

const negation = oneOf('\\bno|\\bni|\\bsin|\\bnunca|\\btampoco', '\\bnot|n.t|\\bnever|\\bwithout|\\bnor');
const verbsOfUse = oneOf(
  'us\\w+|utiliz\\w+|prob\\w+|abr\\w+|mir[ae]\\w*|anali\\w+|calcul[eao]\\w{0,3}|propon\\w+|anad\\w+',
  'tr[yi]\\w*|get|run|correr|ejecutar|instal\\w+|open\\w*|look\\w*|add\\w*|propos\\w+',
  'need\\w*|falta|necesi\\w+|medi\\w*|measur\\w+',
);
const usedOrNeeded = oneOf('us[aeo]\\w{0,3}|probe|probamos|tried', 'hace falta|necesari\\w+|needed|necessary');

/** A tool or a technique was not used, tried or looked at. */
export const denialWords = {
  before: exactly(
    '\\bskipp(ed|ing) (the )?(\\w+ )?$',
    `${negation}( \\w+){0,4} ${verbsOfUse}\\b[^,:]{0,30}$`,
    '\\b(sin|without) (la |the )?\\W*$',
  ),
  after: exactly(`^[^,:(]{0,40}(\\bno|\\bnot|n.t)( (l[oa]|se|es|fue|be|been))? ${usedOrNeeded}\\b`),
};
