import type { Evidence } from '../evidence/evidence.ts';
import { type Claim, type MakeUp, type Report, type Statement, type Topic, topics } from '../evidence/report.ts';
import { assuranceClaims, fullOccupancyClaims } from './assurances.ts';
import { type Block, blocksOf, type Paragraph, type Table } from './blocks.ts';
import { closingOf } from './closing.ts';
import { withChangesAside } from './code-changes.ts';
import { contextsOf, isCaption, launchIn, subjectNamedIn } from './contexts.ts';
import { type Context, draftClaim, otherVersion } from './draft.ts';
import { figureClaims } from './figure-claims.ts';
import { type FindKernels, kernelFinder } from './kernel-names.ts';
import { limiterClaims } from './limiter-claims.ts';
import { reportLimits } from './limits.ts';
import { headsOmission, withoutOmissions } from './omissions.ts';
import type { Page, Picture } from './page.ts';
import { isPastedRow, isProgressLine, profilerRow } from './profiler-output.ts';
import { type Sentence, splitSentences, toSentence } from './sentence.ts';
import { isSetText, passagesOf } from './set-text.ts';
import { withKeyTermsRespelled } from './spelling.ts';
import { mentionsIn, statementsIn } from './statements.ts';
import { readTable } from './table-claims.ts';
import { excerpt, fold } from './text.ts';
import { gpusUsedIn } from './used-gpus.ts';
import { speaksOfWhatIf, variesResources, withWhatIfsAside } from './what-if.ts';
import { wordedCellClaims } from './worded-cells.ts';

interface Reading {
  block: Block;
  claims: Claim[];
  statements: Statement[];
  compares: boolean;
}

const mostOfOneKind = 12;
const longestShortAnswer = 40;
const longestTickedRow = 60;

/** A sentence that names no kernel goes on about the last one that was named, in a question too. */
function sentencesOf(paragraph: Paragraph, opening: Context, findKernels: FindKernels): Sentence[] {
  let context = opening;
  let followsQuestion = false;
  return splitSentences(paragraph.text).flatMap((text) => {
    const sentence = toSentence(text, context, findKernels);
    const { folded } = sentence;
    const isQuestion = isSetText(text);
    const subject =
      subjectNamedIn(folded, findKernels) ?? (!isQuestion && otherVersion.test(folded) && { aside: true });
    const question = followsQuestion ? `${context.asked} ${folded}` : folded;
    // An answer may come as one short sentence for each kernel.
    const stillAsked = text.length <= longestShortAnswer && /\d/.test(text) ? context.asked : '';
    context = {
      ...context,
      ...subject,
      about: `${context.about} ${folded}`.slice(0, 3000),
      asked: isQuestion ? question : stillAsked,
      whatIf: context.whatIf || (!isQuestion && speaksOfWhatIf(folded)),
    };
    followsQuestion = isQuestion;
    return isQuestion ? [] : sentence;
  });
}

/** The block is a profiler's output: it follows ncu's opening line, or shows it by its own rows. */
function isProfilers(block: Block, context: Context): boolean {
  return context.blocks !== null || (block.type === 'table' && passagesOf(block).some(isPastedRow));
}

/** The topics that a block treats. */
function mentionsOf(block: Block, context: Context): Statement[] {
  const passages = withoutOmissions(passagesOf(block));
  // A table of ticks or of adjectives names the topics, and says nothing of them.
  if (block.type === 'table' && passages.every((row) => !/\d/.test(row) && row.length < longestTickedRow)) return [];
  const mentions = passages.flatMap((text) => mentionsIn(text, fold(text), block.page));
  // ncu prints its block limits whether or not the student looks at them.
  return isProfilers(block, context) ? mentions.filter(({ kind }) => kind !== 'resources') : mentions;
}

/** A paragraph or an item that raises no topic of its own goes on with those of the one before. */
function topicsLeftBy(previous: Block | undefined, context: Context): Topic[] {
  const mentions = previous?.type === 'paragraph' && context.asked === '' ? mentionsOf(previous, context) : [];
  return topics.filter((topic) => mentions.some(({ kind }) => kind === topic));
}

function readTableBlock(table: Table, context: Context, findKernels: FindKernels): Reading {
  const isOwn = !isProfilers(table, context);
  const rows = passagesOf(table);
  const { claims: bare, compares } = readTable(table, context, findKernels);
  const claims = isOwn ? [...bare, ...wordedCellClaims(table, context, findKernels)] : bare;
  const isWhatIf = context.whatIf || speaksOfWhatIf(fold(rows.join(' '))) || variesResources(claims);
  // A row with a number may hold a proposal. One without is as likely to be the rubric's.
  const ownRows = isOwn ? rows.slice(0, reportLimits.tableCells).filter((row) => /\d/.test(row)) : [];
  const own = ownRows.flatMap((row) => statementsIn(toSentence(row, context, findKernels), []));
  return {
    block: table,
    compares,
    statements: [...mentionsOf(table, context), ...own],
    claims: withWhatIfsAside(claims, isWhatIf),
  };
}

/** `previous` is the block before, whose topics a paragraph may carry on. */
function readBlock(block: Block, context: Context, findKernels: FindKernels, previous: Block | undefined): Reading {
  if (block.type === 'table') return readTableBlock(block, context, findKernels);
  const mentions = mentionsOf(block, context);
  const reading: Reading = { block, claims: [], statements: mentions, compares: false };

  const threads = launchIn(block, findKernels)?.threads;
  if (threads) {
    const size = {
      quote: excerpt(block.text),
      written: `${threads}`,
      values: [threads],
      unsure: block.doubtful.length > 0,
    };
    return { ...reading, claims: [draftClaim('block-size', context, size)] };
  }
  if (isProgressLine(block.text)) return reading;
  const sentences = sentencesOf(block, context, findKernels);
  // ncu's own advice is not the student's analysis.
  const isOwn = !isProfilers(block, context);
  const claims = sentences.flatMap((each) =>
    withWhatIfsAside(
      [
        ...figureClaims(each, block.doubtful),
        ...limiterClaims(each),
        ...assuranceClaims(each),
        ...fullOccupancyClaims(each),
      ],
      each.context.whatIf || speaksOfWhatIf(each.folded),
    ),
  );
  const ownTopics = topics.filter(
    (topic) =>
      claims.some((claim) => claim.topic === topic && !claim.guessed) || mentions.some(({ kind }) => kind === topic),
  );
  const raised = ownTopics.length > 0 || block.type === 'heading' ? ownTopics : topicsLeftBy(previous, context);
  const own = isOwn ? sentences.flatMap((each) => statementsIn(each, raised)) : [];
  return { ...reading, claims: withChangesAside(claims, fold(block.text)), statements: [...mentions, ...own] };
}

function makeUpOf(pages: Page[], readings: Reading[]): MakeUp {
  const pictures = pages.flatMap((page) => page.pictures);
  const captures = pictures.filter((picture) =>
    readings.some(
      ({ block, claims }) =>
        block.picture === picture &&
        claims.length > 0 &&
        passagesOf(block).some((text) => profilerRow.test(fold(text)) && !text.endsWith('.')),
    ),
  );
  const figureCaptions = readings.filter(
    ({ block }) => block.type !== 'table' && isCaption(block) && /^fig/i.test(block.text),
  ).length;
  const isScannedProse = (picture: Picture) =>
    !captures.includes(picture) &&
    readings
      .filter(({ block }) => block.picture === picture && block.type === 'paragraph' && /\w\.$/.test(block.text))
      .flatMap(({ block }) => passagesOf(block)).length >= 3;
  const shown = pictures.filter((picture) => picture.legible && !isScannedProse(picture)).length;
  return {
    captures: captures.length,
    graphics: Math.max(shown, figureCaptions - (pictures.length - shown)) - captures.length,
    illegible: pages.flatMap((page) => page.pictures.filter((picture) => !picture.legible).map(() => page.number)),
    comparisons: readings.filter(({ compares }) => compares).length,
    pastedRows: readings
      .filter(({ block, claims }) => block.picture === null && claims.length > 0)
      .flatMap(({ block }) => passagesOf(block))
      .filter(isPastedRow).length,
  };
}

/** What a report says. The evidence only supplies the kernels' names; nothing is checked here. */
export function extract(pages: Page[], evidence: Evidence): Pick<Report, 'gpus' | 'claims' | 'statements' | 'makeUp'> {
  const blocks = blocksOf(pages.map(withKeyTermsRespelled));
  const findKernels = kernelFinder(evidence);
  const contexts = contextsOf(blocks, findKernels);
  const readings = blocks.flatMap((block, i) =>
    contexts[i] && !headsOmission(blocks, i) ? readBlock(block, contexts[i], findKernels, blocks[i - 1]) : [],
  );
  const claims = new Map(readings.flatMap((reading) => reading.claims).map((claim) => [JSON.stringify(claim), claim]));
  const counts = new Map<string, number>();
  return {
    gpus: gpusUsedIn(blocks),
    claims: [...claims.values()].filter(({ values }) => values.every(Number.isFinite)).slice(0, reportLimits.claims),
    statements: [...readings.flatMap((reading) => reading.statements), ...closingOf(blocks, findKernels)].filter(
      ({ kind }) => (counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind) ?? 0) <= mostOfOneKind,
    ),
    makeUp: makeUpOf(pages, readings),
  };
}
