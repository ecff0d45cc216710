/** Whole-number arithmetic on named sizes, such as `(rows + 1) * 3`. Division rounds down. */
export interface Formula {
  names: string[];
  /** NaN if a name has no value. */
  valueFor(values: Readonly<Record<string, number>>): number;
}

type Term = Formula['valueFor'];
type Operators = Record<string, (left: number, right: number) => number>;

const sums: Operators = { '+': (left, right) => left + right, '-': (left, right) => left - right };
const products: Operators = { '*': (left, right) => left * right, '/': (left, right) => Math.floor(left / right) };

/** Null for text that is not a formula. */
export function parseFormula(text: string): Formula | null {
  const tokens = text.match(/\w+|\S/g) ?? [];
  const names = new Set<string>();

  function factor(): Term | null {
    const token = tokens.shift() ?? '';
    if (/^\d+$/.test(token)) return () => Number(token);
    if (/^[A-Za-z]\w*$/.test(token)) {
      names.add(token);
      return (values) => values[token] ?? Number.NaN;
    }
    const inner = token === '(' ? sum() : null;
    return tokens.shift() === ')' ? inner : null;
  }

  function chainOf(operators: Operators, operand: () => Term | null): Term | null {
    let result = operand();
    while (result && Object.hasOwn(operators, tokens[0] ?? '')) {
      const apply = operators[tokens.shift() ?? ''];
      const [left, right] = [result, operand()];
      result = apply && right ? (values) => apply(left(values), right(values)) : null;
    }
    return result;
  }
  const product = (): Term | null => chainOf(products, factor);
  const sum = (): Term | null => chainOf(sums, product);

  const valueFor = sum();
  return valueFor && tokens.length === 0 ? { names: [...names], valueFor } : null;
}

const parsed = new Map<string, Formula>();

/** For text that a pack's schema has already accepted. */
export function formulaOf(text: string): Formula {
  const formula = parsed.get(text) ?? parseFormula(text);
  if (!formula) throw new Error(`Not a formula: ${text}`);
  parsed.set(text, formula);
  return formula;
}
