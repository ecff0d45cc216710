import { type Claim, type Statement, type Topic, topics } from '../../evidence/report.ts';
import type { Block, Table } from '../layout/blocks.ts';
import { type BlockInContext, launchIn, sentencesOf } from '../sentences/contexts.ts';
import { passagesOf } from '../sentences/course-text.ts';
import { withoutOmissions } from '../sentences/omissions.ts';
import { type Context, type Sentence, toSentence } from '../sentences/sentence.ts';
import { speaksOfWhatIf } from '../sentences/suppositions.ts';
import type { FindKernels } from '../terms/kernels.ts';
import { isPastedRow } from '../terms/profiler-rows.ts';
import { excerpt, fold } from '../text/folding.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import { variesResources, withChangesAside, withWhatIfsAside } from './asides.ts';
import { figureClaims } from './figure-claims.ts';
import { limiterClaims } from './limiter-claims.ts';
import { newClaim } from './new-claim.ts';
import { statementsIn, topicMentionsIn } from './statements.ts';
import { mostTableCells, readTable } from './table-claims.ts';
import { verbalClaims } from './verbal-claims.ts';
import { wordedCellClaims } from './worded-cells.ts';

/** What one heading, paragraph or table says. */
export interface BlockContents {
  block: Block;
  claims: Claim[];
  statements: Statement[];
  /** The block is a table that sets several kernels or configurations side by side. */
  compares: boolean;
}

/** A row of ticks or of adjectives is shorter than this. */
const longestChecklistRow = 60;

/** The block follows ncu's opening line, or has rows that only a profiler prints. */
function isProfilerOutput(block: Block, context: Context): boolean {
  return context.blocks !== null || (block.type === 'table' && passagesOf(block).some(isPastedRow));
}

function topicMentionsOf(block: Block, context: Context): Statement[] {
  const passages = withoutOmissions(passagesOf(block));
  // A checklist names the topics, and says nothing of them.
  const isChecklistRow = (row: string): boolean => !/\d/.test(row) && row.length < longestChecklistRow;
  if (block.type === 'table' && passages.every(isChecklistRow)) return [];
  const mentions = passages.flatMap((text) => topicMentionsIn(text, block.page));
  // ncu prints its block limits whether or not the student looks at them.
  return isProfilerOutput(block, context) ? mentions.filter(({ kind }) => kind !== 'resources') : mentions;
}

/** A paragraph that raises no topic of its own goes on with those of the paragraph before. */
function topicsCarriedFrom(previous: Block | undefined, context: Context): Topic[] {
  if (previous?.type !== 'paragraph' || context.asked !== '') return [];
  const mentions = topicMentionsOf(previous, context);
  return topics.filter((topic) => mentions.some(({ kind }) => kind === topic));
}

function readTableBlock(table: Table, context: Context, findKernels: FindKernels): BlockContents {
  const rows = passagesOf(table);
  const { claims, compares } = readTable(table, context, findKernels);
  const statements = topicMentionsOf(table, context);
  if (!isProfilerOutput(table, context)) {
    claims.push(...wordedCellClaims(table, context, findKernels));
    // A row with a number may hold a proposal. One without is as likely to be copied from the rubric.
    const rowsWithNumbers = rows.slice(0, mostTableCells).filter((row) => /\d/.test(row));
    statements.push(...rowsWithNumbers.flatMap((row) => statementsIn(toSentence(row, context, findKernels), [])));
  }
  const isWhatIf = context.whatIf || speaksOfWhatIf(fold(rows.join(' '))) || variesResources(claims);
  return { block: table, claims: isWhatIf ? withWhatIfsAside(claims) : claims, statements, compares };
}

function claimsIn(sentence: Sentence, unsureNumbers: string[]): Claim[] {
  const claims = [...figureClaims(sentence, unsureNumbers), ...limiterClaims(sentence), ...verbalClaims(sentence)];
  const isWhatIf = sentence.context.whatIf || speaksOfWhatIf(sentence.folded);
  return isWhatIf ? withWhatIfsAside(claims) : claims;
}

/** `previous` is the block before, whose topics a paragraph may carry on. */
export function readBlock(
  { block, context }: BlockInContext,
  previous: Block | undefined,
  findKernels: FindKernels,
): BlockContents {
  if (block.type === 'table') return readTableBlock(block, context, findKernels);
  const mentions = topicMentionsOf(block, context);
  const onlyMentions: BlockContents = { block, claims: [], statements: mentions, compares: false };

  const threads = launchIn(block, findKernels)?.threads;
  if (threads) {
    const blockSize = newClaim('block-size', context, {
      quote: excerpt(block.text),
      written: `${threads}`,
      values: [threads],
      unsure: block.unsureNumbers.length > 0,
    });
    return { ...onlyMentions, claims: [blockSize] };
  }
  if (profilerWords.progressLine.test(block.text)) return onlyMentions;

  const sentences = sentencesOf(block, context, findKernels);
  const claims = sentences.flatMap((sentence) => claimsIn(sentence, block.unsureNumbers));
  const raises = (topic: Topic): boolean =>
    claims.some((claim) => claim.topic === topic && !claim.guessed) || mentions.some(({ kind }) => kind === topic);
  const ownTopics = topics.filter(raises);
  const paragraphTopics =
    ownTopics.length > 0 || block.type === 'heading' ? ownTopics : topicsCarriedFrom(previous, context);
  // ncu's own advice is not the student's analysis.
  const analysis = isProfilerOutput(block, context) ? [] : sentences;
  const statements = analysis.flatMap((sentence) => statementsIn(sentence, paragraphTopics));
  return {
    ...onlyMentions,
    claims: withChangesAside(claims, fold(block.text)),
    statements: [...mentions, ...statements],
  };
}
