import { type Slot, Unsupported } from './code.ts';
import {
  bitsOf,
  type Emitter,
  forOpcodes,
  integerType,
  isSigned,
  type Lowering,
  type Parts,
  widthOf,
} from './emitter.ts';

type Sources = [a: Slot, b: Slot, c: Slot];

/** An instruction whose operands and result all have its type. */
const uniform =
  (compute: (e: Emitter, sources: Sources, parts: Parts) => Slot): Lowering =>
  (e, parts) => {
    const [a = 0, b = 0, c = 0] = parts.operands.slice(1).map((operand) => e.get(operand, parts.type));
    e.set(parts.operands[0], parts.type, compute(e, [a, b, c], parts));
  };

function withCarry(e: Emitter, a: Slot, b: Slot, { opcode, type, has }: Parts): Slot {
  const width = widthOf(type);
  const name = `${opcode.startsWith('sub') ? 'sub' : 'add'}.${width}`;
  const partial = e.op(name, a, b);
  const takesCarry = opcode.endsWith('c');
  const givesCarry = has('cc');
  if (!takesCarry && !givesCarry) return partial;
  const carryIn = (): Slot => (width === 64 ? e.carry : e.op('narrow', e.carry));
  const carry = takesCarry ? carryIn() : e.zero;
  const result = e.op(name, partial, carry);
  if (!givesCarry) return result;
  const below = (x: Slot, y: Slot): Slot => e.op(`lt.u${width}`, x, y);
  const wrapped = name.startsWith('sub')
    ? e.op('or.pred', below(a, b), below(partial, carry))
    : e.op('or.pred', below(partial, a), below(result, partial));
  e.emit('select.64', { d: e.carry, a: e.constant(1, 'b64'), b: e.zero, c: wrapped });
  return result;
}

const multiply: Lowering = (e, parts) => {
  const { opcode, type, operands, has } = parts;
  const part = has('lo', 'hi', 'wide');
  const width = widthOf(type);
  const bits = bitsOf(type);
  const result = part === 'wide' ? `${type[0]}${2 * bits}` : type;
  const factorType = opcode.endsWith('24') ? `${type[0]}24` : type;
  if (factorType !== type && part !== 'lo') throw new Unsupported();
  const a = e.get(operands[1], factorType);
  const b = e.get(operands[2], factorType);
  const addend = operands[3] && e.get(operands[3], result);
  if (addend !== undefined && part === 'lo' && opcode === 'mad' && !has('cc')) {
    e.set(operands[0], type, e.op(`mad.${width}`, a, b, addend));
    return;
  }
  const whole = bits < 32 || part === 'lo';
  let product = e.op(whole ? `mul.${width}` : `mul${part}.${integerType(type)}`, a, b);
  if (bits < 32 && part === 'hi') product = e.op(`shr.${integerType(type)}`, product, e.constant(bits));
  e.set(
    operands[0],
    result,
    addend === undefined ? product : withCarry(e, product, addend, { ...parts, type: result }),
  );
};

const bitwise = uniform((e, [a, b], { opcode, type }) => {
  const suffix = type === 'pred' ? type : widthOf(type);
  return opcode === 'not' ? e.op(`xor.${suffix}`, a, e.constant(-1, 'b64')) : e.op(`${opcode}.${suffix}`, a, b);
});

const shift: Lowering = (e, { opcode, type, operands: [d, a, b] }) => {
  const name = opcode === 'shl' ? `shl.${widthOf(type)}` : `shr.${integerType(type)}`;
  e.set(d, type, e.op(name, e.get(a, type), e.get(b, 'u32')));
};

const funnelShift = uniform((e, [low, high, by], { has }) => {
  const amount =
    has('wrap', 'clamp') === 'wrap' ? e.op('and.32', by, e.constant(31)) : e.op('min.u32', by, e.constant(32));
  const both = e.op('pack', low, high);
  return has('l', 'r') === 'l'
    ? e.op('high', e.op('shl.64', both, amount))
    : e.op('narrow', e.op('shr.u64', both, amount));
});

const insertBits: Lowering = (e, { type, operands: [d, field, base, from, length] }) => {
  const width = widthOf(type);
  const start = e.get(from, 'u8');
  const ones = e.constant(-1, 'b64');
  const mask = e.op(`shl.${width}`, e.op(`xor.${width}`, e.op(`shl.${width}`, ones, e.get(length, 'u8')), ones), start);
  const kept = e.get(base, type);
  const changes = e.op(`xor.${width}`, e.op(`shl.${width}`, e.get(field, type), start), kept);
  e.set(d, type, e.op(`xor.${width}`, e.op(`and.${width}`, changes, mask), kept));
};

const findBit: Lowering = (e, { type, operands: [d, a], has }) => {
  const width = widthOf(type);
  let value = e.get(a, type);
  if (isSigned(type)) value = e.op(`xor.${width}`, value, e.op(`shr.${type}`, value, e.constant(width - 1)));
  const zeros = e.op(`clz.${width}`, value);
  const found = has('shiftamt') ? zeros : e.op('sub.32', e.constant(width - 1), zeros);
  e.set(d, 'u32', e.op('select.32', e.always, found, e.op(`eq.u${width}`, value, e.zero)));
};

/** The last operand is a truth table, with a bit for each combination of the three others. */
const lookUpBits: Lowering = (e, { operands: [d, ...rest] }) => {
  const table = rest[3]?.kind === 'number' ? Number(rest[3].text) : Number.NaN;
  if (Number.isNaN(table)) throw new Unsupported();
  const inputs = rest.slice(0, 3).map((operand) => e.get(operand, 'b32'));
  let result = e.zero;
  for (let row = 0; row < 8; row++) {
    if (!((table >> row) & 1)) continue;
    const literals = inputs.map((input, i) => ((row >> (2 - i)) & 1 ? input : e.op('xor.32', input, e.always)));
    result = e.op(
      'or.32',
      result,
      literals.reduce((all, literal) => e.op('and.32', all, literal)),
    );
  }
  e.set(d, 'b32', result);
};

/** Adds the products of the packed bytes or halves of two words to a third. nvcc makes these of arithmetic on pixels. */
const packedDotProduct: Lowering = (e, { opcode, types, operands: [d, a, b, c], has }) => {
  const [leftType = 'u32', rightType = 'u32'] = types;
  const terms = opcode === 'dp4a' ? 4 : 2;
  const firstByte = has('lo', 'hi') === 'hi' ? 2 : 0;
  const field = (word: Slot, type: string, position: number, bits: number): Slot =>
    e.op(`bfe.${type}`, word, e.constant(position * bits), e.constant(bits));
  const [left, right] = [e.get(a, 'b32'), e.get(b, 'b32')];
  let sum = e.get(c, 'b32');
  for (let term = 0; term < terms; term++)
    sum = e.op('mad.32', field(left, leftType, term, 32 / terms), field(right, rightType, firstByte + term, 8), sum);
  e.set(d, 'b32', sum);
};

export const integerLowerings: Record<string, Lowering> = {
  ...forOpcodes(
    'add sub addc subc',
    uniform((e, [a, b], parts) => withCarry(e, a, b, parts)),
  ),
  ...forOpcodes('mul mad madc mul24 mad24', multiply),
  ...forOpcodes(
    'div rem min max',
    uniform((e, [a, b], { opcode, type }) => e.op(`${opcode}.${integerType(type)}`, a, b)),
  ),
  ...forOpcodes('and or xor not', bitwise),
  ...forOpcodes('shl shr', shift),
  ...forOpcodes('popc clz', (e, { opcode, type, operands: [d, a] }) =>
    e.set(d, 'u32', e.op(`${opcode}.${widthOf(type)}`, e.get(a, type))),
  ),
  neg: uniform((e, [a], { type }) => e.op(`sub.${widthOf(type)}`, e.zero, a)),
  abs: uniform((e, [a], { type }) => e.op(`max.${integerType(type)}`, a, e.op(`sub.${widthOf(type)}`, e.zero, a))),
  sad: uniform((e, [a, b, c], { type }) => {
    const most = e.op(`max.${integerType(type)}`, a, b);
    const least = e.op(`min.${integerType(type)}`, a, b);
    return e.op(`add.${widthOf(type)}`, e.op(`sub.${widthOf(type)}`, most, least), c);
  }),
  brev: uniform((e, [a], { type }) => e.op(`brev.${widthOf(type)}`, a)),
  prmt: uniform((e, [a, b, c]) => e.op('prmt', a, b, c)),
  bfe: (e, { type, operands: [d, a, b, c] }) =>
    e.set(d, type, e.op(`bfe.${type}`, e.get(a, type), e.get(b, 'u32'), e.get(c, 'u32'))),
  ...forOpcodes('dp2a dp4a', packedDotProduct),
  shf: funnelShift,
  bfi: insertBits,
  bfind: findBit,
  lop3: lookUpBits,
};
