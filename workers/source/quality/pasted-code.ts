import { fact } from '../../../core/messages/findings/fact.ts';
import type { Code, DefinedFunction } from './read-code.ts';
import { percentOf, type Sign } from './sign.ts';
import { type Statement, withoutErrorHandling } from './statements.ts';

/** The shortest run of statements that counts as a block. */
const blockLength = 5;
/**
 * A run with fewer kinds of statement is a list rather than a block, such as three `cudaMalloc` calls or an unrolled
 * loop.
 */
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

/**
 * Blocks are compared only within a group. Students keep versions of a kernel to compare their speed, so two kernels
 * share a group only if they are identical.
 */
function withGroups(functions: DefinedFunction[]): { definition: DefinedFunction; group: number }[] {
  const groups = new Map<string, number>();
  return functions.map((definition) => {
    const key = definition.isKernel ? definition.statements.map(({ shape }) => shape).join('\n') : 'host';
    const group = groups.get(key) ?? groups.size;
    groups.set(key, group);
    return { definition, group };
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
  const occurrences = new Map<string, Block[]>();
  for (const block of withGroups(functions).flatMap(({ definition, group }) => blocksOf(definition, group))) {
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
