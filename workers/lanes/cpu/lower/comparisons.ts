import { type Slot, Unsupported } from './code.ts';
import { type Emitter, integerType, type Lowering, type Parts, widthOf } from './emitter.ts';
import { isFloatType } from './floats.ts';

/** Each comparison as one that the engine has, with its operands exchanged or its outcome inverted. */
const relations: Record<string, { name: string; exchanged?: true; inverted?: true }> = {
  eq: { name: 'eq' },
  ne: { name: 'ne' },
  lt: { name: 'lt' },
  le: { name: 'le' },
  gt: { name: 'lt', exchanged: true },
  ge: { name: 'le', exchanged: true },
  lo: { name: 'lt' },
  ls: { name: 'le' },
  hi: { name: 'lt', exchanged: true },
  hs: { name: 'le', exchanged: true },
  equ: { name: 'ne', inverted: true },
  neu: { name: 'eq', inverted: true },
  ltu: { name: 'le', exchanged: true, inverted: true },
  leu: { name: 'lt', exchanged: true, inverted: true },
  gtu: { name: 'le', inverted: true },
  geu: { name: 'lt', inverted: true },
  num: { name: 'num' },
  nan: { name: 'num', inverted: true },
};

/** The engine has no arithmetic on halves, so they are compared as floats. */
function comparedType(type: string): string {
  if (type === 'f16') return 'f32';
  return isFloatType(type) ? type : integerType(type);
}

/** The comparison with infinity that answers a `testp`. Any other test asks whether the value is a number. */
const testsAgainstInfinity: Record<string, string> = { finite: 'lt', infinite: 'eq' };

function compared(e: Emitter, { type, operands, has }: Parts, opposite = false): Slot {
  has('ftz');
  const written = has(...Object.keys(relations)) ?? '';
  const relation = relations[written === 'ne' && !isFloatType(type) ? 'neu' : written];
  if (!relation) throw new Unsupported();
  const { name, exchanged = false, inverted = false } = relation;
  const sources = operands.slice(1, 3).map((operand) => e.get(operand, type));
  const [a = 0, b = 0] = type === 'f16' ? sources.map((half) => e.op('cvt.f32.f16', half)) : sources;
  const outcome = e.opWith(`${name}.${comparedType(type)}`, {
    ...(exchanged ? { a: b, b: a } : { a, b }),
    immediate: inverted === opposite ? 0 : -1,
  });
  const combination = has('and', 'or', 'xor');
  return combination ? e.op(`${combination}.pred`, outcome, e.get(operands[3], 'pred')) : outcome;
}

export const comparisonLowerings: Record<string, Lowering> = {
  setp(e, parts) {
    const [d] = parts.operands;
    const second = d?.kind === 'name' && d.second ? { name: d.second, value: compared(e, parts, true) } : null;
    e.set(d, 'pred', compared(e, parts));
    if (second) e.set(second.name, 'pred', second.value);
  },
  set(e, parts) {
    const [to = ''] = parts.types;
    const yes = e.constant(isFloatType(to) ? 1 : -1, to);
    e.set(parts.operands[0], to, e.op('select.32', yes, e.zero, compared(e, parts)));
  },
  selp(e, { type, operands: [d, a, b, c] }) {
    e.set(d, type, e.op(`select.${widthOf(type)}`, e.get(a, type), e.get(b, type), e.get(c, 'pred')));
  },
  testp(e, { type, operands: [d, a], has }) {
    const test = has('finite', 'infinite', 'number', 'notanumber');
    const name = `${testsAgainstInfinity[test ?? ''] ?? 'num'}.${type}`;
    const outcome = e.op(name, e.op(`abs.${type}`, e.get(a, type)), e.constant(Number.POSITIVE_INFINITY, type));
    e.set(d, 'pred', test === 'notanumber' ? e.not(outcome) : outcome);
  },
};
