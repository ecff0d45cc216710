import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import type { Sandbox } from '../../../workers/sandbox/job/sandbox.ts';
import { listCards, parseCards } from './nvidia-smi.ts';

// Written in nvidia-smi's format, not captured from it.
const desktop =
  '0, GPU-aaaa-1111, NVIDIA GeForce RTX 4070 Ti SUPER, 8.9, 580.95.05, 16376, 531, Enabled, Default, Disabled\n';

it('reads a card', () => {
  expect(parseCards(desktop)).toEqual([
    {
      index: 0,
      uuid: 'GPU-aaaa-1111',
      name: 'NVIDIA GeForce RTX 4070 Ti SUPER',
      capability: 8.9,
      driver: 580,
      totalMiB: 16376,
      usedMiB: 531,
      drivesDisplay: true,
      shareable: true,
      persistent: false,
    },
  ]);
});

it.each([
  ['Enabled', true],
  ['[N/A]', null],
])('reads a persistence mode of %s', (mode, persistent) => {
  expect(parseCards(desktop.replace('Disabled', mode))).toMatchObject([{ persistent }]);
});

it('leaves unknown what the driver would not say', () => {
  const row = '1, GPU-bbbb, NVIDIA GB10, 12.1, 581.29, [N/A], [Insufficient Permissions], [N/A], Exclusive_Process\r\n';
  expect(parseCards(row)).toMatchObject([
    { index: 1, capability: 12.1, totalMiB: null, usedMiB: null, drivesDisplay: false, shareable: false },
  ]);
});

it('takes no message for a card', () => {
  expect(parseCards('Field "compute_cap" is not a valid field to query.\n\n')).toEqual([]);
  expect(parseCards('Failed to initialize NVML: Driver/library version mismatch\n')).toEqual([]);
  expect(parseCards(`Unable to determine the device handle for GPU1: Unknown Error\n${desktop}`)).toHaveLength(1);
});

it('asks the host, and a job where the host has no nvidia-smi', async () => {
  const outcome = { exitCode: 0, stoppedBy: null, stderr: '', truncated: false };
  const withGpu: Sandbox = { name: 'docker', run: async () => ({ ...outcome, stdout: desktop }) };
  const refusing: Sandbox = { name: 'docker', run: () => Promise.reject(new Error('could not select device driver')) };
  const bare = await temporaryFolder();
  const host = await temporaryFolder({ 'nvidia-smi': `#!/bin/sh\necho ${desktop}` });
  await chmod(join(host, 'nvidia-smi'), 0o755);
  expect(await listCards(refusing, host)).toHaveLength(1);
  expect(await listCards(withGpu, bare)).toHaveLength(1);
  expect(await listCards(refusing, bare)).toEqual([]);
});
