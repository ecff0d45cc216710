/** A C number. Division truncates unless one side is real. */
export interface CNumber {
  value: number;
  real: boolean;
}

/** A number, or the components of a `dim3`. */
export type CValue = CNumber | CNumber[];

/** What an expression's names and calls stand for. Both throw `Unreadable` for one that is unknown. */
export interface Names {
  valueOf(name: string): CValue;
  call(name: string, args: CValue[]): CValue;
}

export class Unreadable extends Error {}

export const whole = (value: number): CNumber => ({ value: Math.trunc(value), real: false });
const real = (value: number): CNumber => ({ value, real: true });
const isTypeWord = (word = ''): boolean =>
  /^(const|unsigned|int|long|short|float|double|size_t|u?int(\d+_t)?)$/.test(word);

export function scalar(value: CValue | undefined): CNumber {
  if (!value || Array.isArray(value)) throw new Unreadable();
  return value;
}

/** The value as a variable of the type named by these words holds it. */
export function converted(value: CValue, type: string[]): CValue {
  if (!type.some(isTypeWord)) return value;
  const isReal = type.some((word) => /float|double/.test(word));
  return isReal ? real(scalar(value).value) : whole(scalar(value).value);
}

interface Operator {
  precedence: number;
  apply(a: number, b: number): number | boolean;
}

/** Comparisons and shifts, up to this precedence, give a whole number whatever their operands are. */
const shiftPrecedence = 3;
const operators = new Map<string, Operator>([
  ['==', { precedence: 1, apply: (a, b) => a === b }],
  ['!=', { precedence: 1, apply: (a, b) => a !== b }],
  ['<', { precedence: 2, apply: (a, b) => a < b }],
  ['>', { precedence: 2, apply: (a, b) => a > b }],
  ['<<', { precedence: shiftPrecedence, apply: (a, b) => a * 2 ** b }],
  ['>>', { precedence: shiftPrecedence, apply: (a, b) => a / 2 ** b }],
  ['+', { precedence: 4, apply: (a, b) => a + b }],
  ['-', { precedence: 4, apply: (a, b) => a - b }],
  ['*', { precedence: 5, apply: (a, b) => a * b }],
  ['/', { precedence: 5, apply: (a, b) => a / b }],
  ['%', { precedence: 5, apply: (a, b) => a % b }],
]);

function applied({ precedence, apply }: Operator, a: CNumber, b: CNumber): CNumber {
  const value = Number(apply(a.value, b.value));
  return precedence > shiftPrecedence && (a.real || b.real) ? real(value) : whole(value);
}

function literal(token: string): CNumber {
  const value = Number(token.replace(/'|[ul]+$|(?<=\..*)f$/gi, ''));
  return /^\d*\.|^\d+e/i.test(token) ? real(value) : whole(value);
}

function builtIn(name: string, args: CValue[]): CValue | null {
  if (name === 'dim3') return args.map((arg) => whole(scalar(arg).value));
  if (isTypeWord(name)) return converted(scalar(args[0]), [name]);
  if (/^ceilf?$/.test(name)) return real(Math.ceil(scalar(args[0]).value));
  if (/^floorf?$/.test(name)) return real(Math.floor(scalar(args[0]).value));
  if (name !== 'min' && name !== 'max') return null;
  return scalar(args.map(scalar).sort((a, b) => a.value - b.value)[name === 'min' ? 0 : 1]);
}

/**
 * Evaluates the subset of C arithmetic that launch configurations are written in. Throws `Unreadable` for anything
 * else.
 */
export function evaluateC(expression: string[], names: Names): CValue {
  if (expression.length > 200) throw new Unreadable();
  const tokens = expression.filter((token) => token !== 'std' && token !== '::');
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  const upTo = (end: string): string[] => tokens.splice(0, tokens.indexOf(end) + 1);

  function list(end: string): CValue[] {
    const items: CValue[] = [];
    while (!take(end)) {
      items.push(conditional());
      take(',');
    }
    return items;
  }

  function operand(): CValue {
    const token = tokens.shift() ?? '';
    if (token === '-') return { real: false, value: -scalar(operand()).value };
    if (token === '{') return list('}').map(scalar);
    if (token === 'static_cast' || (token === '(' && isTypeWord(tokens[0]) && tokens[1] !== '(')) {
      const type = upTo(token === '(' ? ')' : '>');
      return converted(operand(), type);
    }
    if (token === '(') return list(')')[0] ?? [];
    if (/^\d/.test(token)) return literal(token);
    if (take('(')) {
      const args = list(')');
      return builtIn(token, args) ?? names.call(token, args);
    }
    const value = names.valueOf(token);
    if (!take('.')) return value;
    return [value].flat()['xyz'.indexOf(tokens.shift() ?? '')] ?? whole(1);
  }

  function binary(least: number): CValue {
    let left = operand();
    for (;;) {
      const operator = operators.get(tokens[0] ?? '');
      if (!operator || operator.precedence <= least) return left;
      tokens.shift();
      left = applied(operator, scalar(left), scalar(binary(operator.precedence)));
    }
  }

  function conditional(): CValue {
    const condition = binary(0);
    if (!take('?')) return condition;
    const yes = conditional();
    take(':');
    const no = conditional();
    return scalar(condition).value ? yes : no;
  }

  const value = conditional();
  if (tokens.length > 0) throw new Unreadable();
  return value;
}
