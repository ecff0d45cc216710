import type { Claim, ClaimKind, Topic } from '../../evidence/report.ts';
import { type Figure, referenceNumbersIn } from '../figures/figure.ts';
import { figuresIn, isOfTheDevice } from '../figures/find-figures.ts';
import type { Sentence } from '../sentences/sentence.ts';
import { statedFor, subjectOf } from '../sentences/subject.ts';
import { isImagined } from '../sentences/suppositions.ts';
import { type Calculation, calculationsIn } from '../terms/calculations.ts';
import { kernelsOf } from '../terms/kernels.ts';
import { excerpt } from '../text/folding.ts';
import { blanked, type Span, spansOf } from '../text/spans.ts';
import { grammar } from '../vocabulary/grammar.ts';
import { deviceWords, ownershipWords } from '../vocabulary/ownership.ts';
import { arithmeticWords, topicWords } from '../vocabulary/topics.ts';
import { guessedClaims } from './guessed-claims.ts';
import { newClaim } from './new-claim.ts';

/** A sentence's figures, sorted by the part that they play. */
interface Figures {
  all: Figure[];
  blockSizes: Figure[];
  /** The figures that are not sizes of the launch. */
  results: Figure[];
}

function quotationOf(
  { text }: Sentence,
  span: Span,
  unsureNumbers: string[],
): Pick<Claim, 'quote' | 'written' | 'unsure'> {
  const written = text.slice(span.start, span.end);
  const numbers = written.match(/[\d.,]*\d/g) ?? [];
  const unsure = unsureNumbers.some((word) => numbers.some((digits) => word.includes(digits)));
  return { quote: excerpt(text, span.start), written, unsure };
}

const isThreadLimit = (kind: ClaimKind): boolean => kind.startsWith('most-');

/** The sentence names no kernel and tells of no run, so it may be from a lecture. */
function mayBeTheory({ folded, mentions, context }: Sentence): boolean {
  const hasKernel = mentions.length > 0 || context.kernels.length > 0;
  if (hasKernel || context.asked.endsWith('?') || ownershipWords.ownRun.test(`${folded} ${context.asked}`))
    return false;
  const isNoteOrOutput = /^[^.]{0,40}[:=]|_/.test(folded);
  return /[a-z]{3}/.test(folded) && !isNoteOrOutput;
}

const trafficKinds: ClaimKind[] = [
  'load-efficiency',
  'store-efficiency',
  'branch-efficiency',
  'warp-efficiency',
  'sectors-per-request',
  'lanes-per-store',
];

/** The figure is an ideal, a point of comparison, theory, a size that is only tried, or of one part of the kernel. */
function isIncidental(
  kind: ClaimKind,
  figure: Figure,
  kernels: string[],
  figures: Figures,
  sentence: Sentence,
): boolean {
  const { folded } = sentence;
  const words = ownershipWords;
  const previous = figures.all[figures.all.indexOf(figure) - 1];
  const before = folded.slice(previous?.end ?? 0, figure.start);
  const [after = ''] = folded.slice(figure.end).split(words.endOfIdeal);
  if (words.ideal.test(`${before.slice(-30)} ${after.slice(0, 30)}`)) return true;

  const hasRival = figures.all
    .filter((other) => other !== figure && other.kind === kind)
    .some((other) => subjectOf(sentence, other, figures.results).kernels.join() === kernels.join());
  const hasSeveralSizes = figures.blockSizes.length > 1;
  const isCompared = hasRival && (words.comparisonBefore.test(before) || !hasSeveralSizes);
  if (isCompared && !grammar.respectively.test(folded)) return true;

  if (!kind.endsWith('-occupancy') && !isThreadLimit(kind) && mayBeTheory(sentence)) return true;
  if (kind === 'block-size') return hasSeveralSizes ? hasRival : !words.inUse.test(folded);
  return trafficKinds.includes(kind) && words.partOfKernel.test(before) && !words.bothOperands.test(before);
}

function blockSizesFor(kind: ClaimKind, figure: Figure, { blockSizes, results }: Figures, folded: string): Figure[] {
  if (kind === 'block-size') return [];
  // A limit of the card is not stated for a block size that only comes up after it.
  const candidates = isThreadLimit(kind) ? blockSizes.filter(({ start }) => start < figure.start) : blockSizes;
  return statedFor(figure, results, candidates, folded);
}

/** The sentence without "can", which beside a limit of the card supposes nothing. */
function withoutAbility(sentence: Sentence): Sentence {
  return { ...sentence, folded: blanked(sentence.folded, spansOf(deviceWords.ability, sentence.folded)) };
}

function claimOfFigure(figure: Figure, figures: Figures, sentence: Sentence, unsureNumbers: string[]): Claim | null {
  const { kind, values, resource = null } = figure;
  if (kind === null || kind === 'grid-size') return null;
  const { folded, mentions, context } = sentence;
  const asStated = isThreadLimit(kind) ? withoutAbility(sentence) : sentence;
  const { kernels, aside } = subjectOf(asStated, figure, kind === 'block-size' ? figures.all : figures.results);
  const blockSizes = blockSizesFor(kind, figure, figures, folded);
  const quotation = quotationOf(sentence, figure, unsureNumbers);
  const imagined = isImagined(sentence, figure.start);
  return newClaim(kind, context, {
    ...quotation,
    unsure: quotation.unsure || figure.loose === true,
    values,
    resource,
    kernels,
    neighbours: kernelsOf(mentions).filter((kernel) => !kernels.includes(kernel)),
    imagined,
    aside: aside || imagined || blockSizes.length > 1 || isIncidental(kind, figure, kernels, figures, sentence),
    threads: blockSizes[0]?.values[0] ?? (mentions.length > 0 ? null : context.threads),
  });
}

function topicOfCalculation({ folded, context }: Sentence, at: Span): Topic | undefined {
  if (arithmeticWords.traffic.test(folded) && !arithmeticWords.resources.test(folded)) return 'coalescing';
  const mostSpecificFirst: Topic[] = ['divergence', 'coalescing', 'resources', 'occupancy'];
  const topicOf = (text: string) => mostSpecificFirst.find((topic) => topicWords[topic].test(text));
  return topicOf(folded.slice(at.start, at.end + 30)) ?? topicOf(folded) ?? topicOf(context.about);
}

function claimOfCalculation(
  calculation: Calculation,
  all: Calculation[],
  sentence: Sentence,
  unsureNumbers: string[],
): Claim | null {
  const topic = topicOfCalculation(sentence, calculation);
  if (!topic) return null;
  const { start, stated, result } = calculation;
  const quotation = quotationOf(sentence, { start, end: stated.end }, unsureNumbers);
  return newClaim('calculation', sentence.context, {
    ...quotation,
    unsure: quotation.unsure || calculation.unsure,
    topic,
    values: stated.plain,
    results: [result],
    kernels: subjectOf(sentence, calculation, all).kernels,
    aside: false,
  });
}

/** The figures that a sentence gives and the arithmetic that it writes out. `unsureNumbers` are those that OCR doubted. */
export function figureClaims(sentence: Sentence, unsureNumbers: string[]): Claim[] {
  const calculations = calculationsIn(sentence.folded);
  const found = figuresIn(sentence, calculations);
  const all = found.filter((figure) => !isOfTheDevice(figure, sentence));
  const figures: Figures = {
    all,
    blockSizes: all.filter(({ kind }) => kind === 'block-size'),
    results: all.filter(({ kind }) => kind !== 'block-size' && kind !== 'grid-size'),
  };
  return [
    ...all.flatMap((figure) => claimOfFigure(figure, figures, sentence, unsureNumbers) ?? []),
    ...calculations.flatMap((each) => claimOfCalculation(each, calculations, sentence, unsureNumbers) ?? []),
    ...guessedClaims(sentence, [...found, ...calculations, ...referenceNumbersIn(sentence)]),
  ];
}
