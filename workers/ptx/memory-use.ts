import {
  type Instruction,
  instructionsOf,
  isType,
  layOut,
  type Operand,
  type PtxFunction,
  type PtxModule,
} from './syntax.ts';

export interface Access {
  read: boolean;
  written: boolean;
  /** The memory is written by a plain store, and not only by atomics. */
  isStored?: boolean;
  /** The PTX type of the first access, such as `f32`. */
  type: string | null;
  firstRead?: Instruction | undefined;
}

/** What a kernel's code can do to memory, from following each address back to where it came from. */
export interface MemoryUse {
  /** By byte offset in the packed parameters, or by the name of a `__constant__` or `__device__` variable. */
  accesses: Map<number | string, Access>;
  /** Some address could not be followed, so any pointer may be read, and written unless it is const. */
  untracked: boolean;
  /** The PTX type of each parameter or struct field that is loaded, by byte offset. */
  fields: Map<number, string>;
}

const carriers = new Set(['mov', 'cvta', 'add', 'sub', 'selp', 'mad', 'and', 'or']);
const ownSpaces = /^(shared|local|param)/;

export const namesIn = (operand: Operand | undefined): string[] => {
  if (operand?.kind === 'name') return [operand.name];
  if (operand?.kind === 'address') return operand.base ? [operand.base] : [];
  return operand?.kind === 'vector' || operand?.kind === 'list' ? operand.items.flatMap(namesIn) : [];
};

/** The kernel's instructions and those of every function that it can call. */
export function reachableInstructions(module: PtxModule, kernel: PtxFunction): Instruction[] {
  const reached = new Set([kernel]);
  for (const ptxFunction of reached) {
    for (const { opcode, operands } of instructionsOf(ptxFunction)) {
      if (opcode !== 'call') continue;
      for (const name of operands.flatMap(namesIn)) reached.add(module.functions.get(name) ?? kernel);
    }
  }
  return [...reached].flatMap(instructionsOf);
}

/** Where an address comes from: a byte offset in the parameters, or a variable's name. */
type Origin = number | string;

/** The origin of a generic address into shared or local memory, which belongs to no buffer. */
const ownMemory = '';

const isOnOwnSpace = ({ modifiers }: Instruction): boolean => modifiers.some((modifier) => ownSpaces.test(modifier));

/** Gives each register the origins of all the registers that flow into it. */
function propagate(origins: Map<string, Set<Origin>>, flows: Map<string, string[]>): void {
  const pending = [...origins.keys()];
  for (let from = pending.pop(); from !== undefined; from = pending.pop()) {
    for (const to of flows.get(from) ?? []) {
      const merged = new Set([...(origins.get(to) ?? []), ...(origins.get(from) ?? [])]);
      if (merged.size > (origins.get(to)?.size ?? 0)) pending.push(to);
      origins.set(to, merged);
    }
  }
}

/** Follows the kernel's parameters and the module's variables through the arithmetic that makes addresses of them. */
function traceAddresses(module: PtxModule, kernel: PtxFunction, instructions: Instruction[]) {
  const own = new Set(instructionsOf(kernel));
  const offsets = new Map(layOut(kernel.parameters).map(({ variable, offset }) => [variable.name, offset]));
  const symbols = new Set(
    module.variables.filter(({ space }) => space === 'const' || space === 'global').map(({ name }) => name),
  );
  // Functions number their registers alike, so a callee's are kept apart from the kernel's.
  const key = (instruction: Instruction, name: string): string =>
    own.has(instruction) || symbols.has(name) ? name : `callee ${name}`;
  const origins = new Map<string, Set<Origin>>([...symbols].map((name) => [name, new Set([name])]));
  const flows = new Map<string, string[]>();
  const fields: MemoryUse['fields'] = new Map();

  for (const instruction of instructions) {
    const { opcode, modifiers, operands } = instruction;
    const [target, source] = operands;
    const base = source?.kind === 'address' ? offsets.get(source.base ?? '') : undefined;
    if (opcode === 'ld' && source?.kind === 'address' && base !== undefined) {
      const type = modifiers.findLast(isType) ?? 'b8';
      for (const [i, name] of namesIn(target).entries()) {
        const offset = base + source.offset + (i * Number(type.slice(1))) / 8;
        fields.set(offset, type);
        if (type.endsWith('64')) origins.set(name, new Set([offset]));
      }
    } else if (opcode === 'cvta' && isOnOwnSpace(instruction)) {
      for (const name of namesIn(target)) origins.set(key(instruction, name), new Set([ownMemory]));
    } else if (carriers.has(opcode)) {
      // Only the addend of a multiply-add can be an address.
      for (const from of operands.slice(opcode === 'mad' ? 3 : 1).flatMap(namesIn)) {
        const targets = flows.get(key(instruction, from)) ?? [];
        targets.push(...namesIn(target).map((name) => key(instruction, name)));
        flows.set(key(instruction, from), targets);
      }
    }
  }
  propagate(origins, flows);
  return { fields, originsOf: (instruction: Instruction, name: string) => origins.get(key(instruction, name)) };
}

function withInstruction(earlier: Access | undefined, instruction: Instruction): Access {
  const { opcode, modifiers } = instruction;
  const stores = opcode === 'st' || modifiers.includes('store');
  const access = earlier ?? { read: false, written: false, type: modifiers.findLast(isType) ?? null };
  access.read ||= !stores;
  if (!stores) access.firstRead ??= instruction;
  access.isStored ||= stores;
  access.written ||= stores || opcode === 'atom' || opcode === 'red';
  return access;
}

export function memoryUseOf(module: PtxModule, kernel: PtxFunction): MemoryUse {
  const instructions = reachableInstructions(module, kernel);
  const { originsOf, fields } = traceAddresses(module, kernel, instructions);
  const use: MemoryUse = { accesses: new Map(), untracked: false, fields };
  for (const instruction of instructions) {
    const { opcode, operands } = instruction;
    // `cp` and `wmma` may name shared memory and still take a global address.
    if (isOnOwnSpace(instruction) && opcode !== 'cp' && opcode !== 'wmma') continue;
    const address = operands.findLast((operand) => operand.kind === 'address');
    if (!address) continue;
    const origins = originsOf(instruction, address.base ?? '');
    use.untracked ||= !origins && opcode !== 'cp' && !isOnOwnSpace(instruction);
    for (const origin of origins ?? []) {
      if (origin !== ownMemory) use.accesses.set(origin, withInstruction(use.accesses.get(origin), instruction));
    }
  }
  return use;
}
