import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { elfSections, MalformedBinaryError, neededLibraries } from './elf.ts';
import { deviceCode } from './fatbin.ts';

function entry(kind: number, sm: number, payload: string): Buffer {
  const header = Buffer.alloc(64);
  header.writeUInt16LE(kind, 0);
  header.writeUInt32LE(64, 4);
  header.writeBigUInt64LE(BigInt(payload.length), 8);
  header.writeUInt32LE(sm, 28);
  return Buffer.concat([header, Buffer.from(payload)]);
}

function fatbin(...entries: Buffer[]): Buffer {
  const header = Buffer.from('50ed55ba010010000000000000000000', 'hex');
  header.writeBigUInt64LE(BigInt(Buffer.concat(entries).length), 8);
  return Buffer.concat([header, ...entries]);
}

const ptx = '.extern .entry other(.param .u64 p);\n.visible .entry k(\n.param .u64 p\n)\n{ ret; }';
const section = fatbin(entry(2, 75, 'old'), entry(2, 90, 'cubin'), entry(1, 90, `${ptx}\0\0`));
const read = (bytes: Buffer) => deviceCode(new Map([['.nv_fatbin', bytes]]), 'sm_90');

/** Any damage near the headers either still parses or is named as damage. */
function survivesDamage(original: Buffer, offsets: fc.Arbitrary<number>, parse: (bytes: Buffer) => unknown): void {
  const damage = fc.array(fc.tuple(offsets, fc.nat(255)), { maxLength: 6 });
  const length = fc.oneof(fc.constant(original.length), fc.nat(original.length));
  fc.assert(
    fc.property(damage, length, (changes, kept) => {
      const bytes = Buffer.from(original);
      for (const [at, value] of changes) bytes[at] = value;
      try {
        parse(bytes.subarray(0, kept));
      } catch (error) {
        expect(error).toBeInstanceOf(MalformedBinaryError);
      }
    }),
    { numRuns: 2000, seed: 1 },
  );
}

it('takes the code for our architecture, and kernels with a body', () => {
  expect(read(section)).toEqual([{ ptx, cubin: Buffer.from('cubin'), symbols: ['k'] }]);
});

it('refuses a fatbin that claims more than it holds', () => {
  expect(() => read(section.subarray(0, -1))).toThrow(MalformedBinaryError);
});

it('survives a damaged fatbin', () => {
  survivesDamage(section, fc.nat(section.length - 1), read);
});

it('survives a damaged ELF file', () => {
  const elf = readFileSync('/bin/true');
  expect(neededLibraries(elfSections(elf))).toContain('libc.so.6');
  const headers = fc.oneof(fc.nat(63), fc.integer({ min: Number(elf.readBigUInt64LE(40)), max: elf.length - 1 }));
  survivesDamage(elf, headers, (bytes) => neededLibraries(elfSections(bytes)));
});
