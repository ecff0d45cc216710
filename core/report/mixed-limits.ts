import { anyOf } from './text.ts';

const aBlock = '\\b(cada|un|el|each|every|an?|one|the)\\s(bloque|block) ';
const has =
  '((puede|can|may|is) )?(tiene|dispone de|admite|aloja|tener|usar?|ocupar?|has|have|holds?|gets?|uses?|spans?|allowed) ';
const atMost = '((hasta|up to|como maximo|at most) )?';
/** The first of two things that it has, as in "32 warps and 16 blocks". */
const firstOfTwo = '(\\d+ \\w+ (y|and) (de )?)?';
const onlyAnSmHas =
  '((48|64) warps|(16|24|32) (bloques|blocks)\\b(?! (fit|caben|entran|per|por))|\\d+ (sms|multiproces\\w+)\\b|\\d\\d sm\\b|(228|164|100) ki?b)';

/** A block is given what only a whole SM has, or is taken for an SM. */
export const blockWithSmLimits = anyOf(
  `${aBlock}${has}${atMost}${firstOfTwo}${onlyAnSmHas}`,
  '\\b(1536|2048) (hilos|threads) (son|es|is|are) (\\w+ ){1,3}(de|por|per|of|for) (cada |each |a |un )?(bloque|block)\\b',
  '\\bun sm es un bloque|\\ban sm is (just )?a (\\w+ )?block|(bloque|block) (es|is) (un|an|one) sm\\b',
  '(bloques?|blocks?) (y|and) (\\w+ )?sms? (son|are) (\\w+ ){1,2}(same|mism)',
);
