import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import type { Grader } from '../../workers/grader/grader.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { withProcessPool } from '../../workers/grader/process-pool.ts';
import type { Stage } from '../../workers/pipeline/progress.ts';
import type { ResultCache } from '../../workers/system/result-cache.ts';
import { sumAfter } from '../limits/greedy.ts';
import { writeCase } from '../support/corpus.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

let own: Grader;
let pooled: Grader;
const source = await mkdtemp(join(tmpdir(), 'pool-'));
const built = await mkdtemp(join(tmpdir(), 'pool-'));

async function poolProcesses(): Promise<number[]> {
  const read = (pid: string, name: string) => readFile(`/proc/${pid}/${name}`, 'utf8').catch(() => '');
  const isOurs = async (pid: string) =>
    (await read(pid, 'cmdline')).includes('pool-process.js') &&
    (await read(pid, 'status')).includes(`PPid:\t${process.pid}\n`);
  const pids = await Promise.all((await readdir('/proc')).map(async (pid) => ((await isOurs(pid)) ? Number(pid) : [])));
  return pids.flat();
}

beforeAll(async () => {
  own = await openGrader(cpuSettings);
  pooled = withProcessPool(own, cpuSettings, { idleMs: 1 });
  writeCase({ files: { 'sum.cu': sumAfter('') } }, source);
  await pooled.build(source, built);
});
afterAll(() => Promise.all([source, built].map((folder) => rm(folder, { recursive: true }))));

it("gives the worker's own evidence, with its progress, and uses the worker's cache", async () => {
  const kept = new Map<string, Buffer>();
  const cache: ResultCache = {
    get: async (key) => kept.get(key) ?? null,
    put: async (key, value) => void kept.set(key, value),
  };
  const stages: Stage[] = [];
  const evidence = await pooled.examine(built, 'seed', { progress: (stage) => stages.push(stage), cache });
  expect({ ...evidence, timings: {} }).toEqual({ ...(await own.examine(built, 'seed')), timings: {} });
  expect(stages.toSorted()).toEqual(['experiment', 'observe', 'profile', 'recognise', 'validate']);
  expect(await pooled.examine(built, 'other', { cache })).toMatchObject({ reused: [{ seed: 'seed' }] });
  expect(await pooled.study(built, 'seed', evidence, await temporaryFolder())).toEqual(
    await own.study(built, 'seed', evidence, await temporaryFolder()),
  );
});

it('examines in as many processes as it has work, and then keeps one', async () => {
  const counts: Promise<number[]>[] = [];
  const count = (stage: Stage) => stage === 'observe' && counts.push(poolProcesses());
  await Promise.all(['a', 'b'].map((seed) => pooled.examine(built, seed, { progress: count })));
  expect(await counts[0]).toHaveLength(2);
  await vi.waitFor(async () => expect(await poolProcesses()).toHaveLength(1), 120_000);
});

it('passes on the cause of a failure, on either side', async () => {
  await expect(pooled.examine(await temporaryFolder(), 'seed')).rejects.toThrow('built.json');
  const away: ResultCache = { get: () => Promise.reject(new Error('Postgres is away')), put: async () => {} };
  await expect(pooled.examine(built, 'seed', { cache: away })).rejects.toThrow('Postgres is away');
});

it('outlasts a signal to stop, fails the examination of a process that is killed, and does the next', async () => {
  const signalling = (signal: string): ResultCache => ({
    async get() {
      for (const pid of await poolProcesses()) process.kill(pid, signal);
      return null;
    },
    put: async () => {},
  });
  await expect(pooled.examine(built, 'seed', { cache: signalling('SIGKILL') })).rejects.toThrow('ended with SIGKILL');
  const { solutions } = await pooled.examine(built, 'seed', { cache: signalling('SIGTERM') });
  expect(solutions).toMatchObject([{ status: 'correct' }]);
});
