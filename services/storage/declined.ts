import type { Localised } from '../../core/language.ts';
import { type DeclineCode, declineMessages } from '../../core/messages/service/service.ts';

/** Thrown for something that the rules of a course do not allow. It rolls the transaction back. */
export class Declined extends Error {
  override readonly name = 'Declined';
  readonly code: DeclineCode;
  readonly words: Localised;

  constructor(code: DeclineCode, words: Localised = declineMessages[code]) {
    super(words.en);
    this.words = words;
    this.code = code;
  }
}
