import { type Context, otherVersion } from './draft.ts';
import { type FindKernels, kernelsOf, type Mention } from './kernel-names.ts';
import { anyOf, fold, type Span, spansOf } from './text.ts';

export interface Sentence {
  text: string;
  folded: string;
  mentions: Mention[];
  context: Context;
}

const longestSentence = 700;

/** A full stop after one of these ends no sentence. */
const abbreviation = String.raw`^\d|\b(?:[Ff]ig|[Aa]vg|aprox|approx|vs|ej|e\.g|i\.e|[Oo]cup|[Mm]em|[Mm]ax)`;
/** Some students write no capitals, so a small letter opens one too, unless the word before could be an abbreviation. */
const opensSentence = String.raw`[^\p{Ll}]|\p{Ll}+[\p{Lu}_]|\p{Ll}{5}|(?<=(?:[\p{L}\d]{5}|[\d)%]). +)\p{Ll}`;
const sentenceBreak = new RegExp(`(?<=[.!?])(?<!(?:${abbreviation})\\.) +(?=${opensSentence})`, 'u');

export function splitSentences(paragraph: string): string[] {
  return paragraph
    .split(sentenceBreak)
    .flatMap((sentence) => sentence.match(new RegExp(`.{1,${longestSentence}}(?= |$)`, 'g')) ?? []);
}

export function toSentence(text: string, context: Context, findKernels: FindKernels): Sentence {
  const folded = fold(text);
  return { text, folded, mentions: findKernels(folded), context };
}

const contrasts = /\b(?:pero|mientras(?: que)?|aunque|sin embargo|en cambio|but|while|whereas|although|however)\b/;
/** In "it gets 50 %, and I assume that…", the writer turns from the kernel to a remark of their own. */
const turnsToWriter = /, (?:and|y) (?=(?:i|we|yo|me|nos)\b)/;
const clauseBreak = new RegExp(`;|${contrasts.source}|${turnsToWriter.source}`);

export function clauseAround({ folded }: Sentence, at: number): Span {
  const breaks = spansOf(clauseBreak, folded);
  return {
    start: breaks.findLast(({ end }) => end <= at)?.end ?? 0,
    end: breaks.find(({ start }) => start > at)?.start ?? folded.length,
  };
}

/** A Spanish verb that says what would be, and none of the nouns and adjectives that end the same way. */
export const conditionalMood =
  /\b(?!memoria|teoria|mayoria|varia|categoria|necesaria|contraria|arbitraria|binaria|secundaria|primaria|libreria|ingenieria|simetria|geometria)\w+[aeidb]rian?\b/;

const supposition = anyOf(
  '\\b(si|if|would|could|might|suppose|supongamos|hipotetic\\w+|hypothetical\\w*|expect\\w*|esperamos|probabl\\w+|likely|presumabl\\w+|estim\\w+|supon\\w+|assum\\w+|suelen?|usually|normalmente)\\b(?! ?\\()',
  conditionalMood.source,
  '\\b(serian?|puede[n]?|can|may|should|will)\\b',
  'en general|in general|por ejemplo|for (example|instance)|(?<!% )(en teoria|in theory)|tipicamente|typically|(peor|mejor) (de los )?casos?|(worst|best) case',
  '\\b(un|an?)\\s(\\w+ ){0,2}(kernel (con|que|with|that|using|(de|of) \\d)|acceso|access|patron|pattern|lectura|read)\\b',
  '\\b(forzando|forcing|duplicando|doubling|subiendo|raising|aumentando|increasing|going (from|to)|al (pasar|subir|aumentar|forzar|duplicar))\\b',
  'propon|propos|recomend|recommend|recomien|sugie|suggest|objetivo|target',
);
/** "With 64 registers it drops to 50 %" is a condition too. */
const condition = /^(si|if|cuando|when)\b|^(con|with|at) \d.*\b(baja|cae|sube|pierde|drops|falls|rises|loses)\b/;
/** A proposal that follows from a finding does not make the finding a supposition. */
const proposalFollows =
  /,? (y|and|so|asi que|por lo que|por eso)( we| i| se)? (propon|propos|recom+[ie]+nd|sugi?er|suggest|convendria|conviene|habria que)/;

/** "As expected" and "I don't know if that is good" suppose nothing about the figure. */
const supposesNothing = /as (we |i )?expected|como esperabamos|(no (se|sabemos)|not sure|know|wonder) (si|if)\b.*/;

const guesswork = anyOf(
  '\\b(suppose|supongamos|imagin\\w+|might|guess|expect\\w*|esperamos|esperaria\\w*|probabl\\w+|likely|typical\\w*|tipic\\w+|suelen?|usually)\\b',
  '\\b(deberian?|should)\\b|algo como|something like|\\bveras\\b|you (will|would|ll) see',
);
const citation = anyOf(
  '\\b(slides|diapositivas|transparencias|guide|guia|libro|textbook|literatura|literature|bibliografia|blog|harris|documentacion|documentation)\\b',
  '\\b(lectures?|(course|class) notes|in class|en clases?|apuntes|(that|este|ese) (example|ejemplo)|paper|articulo|tutorial|benchmarks publi\\w+|published)\\b',
);

const citedAfter = anyOf(`(segun|according to) (\\w+ ){0,2}(${citation.source})`);

/** In "it should be 100 and it gives 76.4", the guess ends here. */
const turnsToResult = /\b(y|and) (\w+ )?(da|dio|sale|salio|medi|medimos|obtuv\w+|got|gets|gives|gave|came|measured)\b/;

/** Where the words begin that bear on the figure at this position. */
function startOfLead(sentence: Sentence, at: number): number {
  const { start } = clauseAround(sentence, at);
  const clause = sentence.folded.slice(start, at);
  // "I tried a naive version and got 32" is still about that version.
  if (!guesswork.test(clause)) return start;
  return start + (spansOf(turnsToResult, clause).at(-1)?.start ?? 0);
}

/** The figure at this position is nobody's measurement, or somebody else's. */
export function isImagined(sentence: Sentence, at: number): boolean {
  const lead = sentence.folded.slice(startOfLead(sentence, at), at);
  // "As expected, it gets 73.6 %" is a measurement.
  return (
    guesswork.test(lead.replace(/(as|than) (we |i )?expected|como esperabamos/, '')) ||
    citation.test(lead) ||
    citedAfter.test(sentence.folded)
  );
}

/** The passage at this position speaks of what might be, or of other code than what was handed in. */
export function isAside(sentence: Sentence, at: number): boolean {
  const { end } = clauseAround(sentence, at);
  const start = startOfLead(sentence, at);
  const proposal = sentence.folded.slice(at, end).search(proposalFollows);
  const clause = sentence.folded.slice(start, proposal < 0 ? end : at + proposal).replace(supposesNothing, '');
  return supposition.test(clause) || otherVersion.test(clause) || condition.test(sentence.folded);
}

const attaches =
  /^[^,;:.\d]{0,45}?\b(en|de|del|para|con|for|in|of|on|with|at)( (el|la|los|the|kernel|de|caso|tiled|bloques|blocks|of|un|an?)){0,4} $|^ ?\($/;
/** After one of these, a kernel has a clause of its own. */
const opensOtherClause = /\b(y|and|que|than|cuando|when|where|while|whereas|pero|but|unlike)\b/;
const listed = /^( ?[,/] ?| (y|e|and|o|or) |, and |(la|el|the|en|in|for|kernel|de) | ?\(|\) ?){1,5}$/;

/**
 * Pairs each figure with the kernels or block sizes that it is stated for: those that follow it, as in "80 % in the
 * reduction", or else the last that came before and belong to no other figure.
 */
export function partnersOf<T extends Span>(figure: Span, figures: Span[], candidates: T[], text: string): T[] {
  const groups: T[][] = [];
  for (const candidate of candidates) {
    const last = groups.at(-1)?.at(-1);
    if (last && listed.test(text.slice(last.end, candidate.start))) groups.at(-1)?.push(candidate);
    else groups.push([candidate]);
  }
  const startOf = (group: T[]) => group[0]?.start ?? 0;
  const ownerOf = (group: T[]) => {
    const before = figures.findLast(({ end }) => end <= startOf(group));
    const between = before ? text.slice(before.end, startOf(group)) : '';
    return attaches.test(between) && !opensOtherClause.test(between) ? before : undefined;
  };
  const free = groups.filter((group) => ownerOf(group) === undefined);
  return (
    groups.find((group) => ownerOf(group) === figure) ??
    free.findLast((group) => startOf(group) < figure.start) ??
    groups.find((group) => startOf(group) > figure.start) ??
    groups.at(-1) ??
    []
  );
}

const comparedWith =
  /\b(a diferencia de|unlike|que|than|like|como|as|respecto a|frente a)( (en|in|for|la|el|the|kernel|de)){0,3} $/;
const theOthers = anyOf(
  '\\b(demas|resto|restantes|otros|the rest|others|other (\\w+ )?kernels|remaining|salvo|excepto|except)\\b',
);

/** Which kernels a figure or a remark is about, and whether it counts as a statement about them as they are. */
export function subjectOf(sentence: Sentence, figure: Span, figures: Span[]): { kernels: string[]; aside: boolean } {
  const { folded, mentions, context } = sentence;
  const aside = isAside(sentence, figure.start);
  if (theOthers.test(folded)) return { kernels: [], aside };
  const partners = /respectiv/.test(folded) ? mentions : partnersOf(figure, figures, mentions, folded);
  const [first] = partners;
  if (!first) return { kernels: context.kernels, aside: aside || context.aside };
  if (comparedWith.test(folded.slice(0, first.start))) {
    return {
      kernels: [...new Set([...context.kernels, ...kernelsOf(mentions)])],
      aside: aside || context.kernels.length === 0,
    };
  }
  return { kernels: kernelsOf(partners), aside: aside || kernelsOf(partners).length === 0 };
}
