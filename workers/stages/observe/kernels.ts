import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { nowhere, type Place } from '../../../core/evidence/evidence.ts';
import type { ElementType } from '../../../core/tasks/reference/element.ts';
import type { Built, CompiledKernel, DeviceModule, Program, SourceKernel } from '../../programs/built.ts';
import { placeOf } from '../../programs/places.ts';
import type { PythonKernel } from '../../programs/python-kernel.ts';
import type { DeclaredParameter } from '../../programs/signature.ts';
import { parseSignature } from '../../programs/signature.ts';
import { type DataUse, dataUseOf } from '../../ptx/data-use.ts';
import { endOfLongestLoop } from '../../ptx/loops.ts';
import { type Access, memoryUseOf, namesIn, reachableInstructions } from '../../ptx/memory-use.ts';
import { parsePtx } from '../../ptx/parse.ts';
import { placeOfInstruction } from '../../ptx/place.ts';
import {
  bytesOfType,
  type Instruction,
  instructionsOf,
  isType,
  layOut,
  type PtxFunction,
  type PtxModule,
} from '../../ptx/syntax.ts';

export interface BufferUse {
  read: boolean;
  written: boolean;
  /** The buffer is written by a plain store, and not only by atomics. */
  isStored?: boolean | undefined;
  type: ElementType;
  readAt?: Place | null | undefined;
  /** The code could not be followed, so this is only the most that the kernel may do. */
  isAssumed?: boolean;
  /** The buffer is a variable whose declaration gives it no value. */
  startsAsZero?: boolean;
}

/** What can be told about a compiled kernel without running it. */
export interface Kernel extends CompiledKernel, DataUse {
  name: string;
  module: DeviceModule;
  place: Place;
  source: SourceKernel | null;
  /** The kernel's code is the toolkit's, as with Thrust and CUB, and not the student's. */
  fromLibrary: boolean;
  parameters: { offset: number; bytes: number; isPointer: boolean }[];
  /** Parameters and struct fields that may be numbers, by byte offset. */
  numbers: Map<number, ElementType>;
  /** By a pointer's byte offset, or a variable's name. A pointer that is never followed is absent. */
  buffers: Map<number | string, BufferUse>;
  uses: Record<
    | 'shared'
    | 'shuffles'
    | 'sharedAtomics'
    | 'volatileShared'
    | 'lowPrecision'
    | 'tf32'
    | 'printf'
    | 'descriptors'
    | 'blockIndex'
    | 'gridSize',
    boolean
  >;
  /** The floating-point numbers that are written into its arithmetic. */
  literals: number[];
  /** The width of the kernel's stores to shared memory, which may differ from that of its input. */
  sharedElementBytes: number | null;
  /** Where findings point. Each is the kernel's own place if it has no such code. */
  lines: Record<'globalLoad' | 'sharedStore' | 'exponential' | 'mainLoop', Place>;
  /** Whether any of its code, or of the functions that it calls, comes from that line. */
  hasCodeAt(place: Place): boolean;
  /** Present for a kernel that a Python program compiled. */
  python?: PythonKernel;
}

const ptxTypes: Record<string, ElementType> = { f16: 'f16', f32: 'f32', f64: 'f64', s8: 'i8', u8: 'u8', b8: 'u8' };

/** PTX has no signed loads to speak of, and newer compilers load floats as plain bits. */
function elementTypeOf(ptxType: string | null, floats: Set<string>): ElementType {
  const bits = /16|64/.exec(ptxType ?? '')?.[0] ?? '32';
  const float = ptxType?.startsWith('u') || ptxType?.startsWith('s') ? false : floats.has(`f${bits}`);
  return ptxTypes[ptxType ?? ''] ?? (`${float ? 'f' : 'i'}${bits}` as ElementType);
}

const matching = (instructions: Instruction[], opcodes: RegExp, modifier = /(?:)/): Instruction[] =>
  instructions.filter(({ opcode, modifiers }) => opcodes.test(opcode) && modifier.test(modifiers.join('.')));

function featuresUsedBy(instructions: Instruction[]): Kernel['uses'] {
  const has = (opcodes: RegExp, modifier?: RegExp): boolean => matching(instructions, opcodes, modifier).length > 0;
  const reads = (register: string): boolean =>
    instructions.some(({ operands }) => operands.flatMap(namesIn).some((name) => name.startsWith(register)));
  const storesAndLoadsShared = has(/^(st|cp)$/, /shared/) && has(/^(ld|ldmatrix|wmma)$/, /shared/);
  return {
    shared: has(/^(atom|red|cvta)$/, /shared/) || storesAndLoadsShared,
    shuffles: has(/^(shfl|redux)$/),
    sharedAtomics: has(/^(atom|red)$/, /shared/),
    volatileShared: has(/^ld$/, /volatile/),
    // A texture or a tensor map leads to its array through a descriptor.
    descriptors: has(/^(tex|tld4|suld|sust|sured|tensormap)$/) || has(/^cp$/, /tensor/),
    blockIndex: reads('%ctaid'),
    gridSize: reads('%nctaid'),
    lowPrecision: has(/./, /f16|tf32/),
    tf32: has(/mma$/, /tf32/),
    printf: matching(instructions, /^call$/).some(({ operands }) => operands.flatMap(namesIn).includes('vprintf')),
  };
}

/** PTX writes a floating-point number as its bits: `0f` and eight hexadecimal digits, or `0d` and sixteen. */
function literalsOf(instructions: Instruction[]): number[] {
  const texts = matching(instructions, /^(add|sub|mul|fma|div|mov)$/)
    .flatMap(({ operands }) => operands)
    .flatMap((operand) => (operand.kind === 'number' && /^0[fd]/i.test(operand.text) ? operand.text : []));
  const values = texts.map((text) => {
    const bits = Buffer.from(text.slice(2), 'hex');
    return bits.length === 8 ? bits.readDoubleBE() : bits.readFloatBE();
  });
  return [...new Set(values)].filter((value) => value !== 0 && Number.isFinite(value));
}

/** Works out which parameters are numbers and which are buffers, from the signature and from what the code does. */
function interfaceOf(
  declared: DeclaredParameter[],
  ptx: PtxModule,
  entry: PtxFunction,
  instructions: Instruction[],
): Pick<Kernel, 'parameters' | 'numbers' | 'buffers'> {
  const floats = new Set(matching(instructions, /^(add|mul|fma)$/, /f\d/).flatMap(({ modifiers }) => modifiers));
  const use = memoryUseOf(ptx, entry);
  const layout = layOut(entry.parameters).map((slot, i) => ({ ...slot, parameter: declared[i] }));
  const usage = ({ read, written, isStored, type, firstRead }: Access): BufferUse => ({
    read,
    written,
    isStored,
    type: elementTypeOf(type, floats),
    readAt: firstRead && placeOfInstruction(ptx, firstRead),
  });

  const numbers = new Map([...use.fields].map(([offset, type]) => [offset, elementTypeOf(type, new Set())]));
  const buffers = new Map<number | string, BufferUse>();
  for (const [origin, access] of use.accesses) {
    const startsAsZero = ptx.variables.some((variable) => variable.name === origin && variable.initial.length === 0);
    buffers.set(origin, { ...usage(access), startsAsZero });
  }
  for (const { offset, variable, parameter } of layout) {
    if (parameter?.isPointer) {
      const most = usage({ read: true, written: !parameter.isConst, type: null });
      const assumed = use.untracked ? { ...most, isAssumed: true } : null;
      const found = buffers.get(offset) ?? assumed;
      if (found) buffers.set(offset, { ...found, type: parameter.type ?? found.type });
      numbers.delete(offset);
    } else if (!variable.isArray) {
      numbers.set(offset, parameter?.type ?? elementTypeOf(variable.type, new Set()));
    }
  }
  const parameters = layout.map(({ offset, variable, parameter }) => ({
    offset,
    bytes: variable.bytes,
    isPointer: parameter?.isPointer ?? false,
  }));
  return { parameters, numbers, buffers };
}

/** Finds a compiled kernel in the student's source, by its name and by the first line that its code comes from. */
function locate(
  name: string,
  ptx: PtxModule,
  entry: PtxFunction,
  built: Built,
): Pick<Kernel, 'place' | 'source' | 'fromLibrary'> {
  const outermost = instructionsOf(entry).map((instruction) => ({
    ...instruction,
    lines: instruction.lines.slice(-1),
  }));
  const first = outermost.map((instruction) => placeOfInstruction(ptx, instruction)).find(Boolean) ?? null;
  const namesakes = built.kernels.filter((kernel) => kernel.name === name && kernel.file === first?.file);
  const source = namesakes.find(({ endLine }) => endLine >= (first?.line ?? 0)) ?? namesakes.at(-1) ?? null;
  return {
    place: source ? { file: source.file, line: source.line } : (first ?? nowhere),
    source,
    fromLibrary: first === null && outermost.some(({ lines }) => lines.length > 0),
  };
}

/** `declaration` is for a kernel whose name and parameters cannot be read from a C++ signature. */
export function describeKernel(
  compiled: CompiledKernel,
  module: DeviceModule,
  { ptx, entry }: { ptx: PtxModule; entry: PtxFunction },
  built: Built,
  declaration = parseSignature(compiled.signature),
): Kernel {
  const { name, parameters: declared } = declaration;
  const instructions = reachableInstructions(ptx, entry);
  const location = locate(name, ptx, entry, built);
  const lineOf = (instruction: Instruction | undefined): Place =>
    (instruction && placeOfInstruction(ptx, instruction)) ?? location.place;
  const sharedStores = matching(instructions, /^st$/, /shared/);
  // The first store to shared memory fills it. A reduction's tree is in the stores on later lines.
  const treeStore = sharedStores.find((store) => lineOf(store).line !== lineOf(sharedStores[0]).line);
  const storedType = sharedStores.at(-1)?.modifiers.findLast(isType);

  return {
    ...compiled,
    ...location,
    ...interfaceOf(declared, ptx, entry, instructions),
    ...dataUseOf(instructions),
    name,
    module,
    uses: featuresUsedBy(instructions),
    literals: literalsOf(instructions),
    sharedElementBytes: storedType ? bytesOfType(storedType) : null,
    lines: {
      globalLoad: lineOf(matching(instructions, /^ld$/, /global/)[0]),
      sharedStore: lineOf(treeStore ?? sharedStores[0]),
      exponential: lineOf(matching(instructions, /^ex2$/)[0]),
      mainLoop: lineOf(endOfLongestLoop(entry)),
    },
    hasCodeAt: ({ file, line }) =>
      instructions.some(({ lines }) =>
        lines.some((from) => from.line === line && placeOf(ptx.files.get(from.file), line)?.file === file),
      ),
  };
}

/** A program's kernels by symbol. */
export async function kernelsOf(program: Program, built: Built, folder: string): Promise<Map<string, Kernel>> {
  const kernels = new Map<string, Kernel>();
  for (const module of program.modules) {
    const ptx = parsePtx(await readFile(join(folder, module.ptx), 'utf8'));
    for (const compiled of module.kernels) {
      const entry = ptx.functions.get(compiled.symbol);
      if (entry?.body && !kernels.has(compiled.symbol))
        kernels.set(compiled.symbol, describeKernel(compiled, module, { ptx, entry }, built));
    }
  }
  return kernels;
}
