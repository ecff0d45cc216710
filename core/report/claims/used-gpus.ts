import type { NamedGpu } from '../../evidence/report.ts';
import type { Block } from '../layout/blocks.ts';
import { passagesOf } from '../sentences/course-text.ts';
import { type Card, capabilitiesIn, cardsIn } from '../terms/cards.ts';
import { excerpt, fold } from '../text/folding.ts';
import { cardWords } from '../vocabulary/cards.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';

interface Passage {
  text: string;
  page: number;
  inTable: boolean;
}

/** A line as short as this is a title or a field of a cover page. */
const longestTitle = 80;
/** A table with more cards than this is a catalogue of hardware. */
const mostCardsInTable = 2;

function passagesIn(block: Block): Passage[] {
  const texts = passagesOf(block);
  const inTable = block.type === 'table';
  if (inTable && cardsIn(fold(texts.join(' '))).length > mostCardsInTable) return [];
  return texts.map((text) => ({ text, page: block.page, inTable }));
}

function suggestsUse({ text, inTable }: Passage): boolean {
  const isTitle = !inTable && text.length < longestTitle;
  return isTitle || cardWords.used.test(fold(text)) || profilerWords.launchShapes.test(text);
}

const clausesOfUse = ({ text }: Passage): string[] =>
  fold(text)
    .split(cardWords.clauseBreak)
    .filter((clause) => !cardWords.notUsed.test(clause));

/** The known GPUs that the report says it used. Where there is none, its figures are held to no particular one. */
export function gpusUsedIn(blocks: Block[]): NamedGpu[] {
  const passages = blocks.flatMap(passagesIn).filter(suggestsUse);
  const found = (find: (folded: string) => Card[]): NamedGpu[] =>
    passages.flatMap(({ text, page }) => find(fold(text)).map((card) => ({ ...card, quote: excerpt(text), page })));

  const clauses = passages.flatMap(clausesOfUse);
  const usedKnownCard = clauses.some((clause) => cardsIn(clause).length > 0);
  const usedUnknownCard = clauses.some((clause) => cardWords.anyCard.test(clause) && cardsIn(clause).length === 0);
  // Beside the card that was used, the others count too: the report may give figures for them.
  const cards = usedKnownCard && !usedUnknownCard ? found(cardsIn) : [];
  const capabilities = found(capabilitiesIn).filter(
    ({ architecture }) => !cards.some((card) => card.architecture === architecture),
  );
  return [...cards, ...capabilities].filter((gpu, i, all) => all.findIndex(({ name }) => name === gpu.name) === i);
}
