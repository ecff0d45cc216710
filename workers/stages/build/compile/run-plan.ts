import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { chunk } from 'es-toolkit/array';
import { fairSeconds, fairTimeout, mostSlowdown, repeatAfterAbort } from '../../../budget/clock.ts';
import { submissionRoot } from '../../../programs/built.ts';
import { GiB } from '../../../sandbox/job/limits.ts';
import type { Sandbox } from '../../../sandbox/job/sandbox.ts';
import { NoSandboxError } from '../../../sandbox/job/sandbox-error.ts';
import { packageRoot } from '../../../system/package-root.ts';
import { readText } from '../../../system/read-text.ts';
import type { CompilerCache } from './compiler-cache.ts';
import { type CompilerCall, parseCall } from './compiler-call.ts';

/** The kind of step and its arguments, as `scripts/step.sh` reads them. */
export type Step = ['make' | 'cmake' | 'compile' | 'link', ...string[]];

/** What every plan of one build works with. */
export interface BuildContext {
  sandbox: Sandbox;
  /** The staged repository. */
  tree: string;
  /** A folder for plans and results, removed by the caller. */
  scratch: string;
  architecture: string;
  /** A plan has hung once it has run no compiler for this long. */
  idleSeconds: number;
  /** When plans are stopped, on the clock of `fairSeconds`. */
  deadline: number;
  cache?: CompilerCache | undefined;
}

/** What a plan left behind. The student's Makefile could have written any of it. */
export interface PlanResult {
  /** Holds the binaries, under their paths in the repository. */
  folder: string;
  binaries: { path: string; mainSource: string }[];
  calls: CompilerCall[];
  stepLogs: Map<Step, string>;
  /** Tools that the build file named and this host lacks, with what ran in their place. */
  substitutions: { from: string; to: string }[];
  signatures: Map<string, string>;
  nvccVersion: string;
  /** What this nvcc can compile for, as in 75 and 90. */
  architectures: number[];
  /** Why some steps did not finish: the build file ran no compiler for too long, or the budget ended. */
  stoppedBy: 'hang' | 'budget' | null;
}

export const scriptsFolder = join(packageRoot, 'workers/stages/build/scripts');
export const parallelJobs = Math.min(availableParallelism(), 16);
const maxCalls = 2000;
const maxReportBytes = 256 * 1024;
const harvestSeconds = 20;

/** Names are padded, since the steps of a wave start in the order of their names. */
const stepName = (index: number) => String(index).padStart(5, '0');
const fields = (text: string) => text.split('\0').slice(0, -1);
const pairs = (list: string[]) => chunk(list, 2).map(([first = '', second = '']) => ({ first, second }));

/** File names travel as data in these files, and never as part of a script. */
async function writeSteps(waves: Step[][], plan: string): Promise<void> {
  const steps = waves.flat();
  for (const [i, wave] of waves.entries()) {
    const folder = join(plan, String(i).padStart(3, '0'));
    for (const step of wave) {
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, stepName(steps.indexOf(step))), `${step.join('\0')}\0`);
    }
  }
}

async function keepCacheEntries(out: string, cache: CompilerCache): Promise<void> {
  const entries = await readdir(join(out, 'cache')).catch(() => []);
  for (const name of entries.filter((each) => /^[0-9a-f]{64}\.[a-z]+$/.test(each))) {
    // The rename fails if the student's Makefile has put a folder under that name.
    await rename(join(out, 'cache', name), join(cache.latest, name)).catch(() => {});
  }
}

function whyStopped(out: string, ranOutOfTime: boolean): PlanResult['stoppedBy'] {
  if (existsSync(join(out, 'hung'))) return 'hang';
  return ranOutOfTime ? 'budget' : null;
}

/** Runs waves of steps, one wave after another, on a fresh copy of the repository. */
export async function runPlan(waves: Step[][], context: BuildContext): Promise<PlanResult> {
  const { sandbox, tree, scratch, architecture, idleSeconds, deadline, cache } = context;
  const plan = await mkdtemp(join(scratch, 'plan-'));
  const out = await mkdtemp(join(scratch, 'out-'));
  await writeSteps(waves, plan);
  const seconds = Math.max(0, deadline - fairSeconds());
  let wasInterrupted = false;
  const outcome = await sandbox.run({
    command: ['bash', '/warpgrade/run-plan.sh', `${idleSeconds}`, `${parallelJobs}`],
    env: { WARPGRADE_ARCHITECTURE: architecture },
    mounts: [
      { source: tree, target: submissionRoot, mode: 'copy' },
      { source: plan, target: '/plan', mode: 'read' },
      { source: scriptsFolder, target: '/warpgrade', mode: 'read' },
      ...(cache ? [{ source: cache.earlier, target: '/earlier', mode: 'read' } as const] : []),
    ],
    collectInto: out,
    onStart: ({ ended, interrupt }) =>
      repeatAfterAbort(fairTimeout(seconds, ended), ended, () => {
        wasInterrupted = true;
        interrupt();
      }),
    limits: {
      timeMs: (seconds * mostSlowdown + harvestSeconds) * 1000,
      memoryBytes: 12 * GiB,
      processes: 1024,
      diskBytes: GiB,
    },
  });
  if (outcome.exitCode === 127) {
    throw new NoSandboxError(
      'The sandbox has no nvcc. Install the CUDA toolkit and put nvcc on PATH, or set CUDA_HOME.',
    );
  }

  if (cache) await keepCacheEntries(out, cache);
  const stoppedBy = whyStopped(out, wasInterrupted || outcome.stoppedBy === 'time');
  return { ...(await readResult(out, waves.flat())), stoppedBy };
}

/** Reads what `scripts/run-plan.sh` left in its output folder. */
async function readResult(out: string, steps: Step[]): Promise<Omit<PlanResult, 'stoppedBy'>> {
  const report = (name: string) => readText(join(out, name), maxReportBytes).catch(() => '');
  const calls: CompilerCall[] = [];
  const records = (await readdir(join(out, 'calls')).catch(() => [])).filter((name) => name.endsWith('.call'));
  for (const name of records.slice(0, maxCalls)) {
    const part = (extension: string) => report(`calls/${name.replace(/call$/, extension)}`);
    calls.push(parseCall(fields(await part('call')), await part('log'), fields(await part('repairs'))));
  }
  const stepLogs = new Map<Step, string>();
  for (const [i, step] of steps.entries()) stepLogs.set(step, await report(`steps/${stepName(i)}`));
  const signatures = (await report('signatures')).split('\n');
  return {
    folder: join(out, 'tree'),
    binaries: pairs(fields(await report('binaries'))).map(({ first, second }) => ({ path: first, mainSource: second })),
    calls,
    stepLogs,
    substitutions: pairs(fields(await report('repairs'))).map(({ first, second }) => ({ from: first, to: second })),
    signatures: new Map((await report('symbols')).split('\n').map((symbol, i) => [symbol, signatures[i] || symbol])),
    nvccVersion: /, V([\d.]{1,20})/.exec(await report('nvcc-version'))?.[1] ?? 'unknown',
    architectures: ((await report('nvcc-architectures')).match(/\d+/g) ?? []).map(Number),
  };
}
