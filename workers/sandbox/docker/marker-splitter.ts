type Sink = (chunk: Buffer) => void;

/** Sends a stream to `before` up to a marker, and to `after` from there on. */
export class MarkerSplitter {
  readonly #marker: Buffer;
  readonly #before: Sink;
  readonly #after: Sink;
  /** What may be the start of a marker that spans two chunks; null once the marker has passed. */
  #held: Buffer | null = Buffer.alloc(0);

  constructor(marker: string, before: Sink, after: Sink) {
    this.#marker = Buffer.from(marker);
    this.#before = before;
    this.#after = after;
  }

  readonly add = (chunk: Buffer): void => {
    if (this.#held === null) {
      this.#after(chunk);
      return;
    }
    const bytes = Buffer.concat([this.#held, chunk]);
    const at = bytes.indexOf(this.#marker);
    const end = at >= 0 ? at : Math.max(0, bytes.length - this.#marker.length);
    this.#before(bytes.subarray(0, end));
    this.#held = at >= 0 ? null : bytes.subarray(end);
    if (at >= 0) this.#after(bytes.subarray(at + this.#marker.length));
  };

  end(): void {
    if (this.#held) this.#before(this.#held);
  }
}
