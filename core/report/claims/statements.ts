import { type Statement, type StatementKind, type Topic, topics } from '../../evidence/report.ts';
import type { Block, Paragraph } from '../layout/blocks.ts';
import { latestTopicIn } from '../sentences/latest-topic.ts';
import { admitsOmission } from '../sentences/omissions.ts';
import { clauseAround, followsQuestion, type Sentence, withSurroundings } from '../sentences/sentence.ts';
import type { FindKernels } from '../terms/kernels.ts';
import { excerpt, fold } from '../text/folding.ts';
import { spansOf } from '../text/spans.ts';
import { grammar } from '../vocabulary/grammar.ts';
import { sectionWords } from '../vocabulary/headings.ts';
import { denialWords } from '../vocabulary/omissions.ts';
import { blockSizeAnswer, type Recipe, recipes } from '../vocabulary/statements.ts';
import { launchBoundsWord, nearTopicWords, topicWords } from '../vocabulary/topics.ts';

const mentionable: { kind: StatementKind; pattern: RegExp }[] = [
  ...topics.map((topic) => ({ kind: topic, pattern: topicWords[topic] })),
  { kind: 'launch-bounds', pattern: launchBoundsWord },
];

/** A statement for each topic that the text mentions. */
export function topicMentionsIn(text: string, page: number): Statement[] {
  const folded = fold(text);
  return mentionable
    .filter(({ pattern }) => pattern.test(folded))
    .map(({ kind, pattern }) => ({ kind, page, quote: excerpt(text, folded.search(pattern)) }));
}

/** The writer says that the thing at this position was not done, or is not needed. */
function isDenied(sentence: Sentence, at: number): boolean {
  const { start, end } = clauseAround(sentence, at);
  return (
    denialWords.before.test(sentence.folded.slice(start, at)) || denialWords.after.test(sentence.folded.slice(at, end))
  );
}

/** A list of terms names things and says nothing of them. */
const isTermList = (folded: string): boolean => !/\d/.test(folded) && folded.split(',').length > 3;

/** An item of a list, such as "Fix: sequential addressing". */
const isNote = (folded: string): boolean => /^\W* ?[^:,]{2,30}: \S|^[•◦▪●*–-] /.test(folded) && !isTermList(folded);

/** The text is running text, and not a list of terms. */
function isProse(folded: string): boolean {
  const words = folded.match(/[a-z_]{2,}|\b[ayi]\b/g) ?? [];
  const isRunTogether = words.some((word) => /^[a-z]{22}/.test(word));
  const hasFunctionWords = spansOf(grammar.functionWord, folded).length >= 0.12 * words.length;
  // Notes leave the small words out, and are still short sentences.
  const isTelegraphic = words.length <= 12 && folded.endsWith('.') && !isTermList(folded);
  return isRunTogether || (words.length >= 4 && (hasFunctionWords || isTelegraphic));
}

const isProseOrNote = (folded: string): boolean => isProse(folded) || isNote(folded);

function statementsByRecipe(sentence: Sentence, paragraphTopics: Topic[]): Statement[] {
  const { text, folded, context } = sentence;
  const about = withSurroundings(sentence);
  const isSentence = isProseOrNote(folded);
  // A sentence may carry on the topic before it and raise another in passing.
  const latestTopics = [latestTopicIn(sentence, 0), latestTopicIn(sentence)];

  function isOn(topic: Topic): boolean {
    if (paragraphTopics.includes(topic) || latestTopics.includes(topic)) return true;
    return topicWords[topic].test(about) || (nearTopicWords[topic]?.test(about) ?? false);
  }

  function fits({ all, on, latestTopic, unless, terse }: Recipe): boolean {
    if (!isSentence && (!terse || isTermList(folded))) return false;
    if (!all.every((pattern) => pattern.test(folded)) || unless?.test(folded)) return false;
    if (on && !isOn(on)) return false;
    return !latestTopic || latestTopics.includes(latestTopic);
  }

  return recipes.filter(fits).flatMap(({ kind, all, deniable }) => {
    const at = folded.search(all.at(-1) ?? '');
    return deniable && isDenied(sentence, at) ? [] : { kind, page: context.page, quote: excerpt(text, at) };
  });
}

function answersWithBlockSize({ folded, context }: Sentence): boolean {
  const { question, answer } = blockSizeAnswer;
  return question.every((pattern) => pattern.test(context.asked)) && answer.test(folded);
}

function concludes({ folded, context }: Sentence): boolean {
  const { conclusions } = sectionWords;
  return isProseOrNote(folded) && folded.length > 50 && (conclusions.test(context.about) || conclusions.test(folded));
}

/** A question about a topic counts as a mention once it has an answer, which need not repeat the topic's name. */
function topicsAnswered({ text, folded, context }: Sentence): StatementKind[] {
  const isAnswer = followsQuestion(context) && isProse(folded) && folded.split(' ').length > 6;
  if (!isAnswer || admitsOmission(text)) return [];
  return mentionable.filter(({ pattern }) => pattern.test(context.asked)).map(({ kind }) => kind);
}

/** What a sentence explains or proposes. */
export function statementsIn(sentence: Sentence, paragraphTopics: Topic[]): Statement[] {
  const kinds: StatementKind[] = [];
  if (answersWithBlockSize(sentence)) kinds.push('thread-proposal');
  if (concludes(sentence)) kinds.push('conclusion');
  kinds.push(...topicsAnswered(sentence));
  const ofWholeSentence = kinds.map((kind) => ({ kind, page: sentence.context.page, quote: excerpt(sentence.text) }));
  return [...statementsByRecipe(sentence, paragraphTopics), ...ofWholeSentence];
}

const shortestConclusion = 100;

/** A last section of prose that is about no one topic or kernel is the conclusions, whatever its heading. */
export function conclusionsInLastSection(blocks: Block[], findKernels: FindKernels): Statement[] {
  const headings = blocks.filter((block): block is Paragraph => block.type === 'heading' && block.picture === null);
  const last = headings.at(-1);
  if (!last || headings.length < topics.length) return [];
  const title = fold(last.text);
  const hasOwnSubject = findKernels(title).length > 0 || topicMentionsIn(last.text, last.page).length > 0;
  if (hasOwnSubject || sectionWords.appendix.test(title)) return [];
  return blocks
    .slice(blocks.indexOf(last))
    .filter((block): block is Paragraph => block.type === 'paragraph' && block.text.length >= shortestConclusion)
    .map(({ page, text }) => ({ kind: 'conclusion', page, quote: excerpt(text) }));
}
