import { fork } from 'node:child_process';
import { join } from 'node:path';
import { createBirpc } from 'birpc';
import type { Progress } from '../pipeline/progress.ts';
import type { GraderSettings } from '../settings/grader-settings.ts';
import { packageRoot } from '../system/package-root.ts';
import type { ResultCache } from '../system/result-cache.ts';
import type { PoolProcessCalls, WorkerCalls } from './pool-calls.ts';

/** Who receives the progress and the cache requests of one call, and can stop it. */
export interface Caller {
  progress?: Progress | undefined;
  cache?: ResultCache | undefined;
  signal?: AbortSignal | undefined;
}

/** A child process that examines one submission at a time. */
export interface PoolProcess {
  readonly hasEnded: boolean;
  call<T>(caller: Caller, request: (remote: PoolProcessCalls) => Promise<T>): Promise<T>;
  kill(): void;
}

interface Listeners {
  gpuJobs: WorkerCalls['gpuJobs'];
  ended(pid: number): void;
}

const program = join(packageRoot, 'dist/workers/grader/pool-process.js');

/** How long a process that is told to stop may take to end its jobs before it is killed. It may be busy computing. */
const stopWithinMs = 750;

export function startPoolProcess(settings: GraderSettings, listeners: Listeners): PoolProcess {
  const child = fork(program, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let current: Caller = {};
  let hasEnded = false;
  const calls: WorkerCalls = {
    progress: (stage) => current.progress?.(stage),
    get: async (key) => current.cache?.get(key) ?? null,
    put: async (key, value) => current.cache?.put(key, value),
    gpuJobs: listeners.gpuJobs,
  };
  const remote = createBirpc<PoolProcessCalls, WorkerCalls>(calls, {
    post: (message) => child.send(message),
    on: (handle) => void child.on('message', handle),
    timeout: -1,
  });

  function onEnd(error: Error): void {
    hasEnded = true;
    if (child.pid) listeners.ended(child.pid);
    remote.$close(error);
  }
  function kill(): void {
    child.kill('SIGKILL');
  }
  function stop(): void {
    remote.stop().catch(() => {});
    setTimeout(kill, stopWithinMs).unref();
  }
  /** An idle process must not keep the worker from exiting. */
  function keepWorkerAlive(isBusy: boolean): void {
    for (const handle of [child, child.channel]) {
      if (isBusy) handle?.ref();
      else handle?.unref();
    }
  }

  child.on('error', onEnd);
  child.on('exit', (code, signal) => onEnd(new Error(`The grading process ended with ${signal ?? `status ${code}`}.`)));
  const opened = remote.open(settings);
  opened.catch(kill);
  keepWorkerAlive(false);

  return {
    get hasEnded() {
      return hasEnded;
    },
    kill,
    async call(caller, request) {
      caller.signal?.throwIfAborted();
      caller.signal?.addEventListener('abort', stop);
      current = caller;
      keepWorkerAlive(true);
      try {
        await opened;
        return await request(remote);
      } finally {
        caller.signal?.removeEventListener('abort', stop);
        current = {};
        keepWorkerAlive(false);
      }
    },
  };
}
