/** What one multiprocessor (SM) of a compute capability holds. Sizes are in bytes. */
export interface Architecture {
  major: number;
  minor: number;
  warps: number;
  blocks: number;
  /** The shared memory with the largest carve-out from the L1 cache. */
  sharedBytes: number;
  /** What the system adds to every block's shared memory. */
  reservedSharedBytes: number;
  /** A block's shared memory is rounded up to a multiple of this. */
  sharedUnitBytes: number;
  /** SMs on the device that stands for the architecture when there is no real one. */
  multiprocessors: number;
}

/** The limits that every architecture from sm_75 onwards shares. */
export const commonLimits = {
  warpSize: 32,
  threadsPerBlock: 1024,
  registers: 65_536,
  registersPerThread: 255,
  /** A warp's registers are rounded up to a multiple of this. */
  registerUnit: 256,
  /** Each scheduler has its own share of the register file, and a warp lives wholly in one share. */
  schedulers: 4,
} as const;

const rows: [capability: number, warps: number, blocks: number, sharedKib: number, multiprocessors: number][] = [
  [75, 32, 16, 64, 40],
  [80, 64, 32, 164, 108],
  [86, 48, 16, 100, 82],
  [87, 48, 16, 164, 16],
  [88, 48, 16, 100, 12],
  [89, 48, 24, 100, 128],
  [90, 64, 32, 228, 132],
  [100, 64, 32, 228, 148],
  [103, 64, 32, 228, 148],
  [110, 48, 24, 228, 20],
  [120, 48, 24, 100, 170],
  [121, 48, 24, 100, 48],
];

export const architectures: ReadonlyMap<string, Architecture> = new Map(
  rows.map(([capability, warps, blocks, sharedKib, multiprocessors]) => [
    `sm_${capability}`,
    {
      major: Math.floor(capability / 10),
      minor: capability % 10,
      warps,
      blocks,
      sharedBytes: sharedKib * 1024,
      reservedSharedBytes: capability < 80 ? 0 : 1024,
      sharedUnitBytes: capability < 80 ? 256 : 128,
      multiprocessors,
    },
  ]),
);

/** Takes a name such as `sm_90`. The `a` and `f` variants add instructions and change no limit. */
export function architectureOf(name: string): Architecture {
  const architecture = architectures.get(name.replace(/[af]$/, ''));
  if (!architecture) throw new Error(`Unknown architecture "${name}". Use ${[...architectures.keys()].join(', ')}.`);
  return architecture;
}

export interface ModelledDevice {
  name: string;
  architecture: string;
  multiprocessors: number;
}

/** The device that the CPU lane presents to programs. */
export const modelledDevice = (architecture = 'sm_90'): ModelledDevice => ({
  name: `Modelled ${architecture} GPU`,
  architecture,
  multiprocessors: architectureOf(architecture).multiprocessors,
});
