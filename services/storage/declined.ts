import { type DeclineCode, declineMessages } from '../../core/messages/service/service.ts';

/** Something that the rules of a course do not allow. Throwing it undoes the transaction. */
export class Declined extends Error {
  override readonly name = 'Declined';
  readonly code: DeclineCode;

  constructor(code: DeclineCode) {
    super(declineMessages[code].en);
    this.code = code;
  }
}
