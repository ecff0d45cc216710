// Words that tell the theoretical occupancy from the achieved one.

import { exactly, oneOf, wholeWord } from '../text/patterns.ts';

const measuredWords = wholeWord(
  'real|realidad|actual|actually|obtuv\\w+|obten\\w+|got|medid[ao]|practica|practice',
  'measur\\w+|mide|medimos|midio|observ\\w+|alcanz\\w+|logr\\w+|achiev\\w+|reach\\w*',
);
const against = oneOf('out of|of|del?|sobre|frente al?|contra|against|versus|vs\\.?');
const beforeCeiling = oneOf('an?|the|its|un|el|su', 'possible|theoretical|maximum|maximo|techo|ceiling|of|del?');

/** Words around an occupancy in a sentence. */
export const occupancyWords = {
  stem: /ocupa|occupan/,
  theory: /th?eor/,
  measured: exactly(measuredWords),

  /** "It could reach 100 %" */
  couldReachBefore: /\b(podrian?|pueden?|could|can) (\w+ ){1,3}$/,
  /** "A ceiling of 75 %" */
  ceilingBefore: /\b(techo|ceiling|possible|posible|maxim[oa]|maximum|out of|sobre)( (of|de|del|an?|un|el|is|es))* $/,
  /** "75 % possible" */
  ceilingAfter: /^ (posible|possible|\((la |the )?th?eor\w+\))/,
  /** "75 % in theory" */
  inTheoryAfter: /^ ((\w+ ){1,2}\((la |the )?th?eor\w+\)|(in theory|en teoria))/,
  theoryAfter: /^ (\w+ ){0,2}th?eor/,
  /** "Theoretical" follows, and does not go on to a figure of its own. */
  ownTheoryAfter: /^ (\w+ ){0,2}th?eor\w+(?! ?\w* ?\d)\b/,
  theoryBefore: /th?eor[^\d,]*$/,
  /** In "full theoretical occupancy and achieves 80 %", the label belongs to an earlier clause. */
  theoryInEarlierClause: /th?eor.*(\b(and|y|but|pero)\b|,)/,

  achievedLabel: /alcanzad|lograd|achieved|\breal\b|medida/,
  /** "80 % achieved" */
  achievedAfter: /^ (achiev|alcanz|lograd)/,
  /** "80 % (measured)" */
  achievedInBracketsAfter: /^ \((la |the )?(alcanzad|lograd|achiev|real|medid|measur)/,
  /** "80 % in practice" */
  inPracticeAfter: /^ (measured|observed|in practice|medid[ao]|real|en la practica)\b/,

  /** What stands between a figure and its ceiling: "0.5 out of a possible 1", "82 de 100", "74 % against the 100 %". */
  outOf: exactly(`^ (\\w+ ){0,2}${against}( ${beforeCeiling})* $`),
  /** The words of `outOf` that leave no doubt that the second figure is a ceiling. */
  outOfCeiling: /out of|possible|maxim|techo|ceiling|theor/,
};

/** Words in the heading of a table's row or column. */
export const occupancyHeadings = {
  theoretical: exactly(
    wholeWord(
      'theory|teoria|max(im[ao]|um)?|techo|tope|cota|bound|poten[ct]ial|ceiling',
      'limite?|pos+ible|ideal|permitida|allowed|predicted|prevista|calcula\\w+',
    ),
  ),
  achieved: exactly(
    wholeWord(
      'meas(ured)?|med(id[ao])?|midio|real|actual|obs(erv\\w+)?|obtenid[ao]',
      'obtained|reached|attained|got|practic[ea]|efectiva|logr',
    ),
  ),
  /** With one of these words, the heading is of some other figure. */
  otherFigure: /warp|bloque|block|hilo|thread|regi?s|tiempo|time|\b[muμn]s\b|gb|band|sect|ef+ici|lanes|carril|coalesc/,
  /** With one of these words in the table, its percentages need not be occupancies. */
  otherTopic: /coalesc|sector|diverg|ef+ici/,
  /** A bare "limit" is the limiting resource. */
  limit: /^limit/,
};
