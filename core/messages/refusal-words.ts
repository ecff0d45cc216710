import type { Localised } from '../language.ts';
import { refusalWords } from './pages/refusals.ts';

/** These start like the codes for things that do not exist, but the API words them in both languages. */
const wordedByApi = ['unknown-host', 'unknown-ref', 'unknown-person'];

/** What a page says for an error code. There is nothing for a code whose sentence comes in the reader's language. */
export function wordsOfCode(code: string): Localised | undefined {
  const isMissingThing = code.startsWith('unknown-') && !wordedByApi.includes(code);
  return refusalWords[code] ?? (isMissingThing ? refusalWords.unknown : undefined);
}
