// The small words that divide sentences and tie their parts together.

import { exactly, oneOf, wholeWord } from '../text/patterns.ts';

const contrasts = /\b(?:pero|mientras(?: que)?|aunque|sin embargo|en cambio|but|while|whereas|although|however)\b/;
/** In "it gets 50 %, and I assume that…", the writer turns from the kernel to a remark of their own. */
const turnsToWriter = /, (?:and|y) (?=(?:i|we|yo|me|nos)\b)/;

const prepositions = oneOf('en|de|del|para|con', 'for|in|of|on|with|at');
const beforeName = oneOf('el|la|los|the|kernel|de|caso|tiled|bloques|blocks|of|un|an?');

export const grammar = {
  /** A full stop after one of these ends no sentence. The text is not folded. */
  abbreviations: String.raw`^\d|\b(?:[Ff]ig|[Aa]vg|aprox|approx|vs|ej|e\.g|i\.e|[Oo]cup|[Mm]em|[Mm]ax)`,
  clauseBreak: exactly(';', contrasts.source, turnsToWriter.source),
  /** The text between a figure and the kernel or block size that it is stated for, as in "80 % in the reduction". */
  attaches: exactly(`^[^,;:.\\d]{0,45}?\\b${prepositions}( ${beforeName}){0,4} $`, '^ ?\\($'),
  /** After one of these words, a kernel has a clause of its own and is not the subject of the figure before. */
  opensOtherClause: /\b(y|and|que|than|cuando|when|where|while|whereas|pero|but|unlike)\b/,
  /** The text between two items of a list. */
  listSeparator: /^( ?[,/] ?| (y|e|and|o|or) |, and |(la|el|the|en|in|for|kernel|de) | ?\(|\) ?){1,5}$/,
  respectively: /respectiv/,
  /** Running text has these words, and a list of terms does not. */
  functionWord: exactly(
    wholeWord(
      'el|la|los|las|un|una|de|del|al|en|con|por|para|que|se|es|son|y|no|su|cada',
      'the|an?|of|in|on|to|with|for|that|is|are|and|it|we|i|by|as|each|so|because|since',
      'porque|como|would|will|was|were|this|from|at|my|our|lo|mi|si|le|sin',
    ),
  ),
};
