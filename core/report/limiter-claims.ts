import type { Claim, Resource } from '../evidence/report.ts';
import { draftClaim } from './draft.ts';
import { sharedWord } from './metrics.ts';
import { clauseAround, type Sentence, subjectOf } from './sentence.ts';
import { anyOf, excerpt, firstComers, overlaps, type Span, spansOf } from './text.ts';
import { topicInHand } from './topic-in-hand.ts';

const grid = '(?:grid|grilla|malla|rejilla)';
const smallGrid = anyOf(
  `${grid} (\\w+ ){0,5}(pequen[ao]|small|insuficiente|corta)`,
  `(small|tiny) ${grid}\\b`,
  '\\d+ (bloques|blocks) (\\w+ ){0,2}(pocos|too few|not enough|no alcanzan|no bastan)',
  '(lanz|launch)\\w* (\\w+ )?\\d+ (bloques|blocks)[^.;]{0,40}(aguanta|caben|cabrian|admite|sitio|room|holds?|fits?|takes?) (\\w+ )?\\d{3}',
  '(pocos|faltan|too few|not enough|only \\d+|solo (hay |lanza )?\\d+) (thread )?(bloques|blocks)(?! (por|per|resid))',
  '\\d+ (bloques|blocks) (\\w+ ){0,2}(para|entre|for|over|across|on) (los |the )?\\d+ (sms?\\b|multi)',
  '(no (\\w+ ){0,3}llenan?r?|not (\\w+ ){0,3}fill|cannot fill) (la|el|los|the|all)',
);

const resourceNames: [Resource, RegExp][] = [
  ['grid', smallGrid],
  ['grid', anyOf(`\\b${grid}\\b`)],
  [
    'blocks',
    anyOf('(bloques|blocks) (residentes )?(por|per) (sm|multi)', '(resident blocks|block slots)', '^(bloques|blocks)$'),
  ],
  [
    'warps',
    anyOf(
      'warps?\\b',
      '(hilos|threads) (residentes )?(por|per|del|an?|of the|que (\\w+ ){1,2}) (sm|multi)',
      '^(los |the )?(hilos|threads)\\W*$',
      'thread (slots|count|limit)|resident threads|hilos residentes|(maximo|limite) de hilos',
    ),
  ],
  ['registers', anyOf('regist(ro|er)s?', '\\bregs\\b')],
  [
    'shared-memory',
    anyOf(`${sharedWord}(?! ?(mem|ory|bandwidth|bank|throughput|traffic|access|load|latenc|pipe|read))`),
  ],
];

export function resourcesIn(text: string): (Span & { resource: Resource })[] {
  return firstComers(
    resourceNames.flatMap(([resource, name]) => spansOf(name, text).map((span) => ({ ...span, resource }))),
  );
}

export const limiterHeading = anyOf(
  '^(factor |recurso |occupancy |main )?(\\W?que (\\w+ )?limita|what limits|limitante|limitador|limiter|limiting|limite$|limit$|limitad[ao] por|limited by|limita$|cuello|bottleneck)',
);

const theLimit =
  '(?:limitante|limitador|limiter|limiting (?:factor|resource)|cuello de botella|bottleneck|\\b(?:el|the|su|its|unico|only) (?:\\w+ )?limite?\\b|que (?:mas )?(?:limita|restringe)|(?:what|that) limits|se (?:acaba|agota)n? (?:primero|antes)|runs? out first|binding (?:constraint|resource|limit))';
/** The resources come after one of these, or before one of the next. */
const leadsToResource = anyOf(
  '(limitad[ao]s?|restringid[ao]s?|acotad[ao]s?) (\\w+ )?por',
  '(limited|bound(ed)?|capped|constrained|restricted) (\\w+ )?by',
  `${theLimit}[^;:]{0,60}?(\\b(es|son|fue|fueron|siendo|is|are|was|were|ponen?|imponen?|marcan?|fijan?|viene de|comes from|set by)\\b|:)`,
  '\\b(la|lo|le) limitan?\\b|\\blimitan\\b(?= los)',
  '(ocupa|occupan)[^;]{0,50}(due to|debid[ao] al?|se debe al?|caused by)',
);
const followsResource = anyOf(
  '\\b(limitan?|restringen?|limits?|caps?|restricts?)\\b(?! (de|of|is|are|es|por|per)\\b)(?<!(the|block|warp|register|memory|a) limit)',
  `\\b(es|son|is|are|constituyen?|resultan?|becomes?)( not| never)?(,[^,]{1,30},)?( \\w+){0,3} ${theLimit}`,
  '(?<=[a-z])-(limited|bound)\\b',
);
const endOfList = /\b(porque|ya que|pues|because|since|as|so|asi que|que|which|con|with|cuando|when)\b|[:(]/;
const negation = /\b(no|ni|not|nor|neither|never|nunca|tampoco|rather than|instead of|en (lugar|vez) de)\b|n.t\b/;
/** "Registers limit it to 16 blocks" gives one resource's allowance, and does not say that it is the tightest. */
const allowance = /^[^,;]{0,24}\b(a|to|at) \d+ (bloques|blocks)/;
const aboutSpeed =
  /ancho de banda|bandwidth|latenc|throughput|conflict|sincroniz|synchroni|diverg|\b(accesos|lecturas|trafico)\b/;

interface Named extends Span {
  resource: Resource;
  denied: boolean;
  /** One of several that the writer does not choose among. */
  undecided: boolean;
}

function namedAfter(sentence: Sentence, cue: Span): Named[] {
  const { folded } = sentence;
  const clause = clauseAround(sentence, cue.start);
  const rest = folded.slice(cue.end, clause.end);
  const list = rest.slice(0, rest.search(endOfList) < 3 ? 120 : rest.search(endOfList));
  const lead = folded.slice(Math.max(clause.start, cue.start - 14), cue.end);
  const all = resourcesIn(list);
  const breaksList = ({ start }: Span, i: number) =>
    i > 0 && !/^[a-z, ]{0,30}$/.test(list.slice(all[i - 1]?.end, start));
  const found = all.some(breaksList) ? all.slice(0, all.findIndex(breaksList)) : all;
  if (!found[0] || found[0].start > 50 || aboutSpeed.test(list.slice(0, found[0].start))) return [];
  return found.map(({ start, end, resource }) => {
    const before = list.slice(0, start);
    const denied = /\bsino\b/.test(before) ? false : negation.test(lead) || negation.test(before);
    return {
      start: cue.end + start,
      end: cue.end + end,
      resource,
      denied,
      undecided: !denied && /\b(o|or)\b/.test(list.split(negation)[0] ?? ''),
    };
  });
}

function namedBefore(sentence: Sentence, cue: Span): Named[] {
  const { folded } = sentence;
  const from = Math.max(
    clauseAround(sentence, cue.start).start,
    cue.start - 70,
    folded.lastIndexOf(',', cue.start) + 1,
    folded.lastIndexOf(':', cue.start) + 1,
  );
  const subject = folded.slice(from, cue.start);
  if (allowance.test(folded.slice(cue.end)) || aboutSpeed.test(subject)) return [];
  const denied = negation.test(folded.slice(from, cue.end));
  const found = resourcesIn(subject);
  if (subject.length - (found.at(-1)?.end ?? 0) > 25) return [];
  return found.map(({ start, end, resource }) => ({
    start: from + start,
    end: from + end,
    resource,
    denied,
    undecided: !denied && /\b(o|or)\b/.test(subject),
  }));
}

const hintsAtLimit = anyOf(
  'limit|restri[cn]|constrain|cuello|bottleneck|\\btope\\b|techo|ceiling|\\bcap(s|ped)?\\b|\\bbinds?\\b|binding|\\btight|ajustad|escas[oa]|scarce',
  'cliff|\\bbrink|al borde|precipicio|\\bcortan?\\b|pressure|presion|\\bcup[oa]|go(es)? first|used up|\\bse llenan?\\b|\\btops? out|\\bmaxe[sd] out',
  '\\bmandan?\\b|decide|determina|agot|se acaba|satura|runs? out|exhaust|\\bfrena|holds? (\\w+ ){0,3}back|culp|run into|\\b(topa|choca)|\\bcritic',
);
/** Talk of how many blocks fit on an SM, which names a limit without the word. */
const hintsAtCapacity = anyOf(
  '\\b(caben?|cabr\\w+|entra\\w*|fits?|allows?|permite\\w*|admite|stops?|impide|fija\\w*|slots?|resident\\w*|primer[oa]s?|first)\\b',
  '(por|per) (sm|multi)|\\d+ (bloques|blocks)',
);
const partBreak = /[,;:(]|\b(?:pero|but|antes (?:de )?que|before|porque|because|while|mientras|sino)\b/;
const dismisses = /\b(sobran?|holgura|margen|lejos|ningun[oa]?|spare|plenty|far from|room|none)\b/;
/** A definition or a data sheet is about every kernel, and so names the limit of none. */
const definesTerm = anyOf(
  'razon entre|cociente|relacion entre|proporcion|fraccion|\\bratio|fraction|se define|is defined|\\b(mide|measures)\\b|capa(bility|cidad)',
);
/** A sentence that names this many resources, and gives no figure, lists the ones that there are. */
const wholeList = 3;

/** The part of the sentence, between commas or conjunctions, in which a resource is named. */
function partAround(folded: string, { start }: Span): string {
  const breaks = spansOf(partBreak, folded);
  const from = breaks.findLast(({ end }) => end <= start)?.end ?? 0;
  return folded.slice(from, breaks.find((each) => each.start > start)?.start);
}

/** The resources in a part of the sentence that does not rule them out. */
function resourcesNotDismissed(folded: string): (Span & { resource: Resource })[] {
  return resourcesIn(folded).filter((span) => {
    const part = partAround(folded, span);
    return !negation.test(part) && !dismisses.test(part) && !aboutSpeed.test(part);
  });
}

/** "It is not the…", with nothing between the denial and the resource. */
const isNotIt = /(\b(is|was)( not|n.t)|.s not|\b(neither|nor|ni|(no|tampoco) (es|son|eran?)))( (the|el|la|los))? $/;

/** "It isn't registers and it isn't shared memory" rules both out, and needs no word of limiting. */
function bothRuledOut({ folded }: Sentence): Named[] {
  const denied = resourcesIn(folded).filter(({ start }) => isNotIt.test(folded.slice(0, start)));
  const has = (wanted: Resource): boolean => denied.some(({ resource }) => resource === wanted);
  if (!has('registers') || !has('shared-memory') || !/\d/.test(folded)) return [];
  return denied.map((each) => ({ ...each, denied: true, undecided: false }));
}

/**
 * There are too many ways to name a limiter for patterns to cover. So the resource nearest to any word of limiting is
 * taken as a guess. A guess earns points if the occupancy model bears it out, and is never contradicted.
 */
function guessedLimiter({ folded, context }: Sentence): Named[] {
  const cues = spansOf(hintsAtLimit, folded);
  const isAnswer = hintsAtLimit.test(context.asked);
  if (cues.length === 0 && isAnswer) cues.push({ start: 0, end: 0 });
  const candidates = resourcesNotDismissed(folded).filter(({ resource }) => resource !== 'grid' || isAnswer);
  const isList = new Set(candidates.map(({ resource }) => resource)).size >= wholeList && !/\d/.test(folded);
  if (isList || definesTerm.test(folded) || /diverg|coalesc|sector|calcula(dora|tor)/.test(folded)) return [];
  const guessOf = (found: Span & { resource: Resource }): Named => ({ ...found, denied: false, undecided: false });
  if (cues.length === 0) {
    const isAboutResources = /regist|compartida|shared|\bsms?\b|multiproces|ocupa|occupan/.test(folded);
    const speaksOfBlocks = /bloque|block|\bsms?\b|multiproces/.test(folded);
    return isAboutResources && speaksOfBlocks && hintsAtCapacity.test(folded)
      ? candidates.slice(0, 2).map(guessOf)
      : [];
  }
  const distance = ({ start, end }: Span): number =>
    Math.min(...cues.map((cue) => Math.max(start - cue.end, cue.start - end)));
  return candidates
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, 1)
    .map(guessOf);
}

const countsBlocks = anyOf(
  '\\b(\\d{1,2}|dos|tres|cuatro|cinco|seis|ocho|two|three|four|five|six|eight) (\\w+ ){0,2}(bloques|blocks)',
  '(mas|otro|more|another|[a-z]{2,5}th|quinto|septimo|noveno) (bloque|block)',
);
const namesLeast = anyOf('\\b(menor|mas (baj|chic|peque)\\w+|minimo|smallest|lowest|least|fewest)\\b');

/** Every resource that is named where the writer works out how many blocks fit. The model picks the true ones. */
function possibleLimiters(sentence: Sentence): (Span & { resource: Resource })[] {
  const { folded, context } = sentence;
  if (definesTerm.test(folded) || /diverg|coalesc|sector/.test(folded)) return [];
  const isOnTopic = topicInHand(sentence) === 'resources' || countsBlocks.test(context.about.slice(-100));
  const weighsBlocks = countsBlocks.test(folded) && (isOnTopic || /\bsms?\b|multiproces/.test(folded));
  if (!weighsBlocks && !(isOnTopic && namesLeast.test(folded))) return [];
  return resourcesNotDismissed(folded).filter(({ resource }) => resource !== 'grid');
}

/** What a sentence says does, or does not, limit occupancy. */
export function limiterClaims(sentence: Sentence): Claim[] {
  const { folded, text, context } = sentence;
  const stated = firstComers([
    ...spansOf(smallGrid, folded).map(
      (span): Named => ({ ...span, resource: 'grid', denied: false, undecided: false }),
    ),
    ...spansOf(leadsToResource, folded).flatMap((cue) => namedAfter(sentence, cue)),
    ...spansOf(followsResource, folded).flatMap((cue) => namedBefore(sentence, cue)),
  ]);
  const guesses = stated.every(({ denied }) => denied) ? [...bothRuledOut(sentence), ...guessedLimiter(sentence)] : [];
  const named = firstComers([...stated.filter(({ undecided }) => !undecided), ...guesses]);
  const claims = named.map((each) =>
    draftClaim(each.denied ? 'not-limiter' : 'limiter', context, {
      ...subjectOf(sentence, each, named),
      quote: excerpt(text, each.start),
      resource: each.resource,
      unsure: guesses.includes(each),
    }),
  );
  const isSettled = stated.some(({ denied }) => !denied);
  const others = isSettled
    ? []
    : possibleLimiters(sentence).filter((each) => !named.some((own) => overlaps(own, each)));
  const tried = others.map((each) =>
    draftClaim('limiter', context, {
      kernels: subjectOf(sentence, each, others).kernels,
      aside: false,
      quote: excerpt(text, each.start),
      resource: each.resource,
      unsure: true,
      guessed: true,
    }),
  );
  return [...claims, ...tried];
}
