import { namesIn } from './memory-use.ts';
import type { Instruction } from './syntax.ts';

/** What a kernel does with the values that it reads from arrays. */
export interface DataUse {
  /**
   * The values go into an address, as in a histogram. No task does that, and such a kernel may fault on our data even
   * if it is sound.
   */
  indexesByData: boolean;
  /** The values are stored again with no arithmetic, as in a copy, a transposition or the padding of an image. */
  onlyMovesData: boolean;
  /** The values are compared and never added, as in a maximum or a sort. */
  onlyComparesData: boolean;
  /** Values that passed through shared memory are added to each other, as in a tree. True where that cannot be told. */
  sumsSharedData: boolean;
}

const isData = ({ opcode, modifiers }: Instruction): boolean =>
  opcode === 'ld' && !modifiers.some((modifier) => /^(param|local|const)/.test(modifier));

/** The registers whose value comes, in any way, from what these loads read. */
function registersFrom(loads: Instruction[], instructions: Instruction[]): Set<string> {
  const flows = new Map<string, string[]>();
  for (const { operands } of instructions) {
    const [target, ...sources] = operands;
    if (target?.kind === 'address') continue;
    for (const name of sources.flatMap(namesIn)) {
      const targets = flows.get(name) ?? [];
      targets.push(...namesIn(target));
      flows.set(name, targets);
    }
  }
  const derived = new Set(loads.flatMap(({ operands }) => namesIn(operands[0])));
  for (const name of derived) for (const target of flows.get(name) ?? []) derived.add(target);
  return derived;
}

function sumsSharedData(instructions: Instruction[]): boolean {
  const onShared = instructions.filter(({ modifiers }) => modifiers.some((modifier) => modifier.startsWith('shared')));
  // An atomic sums there by itself, and after `cvta` any load may be from shared memory.
  if (onShared.some(({ opcode }) => opcode !== 'ld' && opcode !== 'st')) return true;
  const derived = registersFrom(
    onShared.filter(({ opcode }) => opcode === 'ld'),
    instructions,
  );
  const termsOf = ({ operands }: Instruction): number =>
    operands.slice(1).filter((operand) => namesIn(operand).some((name) => derived.has(name))).length;
  // With shuffles, the sum of a block of two warps takes a single value from shared memory.
  const leastTerms = instructions.some(({ opcode }) => opcode === 'shfl' || opcode === 'redux') ? 1 : 2;
  return instructions.some(
    (instruction) => /^(add|sub|fma|mad|redux|call)$/.test(instruction.opcode) && termsOf(instruction) >= leastTerms,
  );
}

export function dataUseOf(instructions: Instruction[]): DataUse {
  const derived = registersFrom(instructions.filter(isData), instructions);
  const holdsData = (operand: Instruction['operands'][number]): boolean =>
    namesIn(operand).some((name) => derived.has(name));
  const moves = ({ opcode, operands }: Instruction): boolean =>
    opcode !== 'call' && (/^(ld|st|mov|cvt|selp)$/.test(opcode) || !operands.slice(1).some(holdsData));
  const onData = instructions
    .filter(({ operands }) => operands.slice(1).some(holdsData))
    .map(({ opcode, modifiers }) => [opcode, ...modifiers].join('.'));
  return {
    onlyComparesData:
      onData.some((name) => /\b(min|max|setp)\b/.test(name)) &&
      !onData.some((name) => /\b(add|sub|fma|mad|mul|call)\b/.test(name)),
    indexesByData: instructions.some(({ operands }) =>
      operands.some((one) => one.kind === 'address' && holdsData(one)),
    ),
    onlyMovesData: derived.size > 0 && instructions.every(moves),
    sumsSharedData: sumsSharedData(instructions),
  };
}
