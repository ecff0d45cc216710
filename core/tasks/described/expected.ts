import { computedFor } from '../reference/calls.ts';
import { isFloat, roundoffOf } from '../reference/element.ts';
import type { Expected } from '../reference/sum.ts';
import type { Computed, Data, ElementsResult, Operand, ReferenceCall, TotalResult } from '../reference/task.ts';

/** One output of a call, with all that decides how close a kernel has to come to it. */
export interface Target {
  call: ReferenceCall;
  /** The output's position among the call's. */
  position: number;
  operand: Operand;
  tolerance: number;
  /** About how many terms make each element. */
  terms: number;
}

/** Up to here, single precision keeps whole numbers apart with room to spare. */
const mostExact = 2 ** 22;

function boundOf(value: number, { scale, isWhole }: Computed, { call, operand, tolerance, terms }: Target): number {
  const size = Math.abs(value) + scale;
  const types = [operand, ...call.inputs.map((input) => input.operand)].map(({ type }) => type);
  const roundoff = Math.max(...types.map(roundoffOf));
  // No tolerance may be tighter than the rounding of the types that the student chose.
  const allowed = size * Math.max(tolerance, Math.min(16 * roundoff * (Math.sqrt(terms) + 1), 0.05));
  // An integer may have been rounded either way.
  if (!isFloat(operand.type)) return isWhole ? 0 : 1 + allowed;
  // A whole result that is off by one has lost a term, however small a part of it that is.
  return isWhole && size < mostExact && roundoff < 1 / mostExact ? Math.min(allowed, 0.25) : allowed;
}

const outputOf = ({ call, position }: Target, data: Data): Computed | undefined => computedFor(call, data)?.[position];

function expectedAt(index: number, computed: Computed | undefined, target: Target): Expected | null {
  const value = computed?.values.get(index);
  if (!computed || value === undefined || Number.isNaN(value)) return null;
  return { value, norm: computed.scale, terms: target.terms, bound: boundOf(value, computed, target) };
}

export function elementsOf(target: Target, count: number): ElementsResult {
  return {
    kind: 'elements',
    count,
    required: count,
    known(data) {
      const { values, hasFreeElements = true } = outputOf(target, data) ?? {};
      return { indices: values?.keys() ?? [], hasFreeElements };
    },
    expected(data) {
      const computed = outputOf(target, data);
      return (index) => expectedAt(index, computed, target);
    },
  };
}

const unknown: Expected = { value: Number.NaN, norm: Number.NaN, terms: 0 };

export const totalOf = (target: Target, total: Pick<TotalResult, 'slots' | 'finish'>): TotalResult => ({
  kind: 'total',
  ...total,
  expected: (data) => expectedAt(0, outputOf(target, data), target) ?? unknown,
});
