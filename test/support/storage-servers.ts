import { once } from 'node:events';
import { chown, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';

export interface TestServer {
  url: string;
  /** Ends the process and keeps its port and folder for `start`. */
  stop(): Promise<void>;
  /** As `stop`, but kills the process and its children with SIGKILL. */
  kill(): Promise<void>;
  start(): Promise<void>;
  close(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

type Stop = (signal: 'SIGINT' | 'SIGKILL') => Promise<void>;

async function statOf(pid: number): Promise<{ state: string; parent: number } | null> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => null);
  const [state = '', parent] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return stat === null ? null : { state, parent: Number(parent) };
}

async function reaches(pid: number, state: 'T' | 'Z'): Promise<void> {
  while (((await statOf(pid))?.state ?? state) !== state) await sleep(5);
}

/** Each of Postgres's processes has a group of its own, and while one lives no new server can start. */
async function killChildren(parent: number): Promise<void> {
  // A stopped parent forks no more and reaps none, so these ids stay its children's.
  process.kill(parent, 'SIGSTOP');
  await reaches(parent, 'T');
  const children: number[] = [];
  for (const pid of (await readdir('/proc')).map(Number).filter(Boolean)) {
    if ((await statOf(pid))?.parent === parent) children.push(pid);
  }
  for (const pid of children) process.kill(pid, 'SIGKILL');
  for (const pid of children) await reaches(pid, 'Z');
}

async function launch(command: string, args: string[], options: Options, ready: RegExp): Promise<Stop> {
  const child = execa(command, args, { ...options, all: true, reject: false });
  let said = '';
  await new Promise<void>((resolve, reject) => {
    child.all?.on('data', (chunk) => {
      said = (said + chunk).slice(-10_000);
      if (ready.test(said)) resolve();
    });
    child.then((result) => reject(new Error(`${command} did not start: ${result.message}`)));
  });
  return async (signal) => {
    if (signal === 'SIGKILL' && child.pid) await killChildren(child.pid);
    child.kill(signal);
    await child;
  };
}

async function testServer(url: string, folder: string, run: () => Promise<Stop>): Promise<TestServer> {
  let stop = await run();
  return {
    url,
    stop: () => stop('SIGINT'),
    kill: () => stop('SIGKILL'),
    async start() {
      stop = await run();
    },
    async close() {
      await stop('SIGINT');
      await rm(folder, { recursive: true });
    },
  };
}

async function postgresBinaries(): Promise<string> {
  const root = '/usr/lib/postgresql';
  const [newest] = (await readdir(root).catch(() => [])).sort((a, b) => Number(b) - Number(a));
  if (!newest) throw new Error('These tests start a real Postgres. Install it: apt-get install postgresql');
  return join(root, newest, 'bin');
}

/** Starts a Postgres server. It syncs to disk only if `durable`, which a measurement wants and a test does not. */
export async function startPostgres({ durable = false } = {}): Promise<TestServer> {
  const binaries = await postgresBinaries();
  const folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-postgres-'));
  // Postgres refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) await chown(folder, nobody.uid, nobody.gid);
  const options = { ...nobody, cwd: folder, env: { LC_ALL: 'C' } };
  await execa(
    join(binaries, 'initdb'),
    ['-D', folder, '-U', 'warpgrade', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );

  const port = await freePort();
  const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', folder, ...(durable ? [] : ['-F'])];
  return testServer(`postgresql://warpgrade@127.0.0.1:${port}/postgres`, folder, () =>
    launch(join(binaries, 'postgres'), args, options, /ready to accept connections/),
  );
}

/** Starts a Redis server that saves nothing, so a restart loses every queue. */
export async function startRedis(): Promise<TestServer> {
  const folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-redis-'));
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  return testServer(`redis://127.0.0.1:${port}`, folder, () =>
    launch('redis-server', args, { cwd: folder }, /Ready to accept connections/),
  );
}
