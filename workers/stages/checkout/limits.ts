import { CheckoutError } from '../../../core/git/checkout-error.ts';

const mebibyte = 2 ** 20;

export interface CheckoutLimits {
  timeMs: number;
  /** The limit on the download, and also on the files once they are unpacked. */
  bytes: number;
  files: number;
}

export const defaultCheckoutLimits: CheckoutLimits = { timeMs: 60_000, bytes: 200 * mebibyte, files: 10_000 };

export const tooLarge = ({ bytes }: CheckoutLimits) => new CheckoutError('too-large', { mebibytes: bytes / mebibyte });
export const tooManyFiles = ({ files }: CheckoutLimits) => new CheckoutError('too-many-files', { files });
export const tooSlow = ({ timeMs }: CheckoutLimits) => new CheckoutError('too-slow', { seconds: timeMs / 1000 });
