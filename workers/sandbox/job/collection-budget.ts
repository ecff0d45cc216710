const maxFiles = 20_000;
const maxPathBytes = 1024;

/** Decides what may leave `/out`. Sparse files and hard links can claim far more than the folder holds. */
export class CollectionBudget {
  #bytes: number;
  #entries = maxFiles;

  constructor(diskBytes: number) {
    this.#bytes = diskBytes;
  }

  /** Charges for an entry if it fits. A name that was not UTF-8 has lost its bytes and is left behind. */
  admits(path: string, bytes: number): boolean {
    if (this.#entries === 0 || bytes > this.#bytes) return false;
    if (Buffer.byteLength(path) > maxPathBytes || path.includes('\ufffd')) return false;
    this.#entries -= 1;
    this.#bytes -= bytes;
    return true;
  }
}

/** A collected file keeps only whether it is executable, so it is never set-uid or writable by others. */
export const collectedMode = (mode: number): number => (mode & 0o100 ? 0o755 : 0o644);
