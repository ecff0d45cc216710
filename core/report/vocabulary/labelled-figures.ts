// The words around a figure in a sentence that also names its metric. The metric's name is called its label.

import { anyOf, exactly, oneOf, wholeWord } from '../text/patterns.ts';
import { thresholdWords } from './words.ts';

const comparatives = oneOf(
  thresholdWords,
  'supera\\w*( el| los)?|superior(es)? al?|inferior(es)? al?|al menos( el)?|entre( el)?',
  'over|above|below|under|than|least|exceeds?|between',
  'cerca(n[ao]s?)? (del?|al?)|proxim[ao]s? al?|close to|near',
  'hasta un|multiplos? de|multiples? of|por un|by',
);
const differences = oneOf('mas|menos|more|less|faster|slower|higher|lower|mayor|menor|por debajo|below|puntos|points');

/** The number is a threshold, a difference or one end of a range, and so is not the metric's value. */
export const boundWords = {
  before: exactly(`(\\b${comparatives}( the| el)?|[<>≥≤±]|\\d ?%? ?[-–]) ?$`),
  after: exactly('^ ?[-–] ?\\d', '^ [/×*]$', `^ ${differences}\\b`),
  /** "Between 60 and 80" */
  upperEndBefore: /\b(entre|between)( el)? [\d.,]+ ?%? (y|and)( el)? $/,
};

const linkingWords = wholeWord(
  'es|son|fue|era|vale|marca|da|sale|valor|gives|reads|shows|value',
  'de|del|en|la|el|un|una|solo|is|are|was|of|at|for|in|the|set|to|only|just|about|unos',
  'kernel|used|usados|register\\/thread|block|warp|sector|byte\\/block',
);

export const labelWords = {
  /** All that may stand between a label and its figure, as in "occupancy is only 50 %". */
  linkToFigure: exactly(`^([ :=≈~()[\\]%,]|${linkingWords})*$`),
  /** All that may stand between a figure and a label that follows it, as in "80 % de ocupancia". */
  linkToLabel: /^ ?(de |of |en |como |is |es )?(la |el |los |static |global )?\(?$/,
  /** "80 % de la teórica" is a share of the metric, and not its value. */
  articleBefore: / (la|el) $/,
  /** "La teórica" and "la alcanzada" stand for occupancy by themselves. */
  feminineArticleBefore: /\bla $/,
  /** Joins two figures that share a label. */
  conjunction: /\b(y|and|frente al?|vs)\b/,
  /** Joins two labels whose figures follow in the same order, as in "theoretical and achieved: 100 and 80". */
  betweenLabels: /^ ?(y|and|\/|,|vs\.?)( la| the)? ?$/,
  /** With one of these in between, a label may not be the figure's. */
  newClause: /[,;]|\b(pero|but|que|which|that)\b/,
  /** "80 % of…" is a share of something else. */
  shareOfAfter: /^ (del?|of)\b/,
  /** Like `shareOfAfter`, but "de media" and "of 32" leave the figure as it is. */
  shareOfOtherAfter: /^ (del?|of)\b(?! media| promedio| 32\b)/,
  /** The number counts whatever the next word names. */
  otherNounAfter:
    /^ (?!y |and |en |in |for |para |on |por |per |de media|frente|vs|con |with |de 32|of 32|out of)[a-z]/,
  /** A percentage near one of these words is of something that is not checked. */
  otherSubject: anyOf(
    'diferencia|difference|\\bgap\\b|brecha',
    'tiempo|\\btime\\b|rendimiento|performance|throughput|utiliza[ct]ion|\\buso\\b|\\bhit\\b|acierto',
    'mejor[ao]|improve|pierde|perdida|\\bloss|desperdici|wast|\\bpico|peak|inactiv|idle|stall',
  ),
};
