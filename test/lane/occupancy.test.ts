import { chmod, readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { architectureOf, architectures } from '../../core/occupancy/architectures.ts';
import { occupancyOf } from '../../core/occupancy/occupancy.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const demands = fc.sample(
  fc.record({
    architecture: fc.constantFrom(...architectures.keys()),
    threads: fc.integer({ min: 1, max: 1024 }),
    registers: fc.oneof(fc.integer({ min: 1, max: 64 }), fc.integer({ min: 1, max: 255 })),
    sharedBytes: fc.oneof(fc.integer({ min: 1, max: 16_384 }), fc.integer({ min: 1, max: 240_000 })),
  }),
  { seed: 7, numRuns: 10_000 },
);

it("gives each limit as the toolkit's cuda_occupancy.h does, on every architecture", async () => {
  const questions = demands.map(({ architecture, threads, registers, sharedBytes }) => {
    const sm = architectureOf(architecture);
    return [sm.major, sm.minor, 32 * sm.warps, sm.sharedBytes, sm.reservedSharedBytes, threads, registers, sharedBytes];
  });
  const folder = await temporaryFolder({
    'reference.cpp': await readFile(new URL('occupancy-reference.cpp', import.meta.url)),
    questions: questions.map((numbers) => numbers.join(' ')).join('\n'),
  });
  await chmod(folder, 0o755);
  const sandbox = await openSandbox(cpuSettings.sandbox);
  const { stdout, stderr, exitCode } = await sandbox.run({
    command: ['sh', '-c', 'nvcc /in/reference.cpp -o /tmp/reference && /tmp/reference </in/questions'],
    mounts: [{ source: folder, target: '/in', mode: 'read' }],
  });
  expect(exitCode, stderr).toBe(0);

  const answers = stdout.trim().split('\n');
  const differing = demands.flatMap((demand, i) => {
    const { blocksPerMultiprocessor, blockLimits } = occupancyOf(demand);
    const ours = [blocksPerMultiprocessor, ...Object.values(blockLimits)].join(' ');
    return ours === answers[i] ? [] : [{ ...demand, ours, theirs: answers[i] }];
  });
  expect(differing.slice(0, 5)).toEqual([]);
});
