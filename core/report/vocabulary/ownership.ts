// Words that tell a figure of the student's kernel from one of the card, of theory, or of a point of comparison.

import { anyOf, exactly, oneOf, wholeWord } from '../text/patterns.ts';

export const deviceWords = {
  /** The figure is the most that something allows. */
  maximum: anyOf(
    'maxim|\\bmax\\b|hasta|up to|at most|como mucho|limite?\\b|admite|permite|soporta',
    'supports?|allows?|holds?|caben|dispon|available|ofrece|offers?|tope',
    '\\b(acepta|accepts|aloja)\\b|\\b(can|puede) (only |solo )?(run|have|take|host|tener|ejecutar|correr|alojar)\\b',
  ),
  /** From these words on, a word of `maximum` is about the kernel's limiter or one of its threads. */
  kernelsLimit: /(el|the) limite?.*|thread holds/,
  anSm: anyOf('\\b(cada|un|el|each|an?|the|one) (sm|multiproces\\w+)\\b'),
  has: /\b(tiene|has)\b/,
  /** "The card has 64 KB" */
  card: /\b(gpu|tarjeta|card)\b/,
  hasBefore: /\b(tiene|has|con|with) $/,
  /** "16 KB across the 8 blocks" */
  sumOverBlocksAfter: /^[^,;]{0,30}(entre|among|across|for all) (\w+ ){1,2}(bloques|blocks|resident)/,
  /** "16 KB on each SM", unless it is also said to be for a block. */
  sumOverSmAfter: /^[^,;\d]{0,30}\b(en|on|in|por|per) (cada |each |every |el |the |an? )?(sm|multiproces\w+)\b/,
  blockAfter: /^[^,;]{0,30}(bloque|block)/,
  /** In "an SM can run 2048 threads", "can" states a limit and supposes nothing. */
  ability: /\b(can|pueden?)\b/,
};

const comparisons = oneOf(
  'frente al?|vs\\.?|versus|compared (to|with)|against',
  'instead of|en (lugar|vez) del?|rather than|desde|from|de los|of the|out of',
);

export const ownershipWords = {
  /** The sentence tells of the student's own code or run. A figure in any other sentence may be theory. */
  ownRun: anyOf(
    wholeWord('salio|salen?|dio|dieron|marca|marco|arroj[ao]|came out|got|showed|says'),
    'kernel\\b',
    wholeWord('usan?|uses|utilizan?|emplean?|gastan?|necesita|requiere|needs|requires|reporta|reports'),
    '\\bncu\\b|nsight|nvprof|perfil|profil|medi[mdc]|\\bmide|measur|obtuv|obten|obtain',
    wholeWord('we|our|my|i|mi|mis|nuestr\\w+'),
  ),
  /** The block size is the one that the code uses, and not one that is only discussed. */
  inUse: anyOf(
    '\\b(usa|usan|use[sd]?|using|usamos|utiliz\\w+|lanz\\w+|launch\\w*|ejecut\\w+|runs?|ran|configur\\w+|emplea\\w*|tiene|has)\\b',
    '[:=]',
  ),
  /** The figure is the best case, up to where the sentence turns to the real one. */
  ideal: /\b(ideal\w*|optim\w+|minim\w+|perfect\w*)\b/,
  endOfIdeal: /[,;]|frente|vs|against|compared/,
  /** The figure that follows is only a point of comparison. */
  comparisonBefore: exactly(`\\b${comparisons}( (el|los|las|un|the|an?|ideal|of|de))* $`),
  /** Loads and stores are measured for a whole kernel, so a figure for one array or one step may differ. */
  partOfKernel: anyOf(
    'mascara|\\bmask\\b|\\b(tile|mosaico|matriz|matrix|de) [ab]\\b|\\bb tile',
    '\\b(primer|ultimo|first|last)s? (\\w+ )?(paso|nivel|step|level)',
  ),
  bothOperands: /\ba (y|and) (de |of )?b\b/,
};
