import { type DeclineCode, declineMessages } from '../../core/messages/service/service.ts';

/** Thrown for something that the rules of a course do not allow. It rolls the transaction back. */
export class Declined extends Error {
  override readonly name = 'Declined';
  readonly code: DeclineCode;

  constructor(code: DeclineCode) {
    super(declineMessages[code].en);
    this.code = code;
  }
}
