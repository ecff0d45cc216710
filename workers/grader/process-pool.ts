import { fork } from 'node:child_process';
import { join } from 'node:path';
import { createBirpc } from 'birpc';
import type { Progress } from '../pipeline/progress.ts';
import type { GraderSettings } from '../settings/grader-settings.ts';
import { packageRoot } from '../system/package-root.ts';
import type { ResultCache } from '../system/result-cache.ts';
import type { Grader } from './grader.ts';
import type { ExaminerCalls, WorkerCalls } from './pool-calls.ts';

export interface PoolOptions {
  /** How long an examiner beyond the first is kept with nothing to do. */
  idleMs?: number;
  gpuJobs?: WorkerCalls['gpuJobs'];
}

interface Client {
  progress?: Progress | undefined;
  cache?: ResultCache | undefined;
  signal?: AbortSignal | undefined;
}

interface Examiner {
  ask<T>(client: Client, call: (remote: ExaminerCalls) => Promise<T>): Promise<T>;
  end(): void;
}

const program = join(packageRoot, 'dist/workers/grader/pool-process.js');

/** How long an examiner that is told to stop may take to end its jobs and tidy up. It may be deep in a computation. */
const stopWithinMs = 750;

function startExaminer(settings: GraderSettings, { gpuJobs }: PoolOptions, onEnd: (pid?: number) => void): Examiner {
  const child = fork(program, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let client: Client = {};
  const calls: WorkerCalls = {
    progress: (stage) => client.progress?.(stage),
    get: async (key) => client.cache?.get(key) ?? null,
    put: async (key, value) => client.cache?.put(key, value),
    gpuJobs: (change) => gpuJobs?.(change),
  };
  const remote = createBirpc<ExaminerCalls, WorkerCalls>(calls, {
    post: (message) => child.send(message),
    on: (handle) => void child.on('message', handle),
    timeout: -1,
  });
  function ended(error: Error): void {
    onEnd(child.pid);
    remote.$close(error);
  }
  child.on('error', ended);
  child.on('exit', (code, signal) =>
    ended(new Error(`The examiner's process ended with ${signal ?? `status ${code}`}.`)),
  );
  const end = (): void => void child.kill('SIGKILL');
  const opened = remote.open(settings);
  opened.catch(end);

  // Only one with work in hand keeps the worker's process alive.
  const hold = (method: 'ref' | 'unref'): void => void [child, child.channel].map((handle) => handle?.[method]());
  hold('unref');
  return {
    end,
    async ask(given, call) {
      client = given;
      hold('ref');
      function stop(): void {
        remote.stop().catch(() => {});
        setTimeout(end, stopWithinMs).unref();
      }
      given.signal?.addEventListener('abort', stop);
      try {
        await opened;
        return await call(remote);
      } finally {
        given.signal?.removeEventListener('abort', stop);
        client = {};
        hold('unref');
      }
    },
  };
}

/**
 * The same grader, with each examination and study in a process of its own. Their references take seconds to compute,
 * and on the worker's one thread that would hold up the other examinations, their leases on the GPU, and an embedded API.
 */
export function withProcessPool(grader: Grader, given: GraderSettings, options: PoolOptions = {}): Grader {
  const { idleMs = 5 * 60_000 } = options;
  const gpus = grader.gpu ? [grader.gpu] : given.gpus;
  const settings = { ...given, lane: grader.lane, gpus, freeDeviceBytes: grader.freeDeviceBytes };
  const idle = new Map<Examiner, NodeJS.Timeout>();
  function take(examiner: Examiner): Examiner {
    clearTimeout(idle.get(examiner));
    idle.delete(examiner);
    return examiner;
  }
  function start(): Examiner {
    const examiner = startExaminer(settings, options, (pid) => {
      take(examiner);
      // If this fails, the containers end at their time limit, and a sweep removes them.
      if (pid) grader.endJobsOf?.(pid).catch(() => {});
    });
    return examiner;
  }
  const rest = (examiner: Examiner): void =>
    void idle.set(examiner, setTimeout(() => idle.size > 1 && take(examiner).end(), idleMs).unref());

  async function ask<T>(client: Client, call: (remote: ExaminerCalls) => Promise<T>): Promise<T> {
    client.signal?.throwIfAborted();
    const examiner = take([...idle.keys()].at(-1) ?? start());
    try {
      const result = await examiner.ask(client, call);
      client.signal?.throwIfAborted();
      rest(examiner);
      return result;
    } catch (error) {
      examiner.end();
      client.signal?.throwIfAborted();
      throw error;
    }
  }

  rest(start());
  return {
    ...grader,
    build(...request) {
      // An examiner takes a second to start, which can pass during the build.
      if (idle.size === 0) rest(start());
      return grader.build(...request);
    },
    examine: (built, seed, progress, cache, signal) =>
      ask({ progress, cache, signal }, (remote) => remote.examine(built, seed, cache !== undefined)),
    study: (built, seed, evidence, into, signal) =>
      ask({ signal }, (remote) => remote.study(built, seed, evidence, into)),
  };
}
