/** Keeps the start of a stream and drops the rest, so that a flood neither blocks the job nor fills the worker. */
export class CappedOutput {
  truncated = false;
  readonly #chunks: Buffer[] = [];
  #room: number;

  constructor(limitBytes: number) {
    this.#room = limitBytes;
  }

  readonly add = (chunk: Buffer): void => {
    const kept = chunk.subarray(0, this.#room);
    if (kept.length < chunk.length) this.truncated = true;
    if (kept.length > 0) this.#chunks.push(kept);
    this.#room -= kept.length;
  };

  get text(): string {
    return Buffer.concat(this.#chunks).toString('utf8');
  }
}
