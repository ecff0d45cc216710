import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { freePort, startPostgres, startRedis } from '../support/storage-servers.ts';

export const token = 'chaos-admin-token-0123456789';

export interface Part {
  kill(): Promise<void>;
  start(): Promise<void>;
}

export interface Deployment {
  url: string;
  databaseUrl: string;
  parts: Record<'api' | 'postgres' | 'redis', Part> & { workers: Program[] };
  flushRedis(): Promise<void>;
  /** Each line that any of our processes has logged. */
  logged: { msg: string; [field: string]: unknown }[];
  /** The output of each process that ended by itself after it had started. */
  crashes: string[];
  close(): Promise<void>;
}

interface Program extends Part {
  tell(message: string): void;
}

const mostTries = 120;

/** Runs a process as a supervisor would, starting it again when it exits because a server is down. */
function program(path: string, args: string[], env: NodeJS.ProcessEnv, heard: Pick<Deployment, 'logged' | 'crashes'>) {
  let child: ChildProcess | undefined;
  async function start(tries = 1): Promise<void> {
    const own = fork(path, args, { env, execArgv: [], stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    child = own;
    let said = '';
    own.stderr?.on('data', (piece) => (said += piece));
    if (own.stdout) {
      // A kill can cut the last line short.
      createInterface(own.stdout).on(
        'line',
        (line) => /"msg":".*"}$/.test(line) && heard.logged.push(JSON.parse(line)),
      );
    }
    const hasStarted = await Promise.race([once(own, 'message').then(() => true), once(own, 'exit').then(() => false)]);
    if (hasStarted) return void own.on('exit', () => own.killed || heard.crashes.push(said));
    if (own.killed) return;
    if (tries === mostTries) throw new Error(`${args[0]} does not start: ${said}`);
    return sleep(500).then(() => start(tries + 1));
  }
  return {
    start: () => start(),
    tell: (message: string) => void child?.send(message, () => {}),
    async kill() {
      if (child?.kill('SIGKILL')) await once(child, 'exit');
    },
  };
}

/** Real Postgres and Redis, an API process and three workers, all on loopback. */
export async function deploy(path: string, workerArgs: string[], temporary: string): Promise<Deployment> {
  const [postgres, redis, port] = await Promise.all([startPostgres(), startRedis(), freePort()]);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WARPGRADE_'))),
    TMPDIR: temporary,
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    WARPGRADE_PORT: String(port),
    WARPGRADE_ADMIN_TOKEN: token,
    WARPGRADE_GIT_HOSTS: '127.0.0.1',
    WARPGRADE_LANE: 'cpu',
    WARPGRADE_RECHECK_SECONDS: '2',
    ...(workerArgs.length === 0 && { WARPGRADE_STUDY: 'off', WARPGRADE_BUILD_JOBS: '1', WARPGRADE_GPU_JOBS: '1' }),
  };
  const heard: Pick<Deployment, 'logged' | 'crashes'> = { logged: [], crashes: [] };
  const api = program(path, ['serve'], env, heard);
  const workers = [1, 2, 3].map(() => program(path, ['worker', ...workerArgs], env, heard));
  async function close(): Promise<void> {
    await Promise.all([api, ...workers].map((each) => each.kill()));
    await Promise.all([postgres.close(), redis.close()]);
  }
  await Promise.all([api, ...workers].map((each) => each.start())).catch((error: unknown) =>
    close().then(() => Promise.reject(error)),
  );
  return {
    ...heard,
    url: `http://127.0.0.1:${port}`,
    databaseUrl: postgres.url,
    parts: { api, postgres, redis, workers },
    async flushRedis() {
      const client = new Redis(redis.url);
      await client.flushall().finally(() => client.disconnect());
    },
    close,
  };
}
