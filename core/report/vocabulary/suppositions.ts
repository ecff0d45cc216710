// Words that make a figure an aside: a supposition, a citation, a what-if, or a figure of other code. An aside is
// never held against the student.

import { anyOf, exactly, oneOf, wholeWord } from '../text/patterns.ts';

const nounsInRia = [
  'memoria|teoria|mayoria|varia|categoria|necesaria|contraria|arbitraria|binaria',
  'secundaria|primaria|libreria|ingenieria|simetria|geometria',
].join('|');

/** A Spanish verb that says what would be, and none of the nouns and adjectives that end the same way. */
export const conditionalMood = exactly(`\\b(?!${nounsInRia})\\w+[aeidb]rian?\\b`);

const supposes = wholeWord(
  'si|if|would|could|might|suppose|supongamos|hipotetic\\w+|hypothetical\\w*',
  'expect\\w*|esperamos|probabl\\w+|likely|presumabl\\w+|estim\\w+|supon\\w+|assum\\w+',
  'suelen?|usually|normalmente',
);
const citation = anyOf(
  wholeWord(
    'slides|diapositivas|transparencias|guide|guia|libro|textbook|literatura',
    'literature|bibliografia|blog|harris|documentacion|documentation',
  ),
  wholeWord(
    'lectures?|(course|class) notes|in class|en clases?|apuntes|(that|este|ese) (example|ejemplo)',
    'paper|articulo|tutorial|benchmarks publi\\w+|published',
  ),
);
const therefore = oneOf('y|and|so|asi que|por lo que|por eso');
const proposes = oneOf('propon|propos|recom+[ie]+nd|sugi?er|suggest|convendria|conviene|habria que');
const hedges = oneOf(
  'about|around|roughly|approximately|some',
  'unos|aproximadamente|torno al?|alrededor del?|orden del?',
);

export const suppositionWords = {
  supposition: anyOf(
    `${supposes}(?! ?\\()`,
    conditionalMood.source,
    '\\b(serian?|puede[n]?|can|may|should|will)\\b',
    'en general|in general|por ejemplo|for (example|instance)|(?<!% )(en teoria|in theory)',
    'tipicamente|typically|(peor|mejor) (de los )?casos?|(worst|best) case',
    '\\b(un|an?)\\s(\\w+ ){0,2}(kernel (con|que|with|that|using|(de|of) \\d)|acceso|access|patron|pattern|lectura|read)\\b',
    wholeWord(
      'forzando|forcing|duplicando|doubling|subiendo|raising|aumentando|increasing',
      'going (from|to)|al (pasar|subir|aumentar|forzar|duplicar)',
    ),
    'propon|propos|recomend|recommend|recomien|sugie|suggest|objetivo|target',
  ),
  /** "With 64 registers it drops to 50 %" is a condition too. */
  condition: /^(si|if|cuando|when)\b|^(con|with|at) \d.*\b(baja|cae|sube|pierde|drops|falls|rises|loses)\b/,
  /** A proposal that follows from a finding does not make the finding a supposition. */
  proposalFollows: exactly(`,? ${therefore}( we| i| se)? ${proposes}`),
  /** "As expected" and "I don't know if that is good" suppose nothing about the figure. */
  supposesNothing: /as (we |i )?expected|como esperabamos|(no (se|sabemos)|not sure|know|wonder) (si|if)\b.*/,
  /** The figure is nobody's measurement. */
  guesswork: anyOf(
    wholeWord(
      'suppose|supongamos|imagin\\w+|might|guess|expect\\w*|esperamos|esperaria\\w*',
      'probabl\\w+|likely|typical\\w*|tipic\\w+|suelen?|usually',
    ),
    '\\b(deberian?|should)\\b|algo como|something like|\\bveras\\b|you (will|would|ll) see',
  ),
  /** "As expected, it gets 73.6 %" is a measurement and no guess. */
  asExpected: /(as|than) (we |i )?expected|como esperabamos/,
  /** In "it should be 100 and it gives 76.4", the guess ends at these words. */
  turnsToResult: /\b(y|and) (\w+ )?(da|dio|sale|salio|medi|medimos|obtuv\w+|got|gets|gives|gave|came|measured)\b/,
  /** The figure is somebody else's measurement. */
  citation,
  accordingToSource: anyOf(`(segun|according to) (\\w+ ){0,2}(${citation.source})`),
  /** "Around 80 %" is not given as an exact figure. */
  hedgeBefore: exactly(`(\\b${hedges}|[~≈]) ?(un |el )?$`),
};

export const whatIfWords = {
  calculator: anyOf(
    'calculadora|calculator|cudaoccupancy|occupancy api|api de (la )?(ocupa|occupa)',
    'hoja de (calculo de )?ocupa|occupancy (spread)?sheet|(planilla|excel|hoja de calculo) de (ocupa|nvidia)',
    'nvidia.s (spread)?sheet',
  ),
  trial: anyOf(
    'what if|que pasa(ria)? si|hipotetic|hypothetical|escenario|scenario|\\bsimul',
    '\\b(probe|probamos|tried) (con )?((una?|otr[oa]s?|an?|another|other)\\b|\\d)',
  ),
};

export const versionWords = {
  /** Another version of the code than the one that was handed in. */
  other: anyOf(
    '\\b(antes|before)\\b(?! (que|de que|(the )?(regist|shared|warp)))',
    '\\b(originally|originalmente|inicialmente|initially|previously|al principio|at first)\\b',
    '(version|implementacion|implementation|variante?|kernel|intento|attempt) (\\w+ )?(anterior|inicial|original|previa|basica|base)\\b',
    '(primer[ao]?|first|earlier|previous|original|initial|old|otra|another|other) (version|implementa|variant|attempt|intento|draft|kernel)',
    // A kernel may be called by its task's name: "my old reduction", "la primera convolución".
    '\\b(primer[ao]?|first|earlier|previous|original|initial|old|antigu[ao]|viej[ao]) (reduc[ct]ion|convolu|gemm|matmul|tree|arbol|codigo|code)',
    '(reduccion|convolucion|arbol|codigo) (anterior|inicial|original|previ[ao]|antigu[ao]|viej[ao])\\b',
    // Another build, or somebody else's code.
    '\\bdebug\\b|depuracion|\\b(con|with) -g\\b|classmate|\\b(del?) (mi |un |una )?companer[oa]',
    // The past tense, for how the code used to be.
    '\\b(usaba|tenia|hacia que|daba|dejaba|marcaba)(n|mos)?\\b|\\bused to (be|have|use)\\b',
    'ingenu[ao]|naive|baseline|sin optimizar|unoptimi[sz]ed|\\bv[0-9]\\b|version [0-9]',
    'intercalad[ao]|entrelazad[ao]|interleaved',
    'launch bounds|maxrregcount',
    // An experiment that spoils the access pattern on purpose.
    '\\bvariante?\\b|\\bexperimento?\\b|a proposito|on purpose|deliberate',
    '(stride|zancada|offset) (de |of |= )?\\d|desalinea(ndo|r)',
    '(version|kernel|copia|copy|prueba|test|puntero|pointer) (\\w+ )?(desalinead|con stride)',
    '(strided|misaligned) (version|kernel|copy|test|pointer)',
  ),
  /** A table's row or column is of the version that was handed in. */
  handedIn: anyOf('entregad|final|actual|submitted|handed in|current|tiled|mosaico'),
  /** The writer changed the code, so a figure nearby may be from before the change. */
  changed: anyOf(
    '\\b(fixed|corrected|rewrote|rewritten|reworked|switched|replaced|changed|swapped|until i|until we)\\b(?! (size|block|at|number))',
    '\\b(the|my|our|this|that) (fix|change|rewrite)\\b(?! (is|would)\\b)',
    '\\b(arregl|cambi|reemplaz|modific)(e|amos|ad[oa])\\b|\\b(corregi|reescribi|sustitui)(mos|d[oa])?\\b',
    '\\b(al|tras|despues de|luego de) (l?[ae]l? )?(arregl|cambi|correg|correcc|reescrib)|\\b(ahora|now)\\b',
  ),
  /** "With sequential addressing" names a version, which may or may not be the one that was handed in. */
  named: anyOf(
    '\\b(con|usando|with|using) (\\w+ ){0,3}(secuencial|sequential|grid stride|salto de grilla|shuffle|shfl|modulo|padding|relleno)',
  ),
};
