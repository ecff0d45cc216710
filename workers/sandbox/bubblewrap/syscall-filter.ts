import { NoSandboxError } from '../job/sandbox-error.ts';

interface SyscallTable {
  audit: number;
  clone: number;
  unshare: number;
  /** add_key, request_key, keyctl, bpf and perf_event_open. */
  refused: number[];
}

const tables: Partial<Record<NodeJS.Architecture, SyscallTable>> = {
  x64: { audit: 0xc000003e, clone: 56, unshare: 272, refused: [248, 249, 250, 321, 298] },
  arm64: { audit: 0xc00000b7, clone: 220, unshare: 97, refused: [217, 218, 219, 280, 241] },
};
const ioUringSetup = 425;
// clone3 keeps its flags behind a pointer, where a filter cannot see them. When it is refused, the C library falls back
// to clone.
const clone3 = 435;
const firstX32Call = 0x40000000;
const newUserNamespace = 0x10000000;

type Instruction = [opcode: number, skipIfTrue: number, skipIfFalse: number, operand: number];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const allow: Instruction = [0x06, 0, 0, 0x7fff0000];
const notPermitted: Instruction = [0x06, 0, 0, 0x00050001];
const notImplemented: Instruction = [0x06, 0, 0, 0x00050026];
const ifEqual = 0x15;
const ifAtLeast = 0x35;
const ifAnyBit = 0x45;

/**
 * A seccomp program that refuses new user namespaces, in which a job could mount a file system of any size,
 * and kernel interfaces that coursework never needs. Docker's default profile does the same.
 */
export function syscallFilter(): Buffer {
  const table = tables[process.arch];
  if (!table) throw new NoSandboxError(`The bubblewrap sandbox runs on x64 and arm64, not on ${process.arch}.`);
  const program: Instruction[] = [
    load(4),
    [ifEqual, 1, 0, table.audit],
    notImplemented,
    load(0),
    [ifAtLeast, 0, 1, firstX32Call],
    notImplemented,
    ...[...table.refused, ioUringSetup, clone3].flatMap((call): Instruction[] => [
      [ifEqual, 0, 1, call],
      notImplemented,
    ]),
    [ifEqual, 1, 0, table.clone],
    [ifEqual, 0, 3, table.unshare],
    load(16),
    [ifAnyBit, 0, 1, newUserNamespace],
    notPermitted,
    allow,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([opcode, skipIfTrue, skipIfFalse, operand], i) => {
    bytes.writeUInt16LE(opcode, i * 8);
    bytes.writeUInt8(skipIfTrue, i * 8 + 2);
    bytes.writeUInt8(skipIfFalse, i * 8 + 3);
    bytes.writeUInt32LE(operand, i * 8 + 4);
  });
  return bytes;
}
