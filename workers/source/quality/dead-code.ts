import type { Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { commentedOutLines } from './commented-code.ts';
import type { Code } from './read-code.ts';
import { listNames, type Sign } from './sign.ts';
import { type UsedElsewhere, unusedFunctions } from './unused-functions.ts';

/** Dead statements, and their number for each live one. */
const clear = { leastDead: 10, leastRatio: 0.25 };
const borderline = { leastDead: 5, leastRatio: 0.12 };

/** Dead code of one sort. */
interface Part {
  statements: number;
  fact: Fact;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function commentedPart({ file, tokens }: Code): Part[] {
  const lines = commentedOutLines(tokens);
  const [line] = lines;
  if (line === undefined) return [];
  return [{ statements: lines.length, fact: fact('dead-code/commented-out', { file, line }, { count: lines.length }) }];
}

function disabledPart({ file, disabled }: Code): Part[] {
  const [first] = disabled;
  if (!first) return [];
  const count = sum(disabled.map(({ lines }) => lines));
  const statements = sum(disabled.map((block) => block.statements));
  return [{ statements, fact: fact('dead-code/disabled', { file, line: first.line }, { count }) }];
}

function unusedPart(code: Code, isUsedElsewhere: UsedElsewhere): Part[] {
  const unused = unusedFunctions(code, isUsedElsewhere);
  const [first] = unused;
  if (!first) return [];
  const names = listNames(unused.map(({ name }) => name));
  const statements = sum(unused.map((one) => one.statements.length));
  return [{ statements, fact: fact('dead-code/unused', { file: code.file, line: first.line }, { names }) }];
}

/** The three sorts add up, and each is reported at its first line. */
export function deadCode(code: Code, isUsedElsewhere: UsedElsewhere): Sign[] {
  const unused = unusedPart(code, isUsedElsewhere);
  const parts = [...commentedPart(code), ...disabledPart(code), ...unused];
  const dead = sum(parts.map(({ statements }) => statements));
  const live = code.statements.length - sum(unused.map(({ statements }) => statements));
  const reaches = (limits: typeof clear): boolean => dead >= limits.leastDead && dead >= limits.leastRatio * live;
  if (!reaches(borderline)) return [];
  return parts
    .filter(({ statements }) => statements > 1)
    .sort((a, b) => b.statements - a.statements)
    .map((part) => ({ isClear: reaches(clear), fact: part.fact }));
}
