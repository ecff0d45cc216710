import { type CheckoutCode, type CheckoutProblem, checkoutMessage } from '../messages/service/checkout.ts';

const transientCodes: CheckoutCode[] = ['unknown-host', 'unreachable', 'server-error'];

/** A fault of the submitted URL or repository, as opposed to one of ours. */
export class CheckoutError extends Error {
  override readonly name = 'CheckoutError';
  readonly problem: CheckoutProblem;

  constructor(code: CheckoutCode, values: CheckoutProblem['values'] = {}) {
    super(checkoutMessage({ code, values }, 'en'));
    this.problem = { code, values };
  }

  /** The same request might succeed in a moment. */
  get transient(): boolean {
    return transientCodes.includes(this.problem.code);
  }

  messageIn(lang: 'es' | 'en'): string {
    return checkoutMessage(this.problem, lang);
  }
}
