import { CheckoutError } from '../../../core/git/checkout-error.ts';

/** One member of an archive. Its name is as the archive gives it, and so cannot be trusted. */
export interface Entry {
  name: string;
  kind: 'file' | 'folder' | 'link';
  executable: boolean;
  /** A file's bytes, or a link's target. It can be read only until the next entry is asked for. */
  content(): AsyncIterable<Buffer> | Buffer[];
}

export const damaged = (path: string) => new CheckoutError('archive-damaged', { path });

/** A failure of the disk is ours. Any other failure in reading an archive means that it is damaged. */
export function asDamage(error: unknown, path: string): unknown {
  const isOurs = error instanceof Error && 'syscall' in error;
  return isOurs || error instanceof CheckoutError ? error : damaged(path);
}
