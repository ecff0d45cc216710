import type { Claim, ClaimKind, Topic } from '../evidence/report.ts';
import { answersIn } from './answers.ts';
import { calculationsIn } from './calculations.ts';
import { draftClaim } from './draft.ts';
import { cardsIn } from './gpus.ts';
import { guessedFigures } from './guessed-figures.ts';
import { kernelsOf } from './kernel-names.ts';
import { type Label, labelsIn, occupancyWord } from './metrics.ts';
import { namingNumbersIn } from './naming-numbers.ts';
import { type Quantity, quantitiesIn } from './numbers.ts';
import { occupancyPairsIn } from './occupancy-pairs.ts';
import { clauseAround, isImagined, partnersOf, type Sentence, subjectOf } from './sentence.ts';
import { topicWords } from './statements.ts';
import { anyOf, blanked, excerpt, overlaps, type Span, spansOf } from './text.ts';
import { as, byWording, ceiling, type Figure, ofTheSm } from './worded-figures.ts';

const aboutOccupancy = anyOf(occupancyWord);
const bound =
  /(\b(mas del?|menos del?|encima del?|debajo del?|supera\w*( el| los)?|superior(es)? al?|inferior(es)? al?|al menos( el)?|entre( el)?|over|above|below|under|than|least|exceeds?|between|cerca(n[ao]s?)? (del?|al?)|proxim[ao]s? al?|close to|near|hasta un|multiplos? de|multiples? of|por un|by)( the| el)?|[<>≥≤±]|\d ?%? ?[-–]) ?$/;
const range =
  /^ ?[-–] ?\d|^ [/×*]$|^ (mas|menos|more|less|faster|slower|higher|lower|mayor|menor|por debajo|below|puntos|points)\b/;
const otherSubject = anyOf(
  'diferencia|difference|\\bgap\\b|brecha|tiempo|\\btime\\b|rendimiento|performance|throughput|utiliza[ct]ion|\\buso\\b|\\bhit\\b|acierto|mejor[ao]|improve|pierde|perdida|\\bloss|desperdici|wast|\\bpico|peak|inactiv|idle|stall',
);
const copula =
  /^([ :=≈~()[\]%,]|\b(es|son|fue|era|vale|marca|da|sale|valor|gives|reads|shows|value|de|del|en|la|el|un|una|solo|is|are|was|of|at|for|in|the|set|to|only|just|about|unos|kernel|used|usados|register\/thread|block|warp|sector|byte\/block)\b)*$/;
const leadsOn = /^ ?(de |of |en |como |is |es )?(la |el |los |static |global )?\(?$/;
const contrast =
  /\b(frente al?|vs\.?|versus|compared (to|with)|against|instead of|en (lugar|vez) del?|rather than|desde|from|de los|of the|out of)( (el|los|las|un|the|an?|ideal|of|de))* $/;
const observed =
  /\b(real|realidad|actual|actually|obtuv\w+|obten\w+|got|medid[ao]|practica|practice|measur\w+|mide|medimos|midio|observ\w+|alcanz\w+|logr\w+|achiev\w+|reach\w*)\b/;
const ideal = /\b(ideal\w*|optim\w+|minim\w+|perfect\w*)\b/;

/** A label right after the number, as in "32 registers" and "80 % achieved", or else the last one before it. */
function byLabel(quantity: Quantity, sentence: Sentence, labels: Label[], earlier: Span[]): Figure | null {
  const { folded, mentions } = sentence;
  const next = labels.find(({ start }) => start >= quantity.end);
  const opensPair = next && /^ ?(:|= ?\d|\(?%\)? ?\d)/.test(folded.slice(next.end));
  if (next && !opensPair && leadsOn.test(folded.slice(quantity.end, next.start))) {
    const isShareOfIt = next.vague && / (la|el) $/.test(folded.slice(quantity.end, next.start));
    const figure =
      isShareOfIt || (next.metric.measure === 'percent' && quantity.unit === null && !quantity.hasDecimals)
        ? null
        : as(next.metric, quantity);
    if (figure || isShareOfIt) return figure;
  }

  const fits = ({ end, metric }: Label) =>
    end <= quantity.start && (quantity.unit !== 'percent' || metric.measure === 'percent' || metric.measure === 'rate');
  const label = labels.findLast(fits);
  if (
    !label ||
    (/^ (del?|of)\b(?! media| promedio| 32\b)/.test(folded.slice(quantity.end)) &&
      !mentions.some(({ start }) => start > quantity.end && start - quantity.end < 16))
  )
    return null;
  const between = blanked(folded, [...mentions, ...earlier]).slice(label.end, quantity.start);
  const isNext = copula.test(between.replace(/\b(y|and|frente al?|vs)\b/g, ''));
  const isFraction =
    label.metric.measure === 'percent' && quantity.hasDecimals && quantity.values.some((value) => value <= 1);
  if (quantity.unit === 'percent' || isFraction) {
    const figure =
      between.length < (isFraction ? 70 : 140) && !otherSubject.test(between) ? as(label.metric, quantity) : null;
    const isSecond = earlier.some((span) => span.start > label.end && 'kind' in span);
    return (
      figure && {
        ...figure,
        loose: !isNext && (isSecond || between.length > 60 || /[,;]|\b(pero|but|que|which|that)\b/.test(between)),
      }
    );
  }
  const countsSomethingElse =
    quantity.unit === null &&
    /^ (?!y |and |en |in |for |para |on |por |per |de media|frente|vs|con |with |de 32|of 32|out of)[a-z]/.test(
      folded.slice(quantity.end),
    );
  if (!isNext || countsSomethingElse) return null;
  return as(label.metric, between.includes('%') ? { ...quantity, unit: 'percent' } : quantity);
}

/** A theoretical occupancy is a whole number of an SM's 48 or 64 warps, to within the rounding of one decimal. */
const isWholeWarps = (percent: number): boolean =>
  [100 / 48, 100 / 64].some((step) => Math.abs(percent - step * Math.round(percent / step)) < 0.06);

/** In a sentence on occupancy, these say which one is meant. */
function refined(figure: Figure, sentence: Sentence, previous: Figure | undefined): Figure {
  if (!figure.kind?.endsWith('occupancy')) return figure;
  const lead = sentence.folded.slice(previous?.end ?? 0, figure.start);
  const trail = sentence.folded.slice(figure.end);
  const isCeiling =
    (figure.values.includes(100) && /\b(podrian?|pueden?|could|can) (\w+ ){1,3}$/.test(lead)) ||
    /\b(techo|ceiling|possible|posible|maxim[oa]|maximum|out of|sobre)( (of|de|del|an?|un|el|is|es))* $/.test(lead) ||
    /^ (posible|possible|\((la |the )?th?eor\w+\))/.test(trail);
  if (isCeiling && !/^ (achiev|alcanz|lograd)/.test(trail))
    return { ...figure, kind: 'theoretical-occupancy', loose: figure.kind !== 'occupancy' && figure.loose };
  if (/^ \((la |the )?(alcanzad|lograd|achiev|real|medid|measur)/.test(trail))
    return { ...figure, kind: 'achieved-occupancy' };
  if (figure.kind === 'achieved-occupancy') return figure;
  if (/^ ((\w+ ){1,2}\((la |the )?th?eor\w+\)|(in theory|en teoria))/.test(trail))
    return { ...figure, kind: 'theoretical-occupancy' };
  if (/^ (measured|observed|in practice|medid[ao]|real|en la practica)\b/.test(trail))
    return { ...figure, kind: 'achieved-occupancy' };
  const lastOf = (pattern: RegExp) => spansOf(pattern, lead).at(-1)?.start ?? -1;
  const saysAchieved = lastOf(observed) > lastOf(/th?eor/);
  // A label that has served another figure does not make a measured average theoretical.
  const isAverage = figure.values.every((value) => !Number.isInteger(value) && !isWholeWarps(value));
  if (!saysAchieved && figure.loose && isAverage) return { ...figure, kind: 'occupancy' };
  // In "full theoretical occupancy and achieves 80 %", the label stays behind in its own clause.
  const leavesLabel =
    /th?eor.*(\b(and|y|but|pero)\b|,)/.test(lead) && !/alcanzad|lograd|achieved|\breal\b|medida/.test(lead);
  if (saysAchieved && leavesLabel && !/^ (\w+ ){0,2}th?eor/.test(trail))
    return { ...figure, kind: 'achieved-occupancy' };
  if (!saysAchieved || /^ (\w+ ){0,2}th?eor\w+(?! ?\w* ?\d)\b/.test(trail)) return figure;
  return {
    ...figure,
    kind:
      figure.kind === 'occupancy' || figure.loose || previous?.kind === figure.kind
        ? 'achieved-occupancy'
        : figure.kind,
  };
}

/** In a passage on occupancy and on nothing else, a percentage that no label reaches is probably an occupancy too. */
function unlabelledOccupancy(quantity: Quantity, { folded, context }: Sentence, labels: Label[]): Figure | null {
  const shares = labels.filter(({ metric }) => metric.measure === 'percent');
  const about = `${context.about} ${folded}`;
  const isOnlyTopic =
    aboutOccupancy.test(about) && !topicWords.coalescing.test(about) && !topicWords.divergence.test(about);
  const isOnlySubject =
    shares.length > 0 ? shares.every(({ metric }) => metric.kind?.endsWith('occupancy')) : isOnlyTopic;
  const isShareOfSomething = /^ (del?|of)\b/.test(folded.slice(quantity.end));
  if (quantity.unit !== 'percent' || !isOnlySubject || isShareOfSomething || otherSubject.test(folded)) return null;
  return { ...quantity, kind: 'occupancy', loose: true };
}

/** In a passage on coalescing and on nothing else, a kernel's percentage that no label reaches is probably its efficiency. */
function unlabelledEfficiency(quantity: Quantity, { folded, context, mentions }: Sentence): Figure | null {
  const about = `${context.about} ${folded}`;
  const isOnlyTopic = /coalesc|sector/.test(about) && !aboutOccupancy.test(about) && !topicWords.divergence.test(about);
  const isShareOfSomething = /^ (del?|of)\b/.test(folded.slice(quantity.end));
  if (quantity.unit !== 'percent' || !isOnlyTopic || mentions.length === 0) return null;
  return isShareOfSomething || otherSubject.test(folded) ? null : { ...quantity, kind: 'load-efficiency', loose: true };
}

function figuresIn(sentence: Sentence, operands: Span[]): Figure[] {
  const { folded, context, mentions } = sentence;
  const about = `${folded} ${context.about}`;
  const found = labelsIn(folded);
  const hasLabel = (kind: ClaimKind): boolean => found.some(({ metric }) => metric.kind === kind);
  // Percentages that are "theoretical" and "achieved" side by side are occupancies, if nothing else is named.
  const contrastsOccupancies =
    hasLabel('theoretical-occupancy') &&
    hasLabel('achieved-occupancy') &&
    !otherSubject.test(folded) &&
    !topicWords.coalescing.test(about);
  const labels = found.filter(
    ({ vague, metric, start }) =>
      // "La teórica" and "la alcanzada" stand for occupancy by themselves.
      !vague ||
      (metric.kind !== 'load-efficiency' && contrastsOccupancies) ||
      (metric.kind !== 'load-efficiency' && /\bla $/.test(folded.slice(0, start))) ||
      (metric.kind === 'load-efficiency' ? topicWords.coalescing : aboutOccupancy).test(about),
  );
  const quantities = quantitiesIn(folded).filter(
    (quantity) => ![...operands, ...mentions, ...namingNumbersIn(sentence)].some((span) => overlaps(span, quantity)),
  );

  const percentages = quantities.filter(({ unit }) => unit === 'percent');
  const shares = percentages.length > 0 ? percentages : quantities.filter(({ unit }) => unit === null);
  const inTurn = labels.filter(({ metric }) => metric.measure === 'percent' && metric.kind !== 'occupancy');
  const areInTurn =
    inTurn.length > 1 &&
    inTurn.length === shares.length &&
    /^ ?(y|and|\/|,|vs\.?)( la| the)? ?$/.test(folded.slice(inTurn[0]?.end, inTurn[1]?.start));

  const answers = new Map([...answersIn(sentence, quantities), ...occupancyPairsIn(sentence, quantities)]);
  const figures: Figure[] = [];
  for (const quantity of quantities) {
    const metric = answers.get(quantity) ?? (areInTurn ? inTurn[shares.indexOf(quantity)]?.metric : undefined);
    const worded = metric ? as(metric, quantity) : byWording(quantity, sentence);
    const isBound =
      bound.test(folded.slice(0, quantity.start)) ||
      range.test(folded.slice(quantity.end)) ||
      /\b(entre|between)( el)? [\d.,]+ ?%? (y|and)( el)? $/.test(folded.slice(0, quantity.start));
    if (isBound && worded?.kind !== 'divergence-cost') continue;
    const figure = worded === undefined ? byLabel(quantity, sentence, labels, [...figures, ...operands]) : worded;
    const guess = unlabelledOccupancy(quantity, sentence, labels) ?? unlabelledEfficiency(quantity, sentence);
    const read = figure ?? (worded === undefined ? guess : null);
    if (read) figures.push(refined(read, sentence, figures.at(-1)));
  }
  return figures;
}

/** A ceiling of the device, or a count for a whole block or SM, is no figure of the kernel's. */
function isOfTheDevice({ kind, start, end, values }: Figure, sentence: Sentence): boolean {
  const { folded, mentions } = sentence;
  const before = sentence.folded.slice(Math.max(clauseAround(sentence, start).start, start - 45), start);
  if (kind === 'most-threads-per-sm') return !ceiling.test(sentence.folded) && !/\b(tiene|has)\b/.test(before);
  if (kind !== 'registers' && kind !== 'shared-memory') return false;
  const isCardsOwn =
    /\b(tiene|has|con|with) $/.test(before) &&
    !mentions.some((each) => each.start < start) &&
    (cardsIn(before).length > 0 || /\b(gpu|tarjeta|card)\b/.test(before));
  const isSumOverBlocks = /^[^,;]{0,30}(entre|among|across|for all) (\w+ ){1,2}(bloques|blocks|resident)/.test(
    folded.slice(end),
  );
  const isSumOverSm =
    /^[^,;\d]{0,30}\b(en|on|in|por|per) (cada |each |every |el |the |an? )?(sm|multiproces\w+)\b/.test(
      folded.slice(end),
    );
  return (
    (kind === 'shared-memory' && isSumOverSm && !/^[^,;]{0,30}(bloque|block)/.test(folded.slice(end))) ||
    ceiling.test(before.replace(/(el|the) limite?.*|thread holds/, '')) ||
    ofTheSm.test(before) ||
    isCardsOwn ||
    isSumOverBlocks ||
    (kind === 'registers' && values.every((value) => value >= 1024))
  );
}

const ownRun = anyOf(
  '\\b(salio|salen?|dio|dieron|marca|marco|arroj[ao]|came out|got|showed|says)\\b',
  'kernel\\b|\\b(usan?|uses|utilizan?|emplean?|gastan?|necesita|requiere|needs|requires|reporta|reports)\\b|\\bncu\\b|nsight|nvprof|perfil|profil|medi[mdc]|\\bmide|measur|obtuv|obten|obtain|\\b(we|our|my|i|mi|mis|nuestr\\w+)\\b',
);
const asserted = anyOf(
  '\\b(usa|usan|use[sd]?|using|usamos|utiliz\\w+|lanz\\w+|launch\\w*|ejecut\\w+|runs?|ran|configur\\w+|emplea\\w*|tiene|has)\\b|[:=]',
);

/** We measure a kernel's loads and stores all together, so a figure for one array or one step may differ from ours. */
const partOfKernel = anyOf(
  'mascara|\\bmask\\b|\\b(tile|mosaico|matriz|matrix|de) [ab]\\b|\\bb tile',
  '\\b(primer|ultimo|first|last)s? (\\w+ )?(paso|nivel|step|level)',
);

const bothOperands = /\ba (y|and) (de |of )?b\b/;

function topicOfArithmetic(sentence: Sentence, at: Span): Topic | undefined {
  const countsTraffic =
    /sector|\d ?(b|bytes?|[mg]b(\/s)?)\b/.test(sentence.folded) &&
    !/shared|compartida|smem|regist/.test(sentence.folded);
  if (countsTraffic) return 'coalescing';
  const order: Topic[] = ['divergence', 'coalescing', 'resources', 'occupancy'];
  const near = sentence.folded.slice(at.start, at.end + 30);
  return [near, sentence.folded, sentence.context.about]
    .map((text) => order.find((topic) => topicWords[topic].test(text)))
    .find(Boolean);
}

/** In "an SM can run 2048 threads", "can" states a limit and supposes nothing. */
function withoutAbility(sentence: Sentence): Sentence {
  return { ...sentence, folded: blanked(sentence.folded, spansOf(/\b(can|pueden?)\b/, sentence.folded)) };
}

/** The figures that a sentence gives, and the arithmetic that it writes out. */
export function figureClaims(sentence: Sentence, doubtful: string[]): Claim[] {
  const { text, folded, context } = sentence;
  const calculations = calculationsIn(folded);
  const everyFigure = figuresIn(sentence, calculations);
  const figures = everyFigure.filter((figure) => !isOfTheDevice(figure, sentence));
  const sizes = figures.filter(({ kind }) => kind === 'block-size');
  const others = figures.filter(({ kind }) => kind !== 'block-size' && kind !== 'grid-size');
  const quoted = (span: Span) => {
    const written = text.slice(span.start, span.end);
    const numbers = written.match(/[\d.,]*\d/g) ?? [];
    return {
      quote: excerpt(text, span.start),
      written,
      unsure: doubtful.some((word) => numbers.some((digits) => word.includes(digits))),
    };
  };

  const claims = figures.flatMap((figure, i) => {
    const { kind, values, resource = null } = figure;
    if (kind === null || kind === 'grid-size') return [];
    const asStated = kind.startsWith('most-') ? withoutAbility(sentence) : sentence;
    const subject = subjectOf(asStated, figure, kind === 'block-size' ? figures : others);
    const [before, after] = [folded.slice(figures[i - 1]?.end ?? 0, figure.start), folded.slice(figure.end)];
    const rival = figures.find(
      (other) =>
        other !== figure &&
        other.kind === kind &&
        subjectOf(sentence, other, others).kernels.join() === subject.kernels.join(),
    );
    const isYardstick =
      ideal.test(`${before.slice(-30)} ${after.split(/[,;]|frente|vs|against|compared/)[0]?.slice(0, 30)}`) ||
      (rival !== undefined && (contrast.test(before) || sizes.length < 2) && !/respectiv/.test(folded));
    const isTheory =
      !/-occupancy|^most-/.test(kind) &&
      sentence.mentions.length === 0 &&
      context.kernels.length === 0 &&
      !context.asked.endsWith('?') &&
      !ownRun.test(`${folded} ${context.asked}`) &&
      /[a-z]{3}/.test(folded) &&
      !/^[^.]{0,40}[:=]|_/.test(folded);
    const isOfAPart =
      /efficiency|sectors|lanes-per/.test(kind) && partOfKernel.test(before) && !bothOperands.test(before);
    const isTrial = kind === 'block-size' && (sizes.length > 1 ? rival !== undefined : !asserted.test(folded));
    // A limit of the card is not stated for a block size that only comes up after it.
    const ownSizes = kind.startsWith('most-') ? sizes.filter(({ start }) => start < figure.start) : sizes;
    const partners = kind === 'block-size' ? [] : partnersOf(figure, others, ownSizes, folded);
    return draftClaim(kind, context, {
      ...quoted(figure),
      unsure: quoted(figure).unsure || figure.loose === true,
      values,
      resource,
      kernels: subject.kernels,
      neighbours: kernelsOf(sentence.mentions).filter((kernel) => !subject.kernels.includes(kernel)),
      imagined: isImagined(sentence, figure.start),
      aside:
        subject.aside ||
        isImagined(sentence, figure.start) ||
        isYardstick ||
        isTheory ||
        isTrial ||
        isOfAPart ||
        partners.length > 1,
      threads: partners[0]?.values[0] ?? (sentence.mentions.length > 0 ? null : context.threads),
    });
  });

  const arithmetic = calculations.flatMap((calculation) => {
    const { stated, results } = calculation;
    const topic = topicOfArithmetic(sentence, calculation);
    const own = quoted({ start: calculation.start, end: stated.end });
    const { kernels } = subjectOf(sentence, calculation, calculations);
    return topic
      ? draftClaim('calculation', context, {
          ...own,
          unsure: own.unsure || calculation.unsure,
          topic,
          values: stated.plain,
          results,
          kernels,
          aside: false,
        })
      : [];
  });
  const guesses = guessedFigures(sentence, [...everyFigure, ...calculations, ...namingNumbersIn(sentence)]);
  return [...claims, ...arithmetic, ...guesses];
}
