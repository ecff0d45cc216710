const operators = new Map(
  Object.entries<[precedence: number, apply: (a: number, b: number) => number]>({
    '<<': [1, (a, b) => a * 2 ** b],
    '+': [2, (a, b) => a + b],
    '-': [2, (a, b) => a - b],
    '*': [3, (a, b) => a * b],
    '/': [3, (a, b) => Math.trunc(a / b)],
    '**': [4, (a, b) => a ** b],
  }),
);

/** The value of a whole-number expression in a script or in C; null if it has anything else in it. */
export function evaluate(expression: string, lookUp: (name: string) => string | undefined): number | null {
  const tokens = expression.slice(0, 200).match(/\w+|\*\*|<<|\S/g) ?? [];
  function operand(): number {
    const token = tokens.shift() ?? '';
    if (token !== '(') return Number(/^\d/.test(token) ? token : lookUp(token));
    const value = binary(0);
    return tokens.shift() === ')' ? value : Number.NaN;
  }
  function binary(least: number): number {
    let value = operand();
    for (let next = operators.get(tokens[0] ?? ''); next && next[0] > least; next = operators.get(tokens[0] ?? '')) {
      tokens.shift();
      value = next[1](value, binary(next[0]));
    }
    return value;
  }
  const value = binary(0);
  return tokens.length === 0 && Number.isSafeInteger(value) ? value : null;
}
