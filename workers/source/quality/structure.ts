import { fact } from '../../../core/messages/findings/fact.ts';
import type { Code, DefinedFunction } from './read-code.ts';
import { percentOf, type Sign } from './sign.ts';
import { type Statement, withoutErrorHandling } from './statements.ts';

/** Statements in one host function, not counting its error handling. One task's `main` has 20 to 70. */
const longFunctionLimits = { clear: 140, borderline: 110 };
/** The lower limits for a function that launches most of the assignment's kernels by itself. */
const manyJobsLimits = { clear: 90, borderline: 55 };
const kernelsOfManyJobs = 4;
/**
 * A long function counts only if it is this much of its file. Among many other functions, the file still has structure.
 */
const leastShareOfFile = 0.6;

/** Shares of a file's statements. */
const layoutLimits = { clear: 0.6, borderline: 0.45 };
const fewestStatements = 12;
const statementsInCrammedLine = 3;

function kernelsLaunchedBy({ statements }: DefinedFunction): number {
  return new Set(statements.flatMap(({ shape }) => /(\S+) < < </.exec(shape)?.[1] ?? [])).size;
}

export function longFunction({ file, functions, statements }: Code): Sign[] {
  const total = withoutErrorHandling(statements).length;
  return functions
    .filter(({ isKernel }) => !isKernel)
    .flatMap((definition) => {
      const count = withoutErrorHandling(definition.statements).length;
      const limits = kernelsLaunchedBy(definition) >= kernelsOfManyJobs ? manyJobsLimits : longFunctionLimits;
      if (count < limits.borderline || count < leastShareOfFile * total) return [];
      const values = { name: definition.name, count, percent: percentOf(count, total) };
      const found = fact('unstructured/long-function', { file, line: definition.line }, values);
      return [{ isClear: count >= limits.clear, fact: found }];
    });
}

type LayoutFault = 'unstructured/crammed' | 'unstructured/unindented';

function layoutSign(key: LayoutFault, file: string, faulty: Statement[], all: Statement[]): Sign[] {
  const [first] = faulty;
  const share = faulty.length / all.length;
  if (!first || all.length < fewestStatements || share < layoutLimits.borderline) return [];
  const found = fact(key, { file, line: first.line }, { count: faulty.length, total: all.length });
  return [{ isClear: share >= layoutLimits.clear, fact: found }];
}

function byLine(statements: Statement[]): Statement[][] {
  const lines = new Map<number, Statement[]>();
  for (const statement of statements) {
    const onLine = lines.get(statement.line) ?? [];
    onLine.push(statement);
    lines.set(statement.line, onLine);
  }
  return [...lines.values()];
}

export function crammedLines({ file, statements }: Code): Sign[] {
  const simple = withoutErrorHandling(statements).filter(({ isSimple }) => isSimple);
  const crammed = byLine(simple).filter((onLine) => onLine.length >= statementsInCrammedLine);
  return layoutSign('unstructured/crammed', file, crammed.flat(), simple);
}

/** Any width of indentation will do, in tabs or spaces. Only the lack of it counts. */
export function unindentedLines({ file, statements }: Code): Sign[] {
  const lineStarts = byLine(statements).flatMap(([first]) => first ?? []);
  const unindented = lineStarts.filter(({ column }) => column === 0);
  return layoutSign('unstructured/unindented', file, unindented, lineStarts);
}
