import { readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Card } from '../../workers/lanes/gpu/lease/lease.ts';
import type { Trial } from '../../workers/lanes/lane.ts';
import type { ReplayerSetup } from '../../workers/lanes/replayer.ts';
import type { Job, Outcome } from '../../workers/sandbox/job/sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

export const captured = (path: string): string => readFileSync(join(packageRoot, 'test/fixtures/h100', path), 'utf8');

/** The version of compute-sanitizer that the captures come from. */
export const sanitizerVersion = '2025.3.1.0';
export const cardNamed = (uuid: string): Card => ({ uuid, totalBytes: 80 * 2 ** 30, freeBytes: 79 * 2 ** 30 });

/** What one process of the replayer, under a tool, left behind. */
export interface ToolRun {
  report?: string;
  results: object[];
  stderr?: string;
}

export const passed = { status: 'ok', error: '', outputs: [] };
export const crashed = { status: 'crashed', error: 'CUDA_ERROR_LAUNCH_FAILED', outputs: [] };

export function capturedRun(file: string): ToolRun & { report: string; kernels: string[] } {
  return { ...JSON.parse(captured(`tools/${file.replace(/\w+$/, 'json')}`)), report: captured(`tools/${file}`) };
}

export function trialOf(symbol: string): Trial {
  return {
    buffers: [],
    steps: [
      {
        kind: 'launch',
        module: { ptx: 'a.ptx', cubin: 'a.cubin', kernels: [] },
        symbol,
        grid: [4, 1, 1],
        block: [256, 1, 1],
        sharedBytes: 0,
        cooperative: false,
        parameters: Buffer.alloc(0),
        parameterOffsets: [],
        pointers: [],
      },
    ],
  };
}

/** A sandbox that answers each plan from `answer`. `asked` lists every job with the kernels of its plan. */
export function playingBack(answer: (kernels: string[]) => ToolRun) {
  const asked: { job: Job; kernels: string[] }[] = [];
  async function run(job: Job): Promise<Outcome> {
    const plan = job.mounts?.find(({ target }) => target === '/plan')?.source;
    const out = job.collectInto;
    if (!plan || !out) throw new Error(`Not a job of the replayer's: ${job.command.join(' ')}`);
    const kernels = [...((await readFile(join(plan, 'plan.txt'), 'utf8')).match(/_Z\w+/g) ?? [])];
    asked.push({ job, kernels });
    const { report, results, stderr = '' } = answer(kernels);
    if (report !== undefined) await writeFile(join(out, 'report'), report);
    for (const [id, result] of results.entries()) await writeFile(join(out, `${id}.json`), JSON.stringify(result));
    return { exitCode: stderr ? 1 : 0, stoppedBy: null, stdout: '', stderr, truncated: false };
  }
  const setup: ReplayerSetup = {
    sandbox: { name: 'bubblewrap', run },
    allowance: graderSettingsFromEnv({}).allowance,
    mounts: [],
    pathOf: ({ cubin }) => `/${cubin}`,
  };
  return { setup, asked };
}
