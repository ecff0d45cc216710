import { type Statement, topics } from '../evidence/report.ts';
import type { Block, Paragraph } from './blocks.ts';
import type { FindKernels } from './kernel-names.ts';
import { mentionsIn } from './statements.ts';
import { anyOf, excerpt, fold } from './text.ts';

const notAClosing = anyOf(
  'anexo|apendice|appendix|referenc|bibliogra|captur|screenshot|result|salida|output|comand|command',
);
const shortestClosing = 100;

/** A last section of prose that is about no one topic or kernel is the conclusions, whatever its heading. */
export function closingOf(blocks: Block[], findKernels: FindKernels): Statement[] {
  const headings = blocks.filter((block): block is Paragraph => block.type === 'heading' && block.picture === null);
  const last = headings.at(-1);
  if (!last || headings.length < topics.length) return [];
  const title = fold(last.text);
  if (notAClosing.test(title) || findKernels(title).length > 0 || mentionsIn(last.text, title, last.page).length > 0)
    return [];
  return blocks
    .slice(blocks.indexOf(last))
    .filter((block): block is Paragraph => block.type === 'paragraph' && block.text.length >= shortestClosing)
    .map(({ page, text }) => ({ kind: 'conclusion', page, quote: excerpt(text) }));
}
