import {
  type Evidence,
  type Fact,
  type LaunchProfile,
  type Measurements,
  nowhere,
  type Solution,
  type TaskId,
} from '../../core/evidence/evidence.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';

export function sampleFact(key: string, values: Fact['values'] = {}, line = 20): Fact {
  const [code = key, variant] = key.split('/');
  return { code, ...(variant && { variant }), file: 'main.cu', line, values };
}

/** The shared stores are those of a sequential tree over 2^20 floats in blocks of 256. */
export function sampleMeasurements(changes: Partial<LaunchProfile> = {}): Measurements {
  return {
    own: {
      grid: [4096, 1, 1],
      block: [256, 1, 1],
      fillsDevice: true,
      durationNs: 7744,
      registersPerThread: 16,
      sharedBytesPerBlock: 1024,
      theoreticalOccupancy: 100,
      achievedOccupancy: 80,
      blockLimits: { warps: 8, registers: 16, 'shared-memory': 16, blocks: 32 },
      limiter: 'warps',
      globalLoads: { requests: 32768, sectors: 131072, bytes: 4194304 },
      globalStores: { requests: 4096, sectors: 4096, bytes: 16384 },
      sharedLoads: { requests: 163840, bytes: 16744448 },
      sharedStores: { requests: 81920, bytes: 8372224 },
      loadEfficiency: 100,
      ...changes,
    },
    filled: null,
    spillBytes: 0,
    scatteredAt: nowhere,
    divergentAt: { file: 'main.cu', line: 17 },
  };
}

type Launch = NonNullable<Solution['launch']>;

/** A faultless solution, but for the changes. */
export function sampleSolution(task: TaskId, changes: Partial<Solution> = {}, launch: Partial<Launch> = {}): Solution {
  return {
    task,
    kernel: task,
    file: 'main.cu',
    line: 10,
    status: 'correct',
    auxiliary: false,
    commented: true,
    launch: {
      at: { file: 'main.cu', line: 40 },
      grid: [4096, 1, 1],
      block: [256, 1, 1],
      blockSizeFrom: 'fixed',
      elementBytes: 4,
      usesSharedMemory: task === 'reduction' || task === 'gemm',
      usesShuffles: false,
      usesSharedAtomics: false,
      ...launch,
    },
    facts: [],
    doubts: [],
    measurements: sampleMeasurements(),
    notMeasured: null,
    ...changes,
  };
}

/** These solutions, and a faultless one for each task that they leave out. */
export function sampleEvidence(solutions: Solution[] = [], changes: Partial<Evidence> = {}): Evidence {
  const rest = Object.keys(defaultRubric.tasks).filter((id) => !solutions.some(({ task }) => task === id));
  return {
    version: 1,
    lane: 'gpu',
    device: { name: 'Sample GPU', architecture: 'sm_90' },
    tools: {},
    seed: '00',
    programs: ['main'],
    facts: [],
    doubts: [],
    solutions: [...solutions, ...rest.map((task) => sampleSolution(task))],
    unaccounted: [],
    timings: {},
    ...changes,
  };
}
