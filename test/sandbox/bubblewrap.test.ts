import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox, sandboxSettingsFromEnv } from '../../workers/sandbox/open-sandbox.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { sandboxConformance } from './conformance.ts';

const open = (env: NodeJS.ProcessEnv = {}) =>
  openSandbox(sandboxSettingsFromEnv({ ...process.env, WARPGRADE_SANDBOX: 'bubblewrap', ...env }));

describe('bubblewrap', () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await open();
  });
  sandboxConformance(() => sandbox);

  it('says what to install when it is missing', async () => {
    await expect(open({ PATH: await temporaryFolder() })).rejects.toThrow('apt-get install bubblewrap');
  });

  it('passes on the reason when it cannot start', async () => {
    const folder = await temporaryFolder({ bwrap: '#!/bin/sh\necho "bwrap: no namespaces here" >&2; exit 1' });
    await chmod(join(folder, 'bwrap'), 0o755);
    await expect(open({ PATH: `${folder}:${process.env.PATH}` })).rejects.toThrow('no namespaces here');
  });

  it('shows a tool from outside the system, and not its neighbours', async () => {
    const folder = await temporaryFolder({ 'profiler/ncu': '#!/bin/sh\necho found', secret: 'canary' });
    await chmod(join(folder, 'profiler/ncu'), 0o755);
    const withTool = await open({ PATH: `${folder}/profiler:${process.env.PATH}` });
    const { stdout } = await withTool.run({ command: ['bash', '-c', `ncu; cat ${folder}/secret`] });
    expect(stdout).toBe('found\n');
  });
});
