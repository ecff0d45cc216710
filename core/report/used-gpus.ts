import type { NamedGpu } from '../evidence/report.ts';
import { type Block, launchShapes } from './blocks.ts';
import { type Card, capabilitiesIn, cardsIn } from './gpus.ts';
import { passagesOf } from './set-text.ts';
import { anyOf, excerpt, fold } from './text.ts';

interface Passage {
  text: string;
  page: number;
  inTable: boolean;
}

/** Tells the GPU that was used from one that the report merely talks about. */
const saysUsed = anyOf(
  '\\b(gpu|tarjeta|card|device|dispositivo|equipo|hardware|colab|kaggle|geforce|tesla|ncu|nsight|nvprof|cc)\\b|capa(bility|cidad)',
  '\\b(us[aeo]|ran\\b|run|utili[cz]|ejecut|corri|medi|measur|perfil|profil|trabaj|teng|ten[ie]|have\\b)',
  '\\b(en|con|on|de|from) (una|la|mi|nuestra|an?|the|my|our)\\b|laptop|portatil|cluster|servidor|server',
);

/** The card is one that the writer lacked, imagines or compares with. */
const disowns = anyOf(
  '\\b(no|sin|not|never|without|unavailable|unlike|instead of|en (lugar|vez) de|a diferencia de)\\b|n.t\\b',
  '\\b(si|if|would|could(?! (get|find|borrow|use|afford|rent))|such as|por ejemplo|for example)\\b|\\b(seria|daria|tendria|podria)n?\\b',
  'grader|calificador|corrector|supercomput|top 500',
);

const clauseBreak = /[;,]| (?:pero|but|so|asi que|sino|porque|because) /;
const cardLike = /\b(?:[gr]tx|quadro|geforce|tesla|jetson)[ -]?[a-z]?\d{2,4}/;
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

const suggestsUse = ({ text, inTable }: Passage): boolean =>
  saysUsed.test(fold(text)) || (!inTable && text.length < longestTitle) || launchShapes.test(text);

const ownClauses = ({ text }: Passage): string[] =>
  fold(text)
    .split(clauseBreak)
    .filter((clause) => !disowns.test(clause));

/** Empty unless the report says that it used a GPU that we know. Its figures are then held to no particular one. */
export function gpusUsedIn(blocks: Block[]): NamedGpu[] {
  const passages = blocks.flatMap(passagesIn).filter(suggestsUse);
  const found = (find: (folded: string) => Card[]): NamedGpu[] =>
    passages.flatMap(({ text, page }) => find(fold(text)).map((card) => ({ ...card, quote: excerpt(text), page })));

  const clauses = passages.flatMap(ownClauses);
  const usedKnownCard = clauses.some((clause) => cardsIn(clause).length > 0);
  const usedUnknownCard = clauses.some((clause) => cardLike.test(clause) && cardsIn(clause).length === 0);
  // Beside the card that was used, the others count too: the report may give figures for them.
  const cards = usedKnownCard && !usedUnknownCard ? found(cardsIn) : [];
  const capabilities = found(capabilitiesIn).filter(
    ({ architecture }) => !cards.some((card) => card.architecture === architecture),
  );
  return [...cards, ...capabilities].filter((gpu, i, all) => all.findIndex(({ name }) => name === gpu.name) === i);
}
