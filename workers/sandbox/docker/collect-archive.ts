import { ReadEntry, UnpackSync } from 'tar';
import { CollectionBudget, collectedMode } from '../job/collection-budget.ts';
import { SandboxError } from '../job/sandbox-error.ts';

const dot = 0x2e;

/**
 * Unpacks the regular files of a tar stream that the job could have forged. It writes synchronously, so the stream
 * never piles up in memory.
 */
export class ArchiveCollector {
  readonly #unpack: UnpackSync;
  #firstByte: number | undefined;
  #diskError: unknown;

  constructor(into: string, diskBytes: number) {
    const budget = new CollectionBudget(diskBytes);
    this.#unpack = new UnpackSync({
      cwd: into,
      preserveOwner: false,
      noMtime: true,
      filter(path, entry) {
        if (!(entry instanceof ReadEntry) || entry.type !== 'File' || !budget.admits(path, entry.size)) return false;
        entry.mode = collectedMode(entry.mode ?? 0);
        return true;
      },
      onwarn: (_code, message, { code }) => {
        if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EIO') this.#diskError = new Error(message);
      },
    });
    // A damaged archive is the job's own fault, and the job just loses its files. A missing folder is our fault.
    this.#unpack.on('error', (error: Error) => {
      if (error.name === 'CwdError') this.#diskError = error;
    });
  }

  readonly add = (chunk: Buffer): void => {
    this.#firstByte ??= chunk[0];
    // The archive that our supervisor writes starts with "./". Anything else might be compressed, and tar would inflate
    // it.
    if (this.#firstByte === dot) this.#unpack.write(chunk);
  };

  end(): void {
    if (this.#firstByte === dot) this.#unpack.end();
    if (this.#diskError) throw new SandboxError("Could not store the job's files.", { cause: this.#diskError });
  }
}
