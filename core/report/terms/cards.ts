import type { NamedGpu } from '../../evidence/report.ts';
import { architectures } from '../../occupancy/architectures.ts';
import { cardModels, cardWords } from '../vocabulary/cards.ts';

export type Card = Omit<NamedGpu, 'quote' | 'page'>;

const gap = '[ _-]?';
const geForce = `(?:[gr]tx?|geforce|nvidia)(?: ?\\(?(?:tm|TM|r|®)\\)?)?${gap}`;

/** A GeForce goes by its number: with either prefix, as "my 3060", or as "3060 Ti". */
function geForcePattern(number: string): string {
  const prefixed = `${geForce}${number}`;
  if (number.length < 4) return prefixed;
  const owned = `(?<=\\b(?:${cardWords.owners}) )${number}(?!${cardWords.units})`;
  const withVariant = `${number}(?=${gap}(?:${cardWords.variants})\\b)`;
  return `${prefixed}|${owned}|${withVariant}`;
}

/** The ways in which students type a card's name, in folded text. */
function patternFor(name: string): string {
  const typed = name.toLowerCase();
  const number = /\d+/.exec(typed)?.[0] ?? '';
  if (/^(gtx?|rtx) \d+$/.test(typed)) return geForcePattern(number);
  if (typed.endsWith(' ada'))
    return `(?:rtx${gap}a?)?${number}${gap}(?:sff${gap})?\\(?ada|ada${gap}(?:rtx${gap})?${number}`;
  // The Ada cards reuse the numbers of older ones, so a number with "Ada" beside it is not the older card.
  const notAda = `(?!${gap}(?:sff|\\(?ada|series))`;
  if (typed.startsWith('quadro rtx')) return `(?<!ada )(?:quadro${gap}(?:rtx${gap})?|rtx${gap})${number}${notAda}`;
  if (typed.startsWith('rtx a')) return `(?:rtx${gap})?a-?${number}${notAda}|rtx a ${number}`;
  if (typed === 'jetson nano') return `(?<!orin )jetson${gap}nano(?! orin)`;
  const withoutFamily = typed.replace(/^(quadro|jetson) /, '');
  const spelled = withoutFamily.replaceAll(' ', gap).replace(/^mx/, `mx${gap}`);
  // Xavier and Thor are also people's names.
  if (/^(xavier|thor)$/.test(spelled)) return `(?:jetson|agx)${gap}${spelled}|${spelled}${gap}(?:nx|agx)`;
  return `(?:tesla|nvidia|quadro|jetson)?${spelled.replace(/^([a-z])(?=\d)/, '$1-?')}`;
}

const cards = cardModels.map(([name, capability, fewest, most, bandwidth]) => ({
  pattern: new RegExp(`(?<![a-z\\d])(?:${patternFor(name)})(?:ti|super|[sgm])?(?![a-z\\d])`),
  card: { name, architecture: `sm_${capability}`, multiprocessors: [fewest, most], bandwidth } satisfies Card,
}));

/** The cards that folded text names. */
export const cardsIn = (text: string): Card[] =>
  cards.filter(({ pattern }) => pattern.test(text)).map(({ card }) => card);

const statedCapability = new RegExp(`${cardWords.capability}[ :=(]{0,3}(\\d{1,2})[.,](\\d)\\b`, 'g');

/** The compute capabilities that folded text states, each as a card of which nothing else is known. */
export function capabilitiesIn(text: string): Card[] {
  return [...text.matchAll(statedCapability)]
    .map(([, major, minor]) => `sm_${major}${minor}`)
    .filter((architecture) => architectures.has(architecture) || /^sm_[3-7]\d$/.test(architecture))
    .map(anyCardOf);
}

export function anyCardOf(architecture: string): Card {
  return { name: architecture, architecture, multiprocessors: null, bandwidth: null };
}
