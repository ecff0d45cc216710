import { fact } from '../../../core/messages/findings/fact.ts';
import type { Code, DefinedFunction } from './read-code.ts';
import { percentOf, type Sign } from './sign.ts';
import { type Statement, withoutErrorHandling } from './statements.ts';

/** The shortest run of statements that counts as a block. */
const blockLength = 5;
/** With fewer kinds of statement it is a list, such as three `cudaMalloc` calls or an unrolled loop. */
const leastVariety = 4;

const clear = { leastCopied: 12, leastShare: 0.3, leastTimes: 3 };
const borderline = { leastCopied: 10, leastShare: 0.25, leastTimes: 2 };

interface Block {
  statements: Statement[];
  /** Equal for blocks that differ only in their variables and literals. */
  key: string;
}

/** Every program repeats its allocations, copies and timers, so these count as half a statement. */
const weightOf = ({ shape }: Statement): number => (/\b(cuda[A-Z]\w*|malloc|free) \(/.test(shape) ? 0.5 : 1);
const totalWeight = (statements: Statement[]): number => statements.reduce((sum, one) => sum + weightOf(one), 0);

/** Versions of one kernel are kept to be compared, and share most lines. Only identical ones share a group. */
function groupsOf(functions: DefinedFunction[]): number[] {
  const groups = new Map<string, number>();
  return functions.map(({ isKernel, statements }) => {
    const key = isKernel ? statements.map(({ shape }) => shape).join('\n') : 'host';
    if (!groups.has(key)) groups.set(key, groups.size);
    return groups.get(key) ?? 0;
  });
}

function blocksOf(definition: DefinedFunction, group: number): Block[] {
  const work = withoutErrorHandling(definition.statements);
  return work.flatMap((_, start) => {
    const statements = work.slice(start, start + blockLength);
    const shapes = statements.map(({ shape }) => shape);
    const isBlock = statements.length === blockLength && new Set(shapes).size >= leastVariety;
    return isBlock ? [{ statements, key: [group, ...shapes].join('\n') }] : [];
  });
}

/** For each block that is repeated, its occurrences in order. They do not overlap. */
function repeatedBlocks(functions: DefinedFunction[]): Block[][] {
  const groups = groupsOf(functions);
  const occurrences = new Map<string, Block[]>();
  for (const block of functions.flatMap((definition, i) => blocksOf(definition, groups[i] ?? 0))) {
    const earlier = occurrences.get(block.key) ?? [];
    const overlaps = earlier.at(-1)?.statements.some((statement) => block.statements.includes(statement));
    if (!overlaps) earlier.push(block);
    occurrences.set(block.key, earlier);
  }
  return [...occurrences.values()].filter((blocks) => blocks.length > 1);
}

/** Looks within one file only: separate programs are expected to start alike. */
export function pastedCode({ file, functions, statements }: Code): Sign[] {
  const repeated = repeatedBlocks(functions).sort((a, b) => b.length - a.length);
  const [original, copy] = repeated[0] ?? [];
  if (!original || !copy) return [];

  const copies = [...new Set(repeated.flatMap((blocks) => blocks.slice(1)).flatMap((block) => block.statements))];
  const copied = totalWeight(copies);
  const work = withoutErrorHandling(statements);
  const times = repeated[0]?.length ?? 0;
  const reaches = (limits: typeof clear): boolean =>
    copied >= limits.leastCopied && copied >= limits.leastShare * work.length && times >= limits.leastTimes;
  if (!reaches(borderline)) return [];

  const place = { file, line: copy.statements[0]?.line ?? null };
  const values = { original: original.statements[0]?.line ?? 0, percent: percentOf(copies.length, work.length), times };
  return [{ isClear: reaches(clear), fact: fact('pasted-code', place, values) }];
}
