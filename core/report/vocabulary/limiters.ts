// How a report names the resource that limits occupancy.

import type { Resource } from '../../evidence/report.ts';
import { anyOf, exactly, oneOf, wholeWord } from '../text/patterns.ts';
import { sharedWord } from './words.ts';

const grid = '(?:grid|grilla|malla|rejilla)';

/** The grid has too few blocks to fill the GPU. */
export const smallGrid = anyOf(
  `${grid} (\\w+ ){0,5}(pequen[ao]|small|insuficiente|corta)`,
  `(small|tiny) ${grid}\\b`,
  '\\d+ (bloques|blocks) (\\w+ ){0,2}(pocos|too few|not enough|no alcanzan|no bastan)',
  '(lanz|launch)\\w* (\\w+ )?\\d+ (bloques|blocks)[^.;]{0,40}(aguanta|caben|cabrian|admite|sitio|room|holds?|fits?|takes?) (\\w+ )?\\d{3}',
  '(pocos|faltan|too few|not enough|only \\d+|solo (hay |lanza )?\\d+) (thread )?(bloques|blocks)(?! (por|per|resid))',
  '\\d+ (bloques|blocks) (\\w+ ){0,2}(para|entre|for|over|across|on) (los |the )?\\d+ (sms?\\b|multi)',
  '(no (\\w+ ){0,3}llenan?r?|not (\\w+ ){0,3}fill|cannot fill) (la|el|los|the|all)',
);

/** Where two names overlap in a text, the one that is listed first wins. */
export const resourceNames: { resource: Resource; name: RegExp }[] = [
  { resource: 'grid', name: smallGrid },
  { resource: 'grid', name: anyOf(`\\b${grid}\\b`) },
  {
    resource: 'blocks',
    name: anyOf(
      '(bloques|blocks) (residentes )?(por|per) (sm|multi)',
      '(resident blocks|block slots)',
      '^(bloques|blocks)$',
    ),
  },
  {
    resource: 'warps',
    name: anyOf(
      'warps?\\b',
      '(hilos|threads) (residentes )?(por|per|del|an?|of the|que (\\w+ ){1,2}) (sm|multi)',
      '^(los |the )?(hilos|threads)\\W*$',
      'thread (slots|count|limit)|resident threads|hilos residentes|(maximo|limite) de hilos',
    ),
  },
  { resource: 'registers', name: anyOf('regist(ro|er)s?', '\\bregs\\b') },
  {
    resource: 'shared-memory',
    name: anyOf(`${sharedWord}(?! ?(mem|ory|bandwidth|bank|throughput|traffic|access|load|latenc|pipe|read))`),
  },
];

const namesOfTheLimit = [
  'limitante|limitador|limiter|limiting (?:factor|resource)',
  'cuello de botella|bottleneck',
  '\\b(?:el|the|su|its|unico|only) (?:\\w+ )?limite?\\b',
  'que (?:mas )?(?:limita|restringe)|(?:what|that) limits',
  'se (?:acaba|agota)n? (?:primero|antes)|runs? out first',
  'binding (?:constraint|resource|limit)',
];
const theLimit = `(?:${namesOfTheLimit.join('|')})`;

/** Wordings that state the limiter outright. Such a claim can be contradicted. */
export const limiterWords = {
  /** "Limited by registers" */
  leadsToResource: anyOf(
    '(limitad[ao]s?|restringid[ao]s?|acotad[ao]s?) (\\w+ )?por',
    '(limited|bound(ed)?|capped|constrained|restricted) (\\w+ )?by',
    `${theLimit}[^;:]{0,60}?(\\b(es|son|fue|fueron|siendo|is|are|was|were|ponen?|imponen?|marcan?|fijan?|viene de|comes from|set by)\\b|:)`,
    '\\b(la|lo|le) limitan?\\b|\\blimitan\\b(?= los)',
    '(ocupa|occupan)[^;]{0,50}(due to|debid[ao] al?|se debe al?|caused by)',
  ),
  /** "Registers are the limit" */
  followsResource: anyOf(
    '\\b(limitan?|restringen?|limits?|caps?|restricts?)\\b(?! (de|of|is|are|es|por|per)\\b)(?<!(the|block|warp|register|memory|a) limit)',
    `\\b(es|son|is|are|constituyen?|resultan?|becomes?)( not| never)?(,[^,]{1,30},)?( \\w+){0,3} ${theLimit}`,
    '(?<=[a-z])-(limited|bound)\\b',
  ),
  endOfList: /\b(porque|ya que|pues|because|since|as|so|asi que|que|which|con|with|cuando|when)\b|[:(]/,
  negation: /\b(no|ni|not|nor|neither|never|nunca|tampoco|rather than|instead of|en (lugar|vez) de)\b|n.t\b/,
  /** In "no los registros sino los warps", the negation ends at this word. */
  butRather: /\bsino\b/,
  /** "Registers or shared memory" chooses neither. */
  or: /\b(o|or)\b/,
  /** "Registers limit it to 16 blocks" gives one resource's limit, and does not say that it is the tightest. */
  blockCountAfter: /^[^,;]{0,24}\b(a|to|at) \d+ (bloques|blocks)/,
  /** What is limited is the kernel's speed, and not its occupancy. */
  aboutSpeed: exactly(
    'ancho de banda|bandwidth|latenc|throughput|conflict|sincroniz',
    'synchroni|diverg|\\b(accesos|lecturas|trafico)\\b',
  ),
  /** "It is not the…", with nothing between the denial and the resource. */
  isNotBefore: /(\b(is|was)( not|n.t)|.s not|\b(neither|nor|ni|(no|tampoco) (es|son|eran?)))( (the|el|la|los))? $/,
  /** The resource is named as the next tightest after the one that limits. */
  runnerUp: exactly(
    `\\b${oneOf(
      'siguiente|segundo|despues de|de los dos|entre (los )?regist',
      'next|second|after (the )?warps|of the two|between (the )?regist|closest|mas cerca',
    )}`,
  ),
};

/** Looser wordings, from which the limiter is guessed. A guess is never contradicted. */
export const limiterHints = {
  limit: anyOf(
    'limit|restri[cn]|constrain|cuello|bottleneck|\\btope\\b|techo|ceiling|\\bcap(s|ped)?\\b',
    '\\bbinds?\\b|binding|\\btight|ajustad|escas[oa]|scarce',
    'cliff|\\bbrink|al borde|precipicio|\\bcortan?\\b|pressure|presion|\\bcup[oa]',
    'go(es)? first|used up|\\bse llenan?\\b|\\btops? out|\\bmaxe[sd] out',
    '\\bmandan?\\b|decide|determina|agot|se acaba|satura|runs? out|exhaust|\\bfrena',
    'holds? (\\w+ ){0,3}back|culp|run into|\\b(topa|choca)|\\bcritic',
  ),
  /** Talk of how many blocks fit on an SM names a limit without the word, in a sentence that has the next two. */
  capacity: anyOf(
    wholeWord(
      'caben?|cabr\\w+|entra\\w*|fits?|allows?|permite\\w*|admite|stops?',
      'impide|fija\\w*|slots?|resident\\w*|primer[oa]s?|first',
    ),
    '(por|per) (sm|multi)|\\d+ (bloques|blocks)',
  ),
  resource: /regist|compartida|shared|\bsms?\b|multiproces|ocupa|occupan/,
  blockOrSm: /bloque|block|\bsms?\b|multiproces/,
  sm: /\bsms?\b|multiproces/,
  countsBlocks: anyOf(
    '\\b(\\d{1,2}|dos|tres|cuatro|cinco|seis|ocho|two|three|four|five|six|eight) (\\w+ ){0,2}(bloques|blocks)',
    '(mas|otro|more|another|[a-z]{2,5}th|quinto|septimo|noveno) (bloque|block)',
  ),
  least: anyOf('\\b(menor|mas (baj|chic|peque)\\w+|minimo|smallest|lowest|least|fewest)\\b'),
  /** Divides a sentence into the parts that each speak of one resource. */
  partBreak: /[,;:(]|\b(?:pero|but|antes (?:de )?que|before|porque|because|while|mientras|sino)\b/,
  /** There is enough of the resource, so it is not the limit. */
  plentiful: /\b(sobran?|holgura|margen|lejos|ningun[oa]?|spare|plenty|far from|room|none)\b/,
  /** A definition or a data sheet is about every kernel, and so names the limit of none. */
  definition: anyOf(
    'razon entre|cociente|relacion entre|proporcion|fraccion|\\bratio|fraction',
    'se define|is defined|\\b(mide|measures)\\b|capa(bility|cidad)',
  ),
  otherTopic: /diverg|coalesc|sector/,
  calculator: /calcula(dora|tor)/,
};
