const operators = new Map<string, { precedence: number; apply(a: number, b: number): number }>([
  ['<<', { precedence: 1, apply: (a, b) => a * 2 ** b }],
  ['+', { precedence: 2, apply: (a, b) => a + b }],
  ['-', { precedence: 2, apply: (a, b) => a - b }],
  ['*', { precedence: 3, apply: (a, b) => a * b }],
  ['/', { precedence: 3, apply: (a, b) => Math.trunc(a / b) }],
  ['**', { precedence: 4, apply: (a, b) => a ** b }],
]);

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
    for (;;) {
      const operator = operators.get(tokens[0] ?? '');
      if (!operator || operator.precedence <= least) return value;
      tokens.shift();
      value = operator.apply(value, binary(operator.precedence));
    }
  }
  const value = binary(0);
  return tokens.length === 0 && Number.isSafeInteger(value) ? value : null;
}
