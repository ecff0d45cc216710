import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { defaultCheckoutLimits } from '../checkout/limits.ts';

export interface UnpackLimits {
  /** Of everything that is unpacked, counted as it is written and never taken from an archive's word. */
  bytes: number;
  files: number;
}

/** What the archives of one hand-in may unpack between them. */
export class Allowance {
  readonly limits: UnpackLimits;
  private bytes = 0;
  private files = 0;

  constructor(limits: UnpackLimits = defaultCheckoutLimits) {
    this.limits = limits;
  }

  takeBytes(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes <= this.limits.bytes) return;
    throw new CheckoutError('unpacks-too-large', { mebibytes: this.limits.bytes / 2 ** 20 });
  }

  takeFiles(files: number): void {
    this.files += files;
    if (this.files > this.limits.files) throw new CheckoutError('unpacks-too-many', { files: this.limits.files });
  }

  async *metered(content: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
    for await (const piece of content) {
      this.takeBytes(piece.length);
      yield piece;
    }
  }
}
