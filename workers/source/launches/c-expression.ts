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
export const converted = (value: CValue, type: string[]): CValue =>
  !type.some(isTypeWord) ? value : (type.some((word) => /float|double/.test(word)) ? real : whole)(scalar(value).value);

const operators = new Map<string, [precedence: number, apply: (a: number, b: number) => number | boolean]>([
  ['==', [1, (a, b) => a === b]],
  ['!=', [1, (a, b) => a !== b]],
  ['<', [2, (a, b) => a < b]],
  ['>', [2, (a, b) => a > b]],
  ['<<', [3, (a, b) => a * 2 ** b]],
  ['>>', [3, (a, b) => a / 2 ** b]],
  ['+', [4, (a, b) => a + b]],
  ['-', [4, (a, b) => a - b]],
  ['*', [5, (a, b) => a * b]],
  ['/', [5, (a, b) => a / b]],
  ['%', [5, (a, b) => a % b]],
]);

function builtIn(name: string, args: CValue[]): CValue | null {
  if (name === 'dim3') return args.map((arg) => whole(scalar(arg).value));
  if (isTypeWord(name)) return converted(scalar(args[0]), [name]);
  if (/^(ceil|floor)f?$/.test(name))
    return real((name.startsWith('c') ? Math.ceil : Math.floor)(scalar(args[0]).value));
  if (name !== 'min' && name !== 'max') return null;
  return scalar(args.map(scalar).sort((a, b) => a.value - b.value)[name === 'min' ? 0 : 1]);
}

/** The arithmetic that launch configurations are written in. */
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
    if (token === '-') return { ...scalar(whole(0)), value: -scalar(operand()).value };
    if (token === '{') return list('}').map(scalar);
    if (token === 'static_cast' || (token === '(' && isTypeWord(tokens[0]) && tokens[1] !== '(')) {
      const type = upTo(token === '(' ? ')' : '>');
      return converted(operand(), type);
    }
    if (token === '(') return list(')')[0] ?? [];
    if (/^\d/.test(token))
      return (/^\d*\.|^\d+e/i.test(token) ? real : whole)(Number(token.replace(/'|[ul]+$|(?<=\..*)f$/gi, '')));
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
    for (let next = operators.get(tokens[0] ?? ''); next && next[0] > least; next = operators.get(tokens[0] ?? '')) {
      tokens.shift();
      const [a, b] = [scalar(left), scalar(binary(next[0]))];
      left = (next[0] > 3 && (a.real || b.real) ? real : whole)(Number(next[1](a.value, b.value)));
    }
    return left;
  }

  function conditional(): CValue {
    const condition = binary(0);
    if (!take('?')) return condition;
    const [yes, , no] = [conditional(), take(':'), conditional()];
    return scalar(condition).value ? yes : no;
  }

  const value = conditional();
  if (tokens.length > 0) throw new Unreadable();
  return value;
}
