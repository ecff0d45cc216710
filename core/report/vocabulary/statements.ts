// Explanations and proposals. The word lists come first, by topic, and `recipes` at the end combines them.

import type { StatementKind, Topic } from '../../evidence/report.ts';
import { anyOf, wholeWord } from '../text/patterns.ts';
import { conditionalMood, whatIfWords } from './suppositions.ts';
import { wasteWords } from './words.ts';

// The size of the problem

/** The programs were run on the problem that they set up by themselves. */
const defaultSizeWords = anyOf(
  '(tamanos?|dimensiones|argumentos|parametros) (\\w+ )?(por (defecto|omision)|predeterminad|de la entrega|del repositorio)',
  'default (problem |input )?(sizes?|dimensions|arguments|inputs?)',
  'sin argumentos|(with no|without) arguments',
  '(tamanos?|dimensiones) que (\\w+ ){0,2}(vienen?|traen?|estan?)\\b',
  '(repositor\\w+|stock|built in|original) (problem )?sizes',
  // The code sets up its own problem, so to run it untouched is to run that problem.
  '(perfil|ejecut|corr|medi|profil|\\bran\\b|\\bruns?\\b|measur|codigo|code|binari)[^.;]{0,60}' +
    '(sin (modific|cambi|tocar)|tal (cual|como) (\\w+ ){0,2}entreg|unmodified|unchanged|untouched|as (submitted|handed in))',
);
/** Some run may have had another problem. The list is generous, because a match can only excuse a figure. */
const otherSizeWords = anyOf(
  '(tamanos?|problemas?|matri(z|ces)|vector(es)?|imagen(es)?|entradas?) (\\w+ ){0,2}(grandes?|mayor(es)?)\\b',
  '(larger|bigger|large|other|several) (\\w+ )?(sizes?|problems?|inputs?|matri|vectors?|images?|grids?|runs?)',
  'agrand|amplia[dmn]|escala[dmn]|enlarg|scal(ed|ing)|\\b(dupli|tripli|cuadrupli)c|\\b(doubl|tripl|quadrupl)(ed|ing)',
  '(aument|subi|increas|rais|chang|cambi)\\w* (\\w+ ){0,2}(tamano|size|n)\\b|otros? tamanos?',
);

// Occupancy

/** The writer settles on something, or advises it. */
const decides = anyOf(
  'propon|propus|propuest|propos|recom+[ie]+nd|sugi?er|suggest|aconsej|advis',
  'convien|convendria|deberia|\\bshould (use|be launched|stay|keep|switch)',
  'elegi|elij|eleccion|escog|escoj|\\bopt(o|e|amos)\\b|deci[ds]|\\bchose|choose|choice',
  '\\bpick|settle|\\bkeep|\\bkept|\\bmant(en|uv)|conserv|\\bstay|\\bstick',
  '(nos|me) qued|\\bdej(o|e|amos|ar)\\b|\\bleav(e|ing)\\b|\\b(go|going|went) with|\\bprefer|prefier|adopt',
  '\\b(usar|probar|cambiar|pondr|dejar|subir|bajar|pasar|fijar|lanzar)(ia|iamos|emos)\\b',
  '\\b(would|will|.d|.ll) (use|try|switch|move|change|launch|go)',
  '\\b(mejor|best)\\b|optim[oa]l?\\b|optimum|sweet spot|punto dulce|\\bideal\\b',
  'adecuad|convenient|appropriate|suitable|\\bwins\\b|\\bgana\\b',
  'razonable|reasonable|sensible|\\bright (size|choice)|seguir (con|usando)',
  'buen (compromiso|equilibrio)|good (compromise|balance)',
);
const proposes = anyOf(
  decides.source,
  'podria|podemos|se puede|habria que|bastaria|basta con|\\w(ariamos|eriamos|iriamos|aremos)\\b',
  '\\b(anadiria|agregaria|permitiria)',
  '\\b(should|could|would|we can|will|worth|plan to|next step|siguiente paso)\\b',
);
/** A block size in the first person or as a consequence is a choice, whatever the verb, unless it tells of a run. */
const takesAStand = /\b(i|we|me|nos|yo|therefore|hence|por (lo )?tanto|por eso|por ello)\b|^(so|asi que)\b/;
const describesRun =
  /%|\b(tried|tested|varied|fed|entered|ran|used?|launch(ed)?|measured|probe|meti|uso|use|lanzo|lance|medi)\b/;
const blockSizes = '(32|64|96|128|192|256|384|512|768|1[.,]?024)';
const threadCount = anyOf(
  '(?<![\\d.,])\\d{2,4} (hilos|thr(eads?|\\b)|hebras)',
  '(bloques?|blocks?)( size)? (de |of |a |to |at )?\\d{2,4}',
  '\\b\\d{1,2} [x×] \\d{1,2}\\b',
);
/** A usual block size with no noun, as in "I would keep 256". The arguments of `__launch_bounds__` are not one. */
const bareThreadCount = new RegExp(
  `(?<![\\d.,]|_\\()\\b${blockSizes}(?![.,]?\\d| ?(%|k?b\\b|byte|reg|warp|sector|bloque|block|sm))`,
);
/** A sentence whose only number is a usual block size settles on it, in whatever words. */
const singlesOutSize = new RegExp(`^\\D{0,50}(?!32)${bareThreadCount.source}\\D{0,50}$`);
const notAChoice = anyOf(
  describesRun.source,
  'maxim|limit|\\bsms?\\b|answer|respond|\\bus[aeo]\\w*|lanz|launch|element|float',
);

/** A bare block size is a proposal when it answers a question that matches every pattern of `question`. */
export const blockSizeAnswer = { question: [decides, /hilos|threads?|bloque|block/], answer: bareThreadCount };

// Resources

const aBlock = '\\b(cada|un|el|each|every|an?|one|the)\\s(bloque|block) ';
const has =
  '((puede|can|may|is) )?(tiene|dispone de|admite|aloja|tener|usar?|ocupar?|has|have|holds?|gets?|uses?|spans?|allowed) ';
const atMost = '((hasta|up to|como maximo|at most) )?';
/** The first of two things that a block is said to have, as in "32 warps and 16 blocks". */
const firstOfTwo = '(\\d+ \\w+ (y|and) (de )?)?';
const onlyAnSmHas =
  '((48|64) warps|(16|24|32) (bloques|blocks)\\b(?! (fit|caben|entran|per|por))|\\d+ (sms|multiproces\\w+)\\b|\\d\\d sm\\b|(228|164|100) ki?b)';
/** A block is given what only a whole SM has, or is taken for an SM. */
const blockWithSmLimits = anyOf(
  `${aBlock}${has}${atMost}${firstOfTwo}${onlyAnSmHas}`,
  '\\b(1536|2048) (hilos|threads) (son|es|is|are) (\\w+ ){1,3}(de|por|per|of|for) (cada |each |a |un )?(bloque|block)\\b',
  '\\bun sm es un bloque|\\ban sm is (just )?a (\\w+ )?block|(bloque|block) (es|is) (un|an|one) sm\\b',
  '(bloques?|blocks?) (y|and) (\\w+ )?sms? (son|are) (\\w+ ){1,2}(same|mism)',
);
const launchBounds = anyOf('launch bound');
const launchBoundsWithArguments = anyOf('launch bounds?_* (of |de )?\\( \\w');
const proposesOrAdds = anyOf(
  proposes.source,
  'anad|agreg|\\badd(ed|ing)?\\b|aplic|appl[yi]|\\bprob[ae]|tried|anot|annotat|plante|declar',
  wholeWord('mediante|usar|usando|using|via'),
);

// Coalescing

const accessPattern = anyOf(
  'consecuti|contigu|adyacente|adjacent|neighbou?r|vecin[oa]s|sucesiv|successive|seguid[oa]s',
  'side by side|next to|al lado|back to back|(detras de|tras) otr|one after',
  'stride|unitari|zancada|\\bsalt[oa]|separad[oa]s|\\bapart\\b|dispers[oa]|scatter',
  '(misma|una) fila|(same|one|a) row|por (filas|columnas)|(along|down) (the )?(rows|columns)|row major',
  '(hilo|thread|lane) [ikt]\\b|(su|its) (propio|own) (tramo|trozo|chunk|segment)',
  'desplazad|shifted|\\w\\[(i|idx|tid)\\]',
);
const accesses = anyOf(
  'acces|acced|\\ble(e|en|er)\\b|lectura|\\bread|\\bload|carga|direccion',
  'address|element|posicion|\\bfloats?\\b|sector|escrib|\\bwrit',
  'byte|\\bpide|request|fetch|touch|\\btoca|recorre|\\bwalk|pixel|column|doubles',
);
/** Where in memory the threads go. */
const places = anyOf(
  'direccion|address|posicion|position|indice|\\bindex|indices|element',
  '\\bfloats\\b|pixel|\\bfilas?\\b|\\brows?\\b|column|\\w\\[\\w',
);
/** What threads do to memory. */
const walks = anyOf(
  '\\ble(e|en)\\b|\\bpiden?\\b|\\btoman?\\b|\\btocan?\\b|recorre|agarra|acced|avanza|posicion|\\btramo|\\btrozo',
  '\\b(reads?|grabs?|takes?|walks?|touch(es)?|asks? for|picks?|fetch(es)?)\\b|\\bchunk|own (run|piece)|each other',
);
const alignment = anyOf(
  'aline|align',
  '(corr(er|iendo|ido)|desplaz\\w+|shift\\w*|offset\\w*) (\\w+ ){0,2}(inicio|comienzo|start|base)',
  'multiplos? de (32|128) b|multiple of (32|128) b',
  'frontera|boundar|straddl',
);
const memoryUnits = anyOf('sector|byte|\\d b\\b|transac|segment|lineas?\\b|lines?\\b|gb/s');
const bandwidth = anyOf('ancho de banda|bandwidth|\\bbw\\b');
const timesMore = anyOf('(veces|times|\\d ?[x×]) (mas|more|the|el|los|as)');
/** A product or a quotient and its result, which may be introduced by a verb. */
const formula = /[\w)] ?[*×x·/÷] ?[\d(][^=≈→]{0,60}([=≈→]|->|\b(son|es|da|is|are|gives|makes)\b)[^=]{0,20}\d/;
const equation = /\d\)? ?[*×·/] ?\(?\d[^=]{0,20}= ?\d/;
/** A sentence that reasons from one amount of bytes to another, or to sectors, does arithmetic with no signs. */
const countsBytes =
  /\d ?(b|bytes)\b.*\d ?(b|bytes)\b.*(sector|%)|\d ?(b|bytes)\b.*\d{2} (\w+ ){1,3}(wanted|used|useful|utiles).*%/;
const coalescingTechniques = anyOf(
  'pitch|float4|vectori[zs]|transp|padding|rellen|compartida|shared|aline|align|stride',
);

// Divergence

const divergenceWords = anyOf(
  'diverg|inactiv|\\bidle|ocios|\\bactiv[eo]|parad[oa]s|masked|enmascar|trabaj|\\bwork|seriali',
);
/** Divergence in other words is a branch, and threads that do not all take it. */
const branches = anyOf('\\b(el|del|al|un|the|an|that) if\\b|\\bbranch|\\bramas?\\b|bifurca|condicion|condition|modulo');
const partsWays = anyOf(
  'sits? (a?round|out)|switched off|apagad|sin hacer nada|mirando',
  '(mitad|half) (of |de )?(each|every|cada|del) warp',
  'esperan|\\bwait|\\bidle|ocios|inactiv|parad[oa]s|masked|seriali',
  '(different|separate|both|two) (paths|ways)',
  '(distintos|diferentes|ambos|dos) caminos|caminos (distintos|diferentes)|otros no\\b|others (do not|don.t)',
);
const remedies = anyOf(
  '(direccionamiento|indexa\\w+|esquema|reduccion|version) (secuencial|contigu)',
  'sequential (\\w+ ){0,3}(addressing|index|scheme|version)',
  'shuffle|shfl|reduce add sync|cooperative groups|desenroll|unroll|predica',
  'branchless|sin (ramas|saltos|bifurca)|padding|rellen|\\bhalo\\b|clamp',
  '(hilos|threads|lanes|carriles) (activos )?(\\w+ ){0,3}(contigu|consecuti|junt[oa]s|agrupad|together|packed)',
  '(contiguous|consecutive) (active )?(threads|lanes)',
  '(agrup|compact|\\bpack|\\bgroup)\\w* (\\w+ ){0,3}(hilos|threads|lanes)',
  '(first|lower|primer[oa]s?) (\\w+ )?(threads|hilos|half of|mitad de)',
  '(halv\\w+|divid\\w+) (the|el) (stride|paso)|activ\\w+ (\\w+ ){1,3}contigu',
  'warps (\\w+ ){0,4}(enteros|completos|whole|entirely|as a (whole|unit)|en bloque)\\b',
  'warps? (enteros|completos)|(whole|entire|full) warps|reorgani|reorden|reorder|reindex|re-index',
  '(quit|elimin|evit|sustitu|reemplaz|cambi|remov|replac|drop|avoid)\\w* (\\w+ ){0,3}(modulo|%)',
  '(separa|split)\\w* (\\w+ ){0,4}(borde|border|edge|interior)',
);
/** The condition of sequential addressing. It is a remedy, unless the writer blames the divergence on it. */
const lowThreadsOnly = anyOf('(tid|threadidx\\.x|\\bt|hilo|\\bid) < ');
const adopts = anyOf(
  '\\b(con|with|by|to|a|por|us[aeoi]\\w*|now|ahora|instead|solo|only)\\b',
  'cambi|chang|prob[ea]|tried|fix|arregl|evit|avoid|gracias|->|→',
);
const blamesTest =
  /^(?!.*\b(solo|only|no|not|now|ahora)\b).*(\bdiverge[ns]?\b|\b(caus|provoc|produc|gener)\w+ (\w+ )?diverg)/;
/** What would happen after a change. */
const wouldDo = anyOf(
  conditionalMood.source,
  'ariamos\\b|\\bwould\\b|^could\\b|\\bto even\\b|para (emparej|uniform|igual)',
);
/** A remedy that is not in `remedies` still has a verb of mending, and says by what means. */
const mends = anyOf(
  '\\b(evit|elimin|quit|rid of|cure|mitig|arregl|corr[ei][gj]|solucion|uniform(ar|iz)|minimi[zc]|avoid|remov|fix|even out|prevent)',
  '\\b(reduc(e|es|ed|ir|iria|imos|ing)|reduj)\\w{0,4} (la |the )?(warp )?diverg',
  '\\b(keeps?|puts?|mantiene|deja) (\\w+ ){0,3}(threads|lanes|warps|hilos)',
);
const namesMeans = anyOf(
  '\\b(con|mediante|al \\w+[aei]r|\\w+[ae]ndo|having|letting|making|si|en (lugar|vez)|by|with|using|instead|if|so|because|porque)\\b',
  ':',
);
/** A change to the code. Where divergence is the subject, it is a remedy whatever its technique is called. */
const rewrites = anyOf(
  '\\b(reescrib|rewr[io]t|reestructur|restructur|reemplaz|sustitu|replac|redisen|redesign|rework|refactor|modifi[cqe])',
  wholeWord(
    'cambi(e|amos|o|ar|aria|ariamos)|chang(ed|ing)|switch(ed|ing)?|mov(ed|ing)',
    'pas(e|amos|ar|aria)) (\\w+ ){0,4}(a|al|por|to|so|para',
  ),
);
const namesResult = anyOf('\\b(para que|de (modo|forma|manera) que|so|por|con|al?|with|to|by)\\b');
/** Divergence in code that is no longer there has been remedied. */
const earlierCode = anyOf(
  wholeWord(
    'original|inicial|initial|primera version|first (version|attempt|try)',
    'al principio,|at first|used to|began with|started with|en su lugar',
  ),
);
const soThat = /\b(asi|so|para que|de (modo|forma|manera) que)\b/;
/** What a remedy brings about: the threads of a warp go the same way. */
const uniformWarps = anyOf(
  '\\bwarps?\\b[^,;]{0,40}\\b(junt[oa]s|together|all in|todo o nada|a la vez|mismo camino|same (path|way|branch))\\b',
  '\\b(no|ningun) warp (\\w+ ){0,2}(split|divid|parte|diverg)',
  '(queden?|caigan?|end up|fall) (en el|in the) (mismo|same) warp',
);
/** Stricter than `proposes`, whose "could" and "will" describe divergence as often as they mend it. */
const advises = anyOf(
  'propon|propos|sugi?er|suggest|recom+[ie]+nd|se podria|habria que|bastaria|convendria|\\b(i|we)( would| could|.d)\\b',
);
const offersNothing = /\b(no|not|nada|nothing)\b(?! (test|branch|lane|thread|warp|if))|n.t\b|\bmedir|measur/;
const controlFlow = anyOf('index|indice|hilos|threads|lanes|carriles|\\bif\\b|branch|\\bramas?\\b|bucle|\\bloop');
const lanesAndWarps = '(hilos|threads|lanes|carriles|warps)';
const shareOfThreads = anyOf(
  `\\b(\\d+|un|uno|one) (${lanesAndWarps}? )?(de|of|out of|/) (los |las |the |cada |every )?\\d[\\d.,]* ${lanesAndWarps}`,
  '\\d ?% (del? |of )(l[oa]s |the |all )?(tiempo|time|instruc|warps|hilos|threads|lanes|carriles)',
);
/** A time before a remedy and another after it. */
const twoTimes = /\d ?[mμu]s\b.{1,60}\d ?[mμu]s\b/;
const timeAgainstTime =
  /\d ?[mμu]s\b[^.]{0,20}\b(en (vez|lugar) de|frente a|contra|instead of|against|versus|vs)\b.{1,15}\d ?[mμu]s\b/;
const notMeasured = anyOf(
  '(\\bno|\\bsin|\\bnot|n.t|never) (\\w+ ){0,3}(cuantifi|quantif|medi[rm]?\\b|medid|medimos|measur|evalu)',
);

/** One way in which a sentence can make a statement. */
export interface Recipe {
  kind: StatementKind;
  /** The sentence has to match every pattern. The quotation centres on the last. */
  all: RegExp[];
  /** A topic that the sentence or its surroundings must raise. */
  on?: Topic;
  /** Stricter than `on`, for a loose recipe: no other topic may have been raised since this one. */
  latestTopic?: Topic;
  /** A sentence that matches this pattern is something else. */
  unless?: RegExp;
  /** The recipe also applies to a line of code or a formula, and not only to running text. */
  terse?: boolean;
  /** The recipe does not apply where the writer says that the thing was not done. */
  deniable?: boolean;
}

/** The recipes are generous, because scoring asks for measurements as well as statements. */
export const recipes: Recipe[] = [
  { kind: 'default-size', all: [defaultSizeWords], terse: true, deniable: true },
  { kind: 'other-size', all: [otherSizeWords], terse: true },
  { kind: 'mixed-limits', all: [blockWithSmLimits], terse: true },
  { kind: 'timeline', all: [anyOf('\\bnsys\\b|nsight systems|nvprof')], terse: true, deniable: true },
  { kind: 'measured-time', all: [/\d[.,]\d+ ?([mμu]s\b|micro|mil+i)/], terse: true },

  { kind: 'calculator', all: [whatIfWords.calculator], terse: true, deniable: true },
  { kind: 'thread-proposal', all: [decides, threadCount], terse: true },
  { kind: 'thread-proposal', all: [decides, bareThreadCount], on: 'occupancy', terse: true },
  { kind: 'thread-proposal', all: [takesAStand, threadCount], on: 'occupancy', unless: describesRun },
  { kind: 'thread-proposal', all: [singlesOutSize], unless: notAChoice, terse: true },

  { kind: 'launch-bounds-proposal', all: [launchBoundsWithArguments], terse: true, deniable: true },
  { kind: 'launch-bounds-proposal', all: [proposesOrAdds, launchBounds], deniable: true },

  { kind: 'access-pattern', all: [accessPattern, accesses], on: 'coalescing' },
  { kind: 'access-pattern', all: [accessPattern, accesses, anyOf('warp|hilo|thread')] },
  { kind: 'access-pattern', all: [anyOf('\\b(warps?|hilos?|threads?|lanes?|carril)'), places], on: 'coalescing' },
  { kind: 'access-pattern', all: [anyOf('\\b(hilos?|threads?|lanes?|carril|indice|index)'), walks], on: 'coalescing' },
  // Whoever speaks of threads in the middle of a passage on coalescing is saying where they go.
  { kind: 'access-pattern', all: [/\b(hilos?|threads?|lanes?|warps?|t[xy])\b/], latestTopic: 'coalescing' },
  { kind: 'access-pattern', all: [accessPattern], latestTopic: 'coalescing' },
  { kind: 'access-pattern', all: [/threadidx/, places] },
  { kind: 'alignment', all: [alignment], on: 'coalescing', deniable: true },
  { kind: 'derivation', all: [memoryUnits, formula], on: 'coalescing', terse: true },
  { kind: 'derivation', all: [countsBytes], on: 'coalescing' },
  { kind: 'derivation', all: [equation], latestTopic: 'coalescing', terse: true },
  { kind: 'wasted-traffic', all: [memoryUnits, /\d/, anyOf(wasteWords.source, timesMore.source)], on: 'coalescing' },
  { kind: 'wasted-traffic', all: [bandwidth, wasteWords], on: 'coalescing', deniable: true },
  { kind: 'bandwidth-effect', all: [/\d/, bandwidth], terse: true, deniable: true },
  { kind: 'bandwidth-effect', all: [anyOf('aline|align|contigu', wasteWords.source), bandwidth], deniable: true },
  { kind: 'bandwidth-effect', all: [/\d ?%/, /\d ?gb\/s/], latestTopic: 'coalescing' },
  { kind: 'coalescing-proposal', all: [proposes, coalescingTechniques], on: 'coalescing' },

  { kind: 'divergence', all: [anyOf('\\bwarps?\\b'), branches, partsWays] },
  { kind: 'divergence-remedy', all: [remedies], on: 'divergence', terse: true },
  { kind: 'divergence-remedy', all: [adopts, lowThreadsOnly], on: 'divergence', terse: true, unless: blamesTest },
  { kind: 'divergence-remedy', all: [namesMeans, mends], on: 'divergence', deniable: true },
  { kind: 'divergence-remedy', all: [soThat, uniformWarps], on: 'divergence' },
  { kind: 'divergence-remedy', all: [controlFlow, advises], on: 'divergence', unless: offersNothing },
  { kind: 'divergence-remedy', all: [earlierCode], latestTopic: 'divergence' },
  { kind: 'divergence-remedy', all: [wouldDo], latestTopic: 'divergence', unless: offersNothing },
  { kind: 'divergence-remedy', all: [namesResult, rewrites], on: 'divergence', deniable: true },
  { kind: 'divergence-count', all: [divergenceWords, shareOfThreads], on: 'divergence' },
  { kind: 'divergence-count', all: [anyOf(remedies.source, lowThreadsOnly.source), twoTimes], on: 'divergence' },
  { kind: 'divergence-count', all: [timeAgainstTime], on: 'divergence' },
  { kind: 'divergence-unmeasured', all: [notMeasured], on: 'divergence' },
];
