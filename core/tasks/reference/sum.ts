/** A reference value, with what is needed to bound the rounding error of any way to compute it. */
export interface Expected {
  readonly value: number;
  /** The Euclidean norm of the terms. */
  readonly norm: number;
  readonly terms: number;
  /** The largest error that is accepted, where a pack sets it. */
  readonly bound?: number;
  /** The largest error that a loss of precision explains, where that is not the usual share of `norm`. */
  readonly impreciseBound?: number;
}

/** An error of up to this share of the terms' norm may be a loss of precision, and a larger one is a fault. */
export const impreciseShare = 0.03;

/** How partial results make a total. */
export type Finish = 'sum' | 'max' | 'min';

/** A compensated sum: the reference has to be more accurate than a kernel that works in double precision. */
export class Sum implements Expected {
  terms = 0;
  squares = 0;
  private total = 0;
  private lost = 0;

  add(term: number): this {
    const next = this.total + term;
    this.lost += Math.abs(this.total) >= Math.abs(term) ? this.total - next + term : term - next + this.total;
    this.total = next;
    this.squares += term * term;
    this.terms++;
    return this;
  }

  /** Makes the sum what it would be if every term so far had been added that many times. */
  repeat(times: number): this {
    const { value } = this;
    this.total = value * times;
    this.lost = 0;
    this.squares *= times;
    this.terms *= times;
    return this;
  }

  /** Adds the product of each pair. The sums stay in locals, which is several times faster than `add`. */
  addProducts(left: Float64Array, right: Float64Array): this {
    let { total, lost, squares } = this;
    for (let i = 0; i < left.length; i++) {
      const term = (left[i] ?? 0) * (right[i] ?? 0);
      const next = total + term;
      const taken = next - total;
      lost += total - (next - taken) + (term - taken);
      total = next;
      squares += term * term;
    }
    this.total = total;
    this.lost = lost;
    this.squares = squares;
    this.terms += left.length;
    return this;
  }

  get value(): number {
    return this.total + this.lost;
  }

  get norm(): number {
    return Math.sqrt(this.squares);
  }
}

export function finished(partials: number[], finish: Finish = 'sum'): number {
  if (finish === 'sum') return partials.reduce((sum, partial) => sum.add(partial), new Sum()).value;
  return partials.reduce((best, partial) => Math[finish](best, partial), partials[0] ?? Number.NaN);
}
