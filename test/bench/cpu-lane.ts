// Times the cpu lane on the model submission, and its engine on that submission's matrix product at 512³.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { openEngine } from '../../workers/lanes/cpu/engine.ts';
import type { Trial } from '../../workers/lanes/lane.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { readBuilt } from '../../workers/stages/build/build.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withBuilt } from '../support/run-programs.ts';

/** The memory of a process and all its descendants, with shared pages divided among their users. */
async function memoryMib(pid: string): Promise<number> {
  const read = (file: string): Promise<string> => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');
  const threads = await readdir(`/proc/${pid}/task`).catch(() => []);
  const children =
    (await Promise.all(threads.map((thread) => read(`task/${thread}/children`)))).join(' ').match(/\d+/g) ?? [];
  const own = Number(/^Pss:\s*(\d+)/m.exec(await read('smaps_rollup'))?.[1] ?? 0) / 1024;
  return (await Promise.all(children.map(memoryMib))).reduce((total, mib) => total + mib, own);
}

const settings = graderSettingsFromEnv({ ...process.env, WARPGRADE_LANE: 'cpu' });
const grader = await openGrader(settings);
let peak = 0;
const sampler = setInterval(async () => {
  const mib = await memoryMib(String(process.pid));
  peak = Math.max(peak, mib);
}, 100);
const started = performance.now();

await withBuilt(grader, join(packageRoot, 'examples/model'), async (folder) => {
  const { rubrics } = score(await grader.examine(folder, 'benchmark'), defaultRubric, [], 'en');
  clearInterval(sampler);
  const seconds = (performance.now() - started) / 1000;
  console.log(
    `Model submission: code ${rubrics[0]?.points} in ${seconds.toFixed(1)} s, ${peak.toFixed(0)} MiB at most`,
  );

  const built = await readBuilt(folder);
  const [module] = built.programs.find(({ path }) => path.endsWith('gemm'))?.modules ?? [];
  const symbol = module?.kernels[0]?.symbol;
  if (!module || !symbol) throw new Error('The model submission has no gemm program.');
  const side = 512;
  const bytes = 4 * side * side;
  const trial: Trial = {
    buffers: [0, 1, 2].map((seed) => ({
      type: 'f32',
      bytes,
      padBytes: 0,
      symbol: null,
      pattern: { kind: 'fractions', seed },
      filledBytes: bytes,
      restByte: 0,
      returnBytes: 0,
      poisoned: false,
    })),
    steps: [
      {
        kind: 'launch',
        module,
        symbol,
        grid: [side / 16, side / 16, 1],
        block: [16, 16, 1],
        sharedBytes: 0,
        cooperative: false,
        parameters: Buffer.from(Int32Array.of(0, 0, 0, 0, 0, 0, side, side, side).buffer),
        parameterOffsets: [0, 8, 16, 24, 28, 32],
        pointers: [0, 1, 2].map((buffer) => ({ at: 8 * buffer, buffer, offset: 0 })),
      },
    ],
  };
  const engine = await openEngine(await openSandbox(settings.sandbox), settings);
  for (const run of await engine(built, folder, ({ execute }) => execute([trial, trial, trial], 'none', 60))) {
    console.log(`512³ tiled product: ${run.status}, ${run.blocksRun} blocks in ${run.seconds.toFixed(2)} s`);
  }
});
