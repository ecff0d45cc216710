import type { Span } from '../text/spans.ts';
import { numberWords } from '../vocabulary/numbers.ts';
import { operandsIn, type Quantity } from './quantities.ts';

/** Arithmetic that a sentence writes out. The span covers its left side. */
export interface Calculation extends Span {
  stated: Quantity;
  /** What the left side comes to, with its numbers and units taken in the way that comes closest to `stated`. */
  result: number;
  /** A power's exponent may have been read as more digits. */
  unsure: boolean;
}

/** What stands between two operands: a few words on what the first one counts, brackets, and an operator. */
const betweenOperands = /^(?:(?:\/[a-z]{3,}| [a-zμ]{2,}\.?){0,3})([ )]*)([-+*×x·/÷^])([ (]*)$/;
const beforeResult = /^(?:\/[a-z]{3,}| [a-zμ]{2,}\.?){0,3}([ )]*)[=≈] ?[~≈]? ?$/;
/** After a symbol or an operator, numbers are only the end of a longer formula. */
const insideFormula = /([-+*×·/÷^]|\bx|\w\()[ (]*$|[a-z_]$|\d $/;
/** 2²⁰ and 10⁹ come out of some PDFs as 220 and 109. */
const flattenedPower = /^(2 ?[1-3]\d|10 ?-?([3-9]|12))\b/;
const operators: Record<string, string> = { '×': '*', x: '*', '·': '*', '÷': '/' };
const precedence: Record<string, number> = { '+': 1, '-': 1, '*': 2, '/': 2, '^': 3 };

function apply(operator: string, a: number, b: number): number {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  return operator === '/' ? a / b : a ** b;
}

/** Gives NaN for brackets that do not pair. */
function evaluate(tokens: (string | number)[]): number {
  let at = 0;
  const operand = (): number => {
    const token = tokens[at++];
    if (token !== '(') return typeof token === 'number' ? token : Number.NaN;
    const inner = expression(1);
    return tokens[at++] === ')' ? inner : Number.NaN;
  };
  const expression = (least: number): number => {
    let value = operand();
    for (let next = String(tokens[at]); (precedence[next] ?? 0) >= least; next = String(tokens[at])) {
      at++;
      value = apply(next, value, expression((precedence[next] ?? 0) + 1));
    }
    return value;
  };
  const value = expression(1);
  return at === tokens.length ? value : Number.NaN;
}

const bracketsIn = (text = ''): string[] => [...text.replaceAll(' ', '')];

/** Units are left out of the arithmetic, so a result may be off by their prefixes. */
function scalesFor(operands: Quantity[], stated: Quantity): number[] {
  const all = [...operands, stated];
  const prefixes = all.some(({ unit }) => unit !== null && unit !== 'percent') ? [-4, -3, -2, -1, 0, 1, 2, 3, 4] : [0];
  const binary = all.some(({ values, plain }) => values.length > plain.length) ? [-3, -2, -1, 0, 1, 2, 3] : [0];
  const shares = all.some(({ unit }) => unit === 'percent') ? [1, 100, 0.01] : [1];
  return prefixes.flatMap((power) =>
    binary.flatMap((twos) => shares.map((share) => 1000 ** power * 1.024 ** twos * share)),
  );
}

/** Everything that the writer may have meant by a result: in other units, as a percentage, or in sectors or lines. */
function variantsOf(results: number[], operands: Quantity[], stated: Quantity, text: string): number[] {
  const groupings = numberWords.groupedResultAfter.test(text.slice(stated.end)) ? [1, 1 / 32, 1 / 128] : [1];
  const grouped = results.flatMap((value) => groupings.map((grouping) => value * grouping));
  const percentages = results.filter((value) => value <= 1).map((value) => 100 * value);
  const scales = scalesFor(operands, stated);
  return [...grouped, ...percentages].flatMap((value) => scales.map((scale) => value * scale));
}

function closestTo(stated: Quantity, candidates: number[]): number | undefined {
  const logRatio = (a: number, b: number): number => Math.abs(Math.log((a || 1e-9) / (b || 1e-9))) || 0;
  const distance = (value: number): number => Math.min(...stated.plain.map((own) => logRatio(value, own)));
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The calculation whose last operand is `quantities[last]`, if there is one. */
function calculationEndingAt(last: number, quantities: Quantity[], text: string): Calculation | null {
  const textAfter = (i: number) => text.slice(quantities[i]?.end, quantities[i + 1]?.start ?? text.length);
  const stated = quantities[last + 1];
  const closing = beforeResult.exec(textAfter(last));
  if (!stated || !closing) return null;
  const resultIsAnOperand = quantities[last + 2] && betweenOperands.test(textAfter(last + 1));
  if (resultIsAnOperand) return null;

  const parts: (string | Quantity)[] = [...quantities.slice(last, last + 1), ...bracketsIn(closing[1])];
  let first = last;
  for (; first > 0; first--) {
    const joint = betweenOperands.exec(textAfter(first - 1));
    if (!joint) break;
    const [, closed, symbol = '', opened] = joint;
    const operator = operators[symbol] ?? symbol;
    parts.unshift(...quantities.slice(first - 1, first), ...bracketsIn(closed), operator, ...bracketsIn(opened));
  }
  const operands = quantities.slice(first, last + 1);
  const start = operands[0]?.start ?? 0;
  if (first === last || insideFormula.test(text.slice(0, start))) return null;
  const unopened = parts.filter((part) => part === ')').length - parts.filter((part) => part === '(').length;
  parts.unshift(...'('.repeat(Math.max(0, unopened)));

  // Ambiguous numbers such as `1.024` are taken all as thousands, and then all as decimals.
  const evaluateWith = (choice: number): number =>
    evaluate(parts.map((part) => (typeof part === 'string' ? part : (part.plain.at(choice) ?? 0))));
  const results = [evaluateWith(0), evaluateWith(-1)].filter(Number.isFinite);
  const result = closestTo(stated, variantsOf(results, operands, stated, text));
  if (result === undefined) return null;
  const unsure = operands.some((operand) => flattenedPower.test(text.slice(operand.start, operand.end + 3)));
  return { start, end: stated.start, stated, result, unsure };
}

export function calculationsIn(text: string): Calculation[] {
  if (!/[=≈]/.test(text)) return [];
  const quantities = operandsIn(text);
  return quantities.flatMap((_, i) => calculationEndingAt(i, quantities, text) ?? []);
}
