import { mkdir, readdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { metricNames } from '../../../workers/lanes/gpu/profiler/ncu-report.ts';
import { checks } from '../../../workers/lanes/lane.ts';
import { failureMessage } from '../../../workers/lanes/replayer.ts';
import { GiB } from '../../../workers/sandbox/job/limits.ts';
import type { Job, Sandbox } from '../../../workers/sandbox/job/sandbox.ts';
import { allFinished } from '../../../workers/system/all-finished.ts';
import { withScratch } from '../../../workers/system/scratch.ts';
import { writeCase } from '../../support/corpus.ts';
import type { Sample } from './class.ts';
import { type Cost, type Figures, secondsSince, sum, type Timed } from './figures.ts';

/** Grading with a shell script: make, then each program by itself, under four sanitizer tools and under ncu. */
export interface Baseline {
  name: string;
  /** Programs, and submissions, that are compiled at once. */
  builds: number;
  ncuOptions: string[];
}

export const baselines: Baseline[] = [
  { name: 'Direct', builds: 1, ncuOptions: ['--set', 'full'] },
  {
    name: 'Our metrics, parallel builds',
    builds: availableParallelism(),
    ncuOptions: ['--metrics', metricNames.join(',')],
  },
];

const limits = { timeMs: 240_000, memoryBytes: 12 * GiB, processes: 1024, outputBytes: 64 * 2 ** 20 };

const added = (a: Cost, b: Cost): Cost => ({
  seconds: a.seconds + b.seconds,
  gpuSeconds: a.gpuSeconds + b.gpuSeconds,
  contexts: a.contexts + b.contexts,
});

export async function timeBaseline(
  { name, builds, ncuOptions }: Baseline,
  samples: Sample[],
  { sandbox, architecture }: { sandbox: Sandbox; architecture: string },
): Promise<Figures> {
  /** A tool that gave up at once would flatter its baseline, so each has to show that it ran. */
  async function timeJobs(jobs: Job[], sign: RegExp): Promise<Cost> {
    const started = performance.now();
    for (const job of jobs) {
      const outcome = await sandbox.run({ ...job, limits });
      if (outcome.stoppedBy || !sign.test(outcome.stdout) || /==ERROR==/.test(outcome.stdout)) {
        throw new Error(`${job.command.join(' ').slice(0, 120)} did not do its work: ${failureMessage(outcome)}`);
      }
    }
    const seconds = secondsSince(started);
    const contexts = jobs.filter(({ gpu }) => gpu).length;
    return { seconds, contexts, gpuSeconds: contexts > 0 ? seconds : 0 };
  }

  const compilers = pLimit(Math.ceil(builds / 4));
  const gpu = pLimit(1);
  const grade = (sample: Sample): Promise<Timed> =>
    withScratch(async (scratch) => {
      const started = performance.now();
      const source = join(scratch, 'source');
      const programs = join(scratch, 'programs');
      writeCase(sample, source);
      await mkdir(programs);
      const make: Job = {
        command: ['sh', '-c', `make -j ${builds} ARCH=${architecture} && cp bin/* /out && echo built`],
        cwd: '/submission',
        mounts: [{ source, target: '/submission', mode: 'copy' }],
        collectInto: programs,
      };
      const build = await compilers(() => timeJobs([make], /^built$/m));
      const names = await readdir(programs);
      const under = (tool: string[], access: NonNullable<Job['gpu']> = 'compute'): Job[] =>
        names.map((program) => ({
          command: [...tool, `/programs/${program}`],
          mounts: [{ source: programs, target: '/programs', mode: 'read' }],
          gpu: access,
        }));
      const onGpu = await gpu(async () => ({
        run: await timeJobs(under([]), /\d ms/),
        'validate and profile': added(
          await timeJobs(
            checks.flatMap((check) => under(['compute-sanitizer', '--tool', check])),
            /SUMMARY/,
          ),
          await timeJobs(under(['ncu', '--clock-control', 'none', ...ncuOptions], 'counters'), /Metric Name/),
        ),
      }));
      return { seconds: secondsSince(started), stages: { build, ...onGpu } };
    });

  const idle: Timed[] = [];
  // The direct way takes one submission after another however many wait, so one pass gives both of its figures.
  for (const sample of builds === 1 ? samples : samples.slice(0, 1)) idle.push(await grade(sample));
  const started = performance.now();
  const busy = builds === 1 ? idle : await allFinished(samples.map(grade));
  const seconds = builds === 1 ? sum(idle.map((timed) => timed.seconds)) : secondsSince(started);
  const gpuSeconds = sum(busy.flatMap((timed) => Object.values(timed.stages).map((cost) => cost.gpuSeconds)));
  return { name, idle, busy: { submissions: samples.length, seconds, gpuSeconds } };
}
