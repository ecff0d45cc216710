/** The order of these two lists is that of the enums in native/engine/machine.h. */
export const flows = ['plain', 'yields', 'branch', 'exit', 'barrier', 'collective'] as const;
export const spaces = ['global', 'shared', 'local', 'generic', 'uniform'] as const;
export type Space = (typeof spaces)[number];

/** A word offset into a warp's register file. */
export type Slot = number;

/** One engine instruction. native/engine says what each name does with the five slots and the immediate. */
export interface Op {
  name: string;
  /** The PTX instruction that the op is part of. */
  source: string;
  flow: (typeof flows)[number];
  space: Space;
  wideAddress: boolean;
  count: number;
  polls: boolean;
  guard: Slot;
  negated: boolean;
  d: Slot;
  a: Slot;
  b: Slot;
  c: Slot;
  e: Slot;
  immediate: number;
  /** An index into the build's source lines, or -1. */
  line: number;
  target?: Label;
}

/** A position in the code, known by its identity. */
export type Label = { label: string };

/** Ends the lowering of one instruction, which then fails only if a thread reaches it. */
export class Unsupported extends Error {}

/** A register that is filled before the kernel starts: a literal (`-`), a variable's address (`&name`) or a special. */
export interface Preset {
  slot: Slot;
  wide: boolean;
  special: string;
  value: bigint;
}

const lanes = 32;

/** Hands out slots. A predicate needs one word, and a register one or two for each lane. */
export class RegisterFile {
  words = 0;
  readonly presets = new Map<string, Preset>();
  private nextPredicate = 0;
  private readonly temporaries: Slot[] = [];
  private temporariesInUse = 0;

  register(wide: boolean): Slot {
    const slot = this.words;
    this.words += wide ? 2 * lanes : lanes;
    return slot;
  }

  predicate(): Slot {
    if (this.nextPredicate % lanes === 0) this.nextPredicate = this.register(false);
    return this.nextPredicate++;
  }

  preset(special: string, value: bigint | number, wide: boolean): Slot {
    const bits = BigInt.asUintN(wide ? 64 : 32, BigInt(value));
    const key = `${special} ${bits} ${wide}`;
    const preset = this.presets.get(key) ?? { slot: this.register(wide), wide, special, value: bits };
    this.presets.set(key, preset);
    return preset.slot;
  }

  /** Holds a value of any width until `releaseTemporaries`. */
  temporary(): Slot {
    const slot = this.temporaries[this.temporariesInUse] ?? this.register(true);
    this.temporaries[this.temporariesInUse++] = slot;
    return slot;
  }

  isTemporary(slot: Slot): boolean {
    return this.temporaries.includes(slot);
  }

  releaseTemporaries(): void {
    this.temporariesInUse = 0;
  }
}
