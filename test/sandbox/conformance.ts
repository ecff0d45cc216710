import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { chmod, lstat, readdir, readFile, symlink } from 'node:fs/promises';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { lowNiceness, MiB } from '../../workers/sandbox/job/limits.ts';
import type { Job, RunningJob, Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { SandboxError } from '../../workers/sandbox/job/sandbox-error.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

async function hostProcessesNamed(word: string): Promise<string[]> {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  const commands = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')));
  return pids.filter((_, i) => commands[i]?.startsWith(`${word}\0`));
}

/** What every sandbox must do. Each test of a limit is bounded, so a missing limit fails a test and harms nothing. */
export function sandboxConformance(sandbox: () => Sandbox): void {
  const bash = (script: string, job: Partial<Job> = {}) => sandbox().run({ command: ['bash', '-c', script], ...job });
  const runC = (source: string, job: Partial<Job> = {}) =>
    sandbox().run({ command: ['bash', '-c', 'gcc -w -x c - -o p <<<"$0" && exec ./p', source], ...job });

  describe('running', () => {
    it('reports the exit code and both streams', async () => {
      const outcome = await bash('echo out; echo err >&2; exit 3');
      expect(outcome).toEqual({ exitCode: 3, stoppedBy: null, stdout: 'out\n', stderr: 'err\n', truncated: false });
    });

    it('reports a signal as a shell would, adding no words', async () => {
      expect(await bash('kill -SEGV $$')).toMatchObject({ exitCode: 139, stoppedBy: null, stderr: '' });
      expect(await bash('kill -KILL $$')).toMatchObject({ exitCode: 137, stoppedBy: null, stderr: '' });
    });

    it('treats a missing program as an outcome', async () => {
      expect(await sandbox().run({ command: ['no-such-program'] })).toMatchObject({ exitCode: 127 });
    });

    it('passes arguments, variables and the folder as text', async () => {
      const awkward = ['$(echo x)', 'a b', '--', '', '\'"\n;', 'k=v'];
      const { stdout } = await sandbox().run({
        command: ['bash', '-c', 'printf "%s|" "$PWD" "$NOTE" "$@"', 'name', ...awkward],
        env: { NOTE: '`id` $HOME' },
        cwd: '/out',
      });
      expect(stdout.split('|')).toEqual(['/out', '`id` $HOME', ...awkward, '']);
    });

    it('preloads into the command alone', async () => {
      const { stderr } = await sandbox().run({ command: ['true'], env: { LD_PRELOAD: '/tmp/absent.so' } });
      expect(stderr.match(/absent\.so/g)).toHaveLength(1);
    });

    it('gives an empty standard input', async () => {
      expect(await bash('cat; echo done')).toMatchObject({ exitCode: 0, stdout: 'done\n' });
    });

    it('lets the worker hear a running job, and answer through a mount', async () => {
      const source = await temporaryFolder({ cue: '' });
      const outcome = await bash('echo ready >&2; until [[ -s /in/cue ]]; do sleep 0.01; done; cat /in/cue', {
        mounts: [{ source, target: '/in', mode: 'read' }],
        onStderr: (said) => appendFileSync(join(source, 'cue'), said),
      });
      expect(outcome).toMatchObject({ exitCode: 0, stdout: 'ready\n', stderr: 'ready\n' });
    });

    it('lets the worker interrupt a command, which can then save its work', async () => {
      const out = await temporaryFolder();
      let running: RunningJob | undefined;
      const outcome = await bash('trap "echo saved >/out/work; exit 7" TERM; sleep 100 & echo ready >&2; wait', {
        collectInto: out,
        onStart: (started) => (running = started),
        onStderr: () => void vi.waitFor(() => running?.interrupt() ?? expect(running).toBeDefined()),
      });
      expect(outcome).toMatchObject({ exitCode: 7, stoppedBy: null });
      expect(await readFile(join(out, 'work'), 'utf8')).toBe('saved\n');
      expect(running?.ended.aborted).toBe(true);
    });

    it('lets the worker lower the priority of a process that has left its session', async () => {
      let running: RunningJob | undefined;
      const waitUntilLow = 'echo ready >&2; for _ in {1..600}; do (($(nice) > 0)) && break; sleep 0.05; done; nice';
      const outcome = await bash(`setsid -w bash -c '${waitUntilLow}'`, {
        limits: { timeMs: 120_000 },
        onStart: (started) => (running = started),
        onStderr: () => void vi.waitFor(() => running?.lowerPriority() ?? expect(running).toBeDefined()),
      });
      expect(outcome).toMatchObject({ exitCode: 0, stdout: `${lowNiceness}\n` });
    });

    it('has the compilers, and a CUDA runtime that loads', async () => {
      const program = '#include <cuda_runtime_api.h>\nint main() { int v; return cudaRuntimeGetVersion(&v); }';
      const script = 'type make g++ c++filt addr2line && nvcc -x c++ -cudart shared -o p /source/p.c && ldd p';
      const source = await temporaryFolder({ 'p.c': program });
      const outcome = await bash(script, { mounts: [{ source, target: '/source', mode: 'read' }] });
      expect(outcome).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/libcudart\.so\.\d+ => \//) });
    });

    it('throws for a mount that cannot be made', async () => {
      const source = await temporaryFolder();
      for (const mount of [
        { source: join(source, 'absent'), target: '/a' },
        { source, target: '/usr' },
      ]) {
        await expect(bash('true', { mounts: [{ ...mount, mode: 'read' }] })).rejects.toThrow(SandboxError);
      }
    });
  });

  describe('isolation', () => {
    it('is not root, has no capabilities and cannot gain any', async () => {
      const { stdout } = await bash('id -u; grep -E "^(Cap|NoNewPrivs)" /proc/self/status; unshare -U true; echo $?');
      expect(stdout).toMatch(/^[1-9]\d*\n(Cap\w+:\t0+\n){5}NoNewPrivs:\t1\n1\n$/);
    });

    it('is not root as the host sees it, and leaves no process behind', async () => {
      const name = `sleeper-${crypto.randomUUID()}`;
      const gate = await temporaryFolder();
      const running = bash(
        `setsid bash -c 'exec -a ${name} sleep 100' & until [ -e /gate/open ]; do sleep 0.05; done`,
        {
          mounts: [{ source: gate, target: '/gate', mode: 'read' }],
        },
      );
      const [pid] = await vi.waitUntil(async () => {
        const found = await hostProcessesNamed(name);
        return found.length > 0 && found;
      }, 25_000);
      expect(await readFile(`/proc/${pid}/status`, 'utf8')).toMatch(/^Uid:(\t[1-9]\d*){4}$/m);
      await symlink('.', join(gate, 'open'));
      expect(await running).toMatchObject({ exitCode: 0, stoppedBy: null });
      expect(await hostProcessesNamed(name)).toEqual([]);
    });

    it("cannot reach a server on the host's loopback", async () => {
      let connections = 0;
      const server = createServer((socket) => {
        connections++;
        socket.end();
      }).listen(0, '127.0.0.1');
      onTestFinished(() => void server.close());
      await once(server, 'listening');
      const { port } = server.address() as AddressInfo;
      await once(connect(port, '127.0.0.1').resume(), 'close');

      expect((await bash(`echo >/dev/tcp/127.0.0.1/${port}`)).exitCode).toBe(1);
      expect(connections).toBe(1);
    });

    it("sees none of the worker's files, variables or descriptors", async () => {
      const canary = await temporaryFolder({ secret: 'canary' });
      await chmod(canary, 0o755);
      const source = await temporaryFolder();
      await symlink(join(canary, 'secret'), join(source, 'link'));
      vi.stubEnv('WARPGRADE_CANARY', 'canary');
      onTestFinished(() => void vi.unstubAllEnvs());
      const { stdout } = await bash(`cat ${canary}/secret /a/link /b/link; env; ls /proc/self/fd | xargs`, {
        mounts: [
          { source, target: '/a', mode: 'read' },
          { source, target: '/b', mode: 'copy' },
        ],
      });
      expect(stdout).not.toContain('canary');
      expect(stdout).toMatch(/\n0 1 2 3\n$/);
    });

    it('keeps jobs that run at once apart', async () => {
      const script = (n: number) =>
        `touch /tmp/${n} /out/${n} /dev/shm/${n}; sleep 0.3; find /tmp /out /dev/shm -maxdepth 1 -type f -printf %f`;
      const outcomes = await Promise.all([1, 2, 3, 4].map((n) => bash(script(n))));
      expect(outcomes.map(({ stdout }) => stdout)).toEqual(['111', '222', '333', '444']);
    });

    it('can write nowhere but in its own folders', async () => {
      const source = await temporaryFolder();
      await chmod(source, 0o777);
      const script = 'for d in / /etc /dev /usr /usr/bin /a /tmp /out /dev/shm; do touch $d/canary && echo $d; done';
      const { stdout } = await bash(script, { mounts: [{ source, target: '/a', mode: 'read' }] });
      expect(stdout).toBe('/tmp\n/out\n/dev/shm\n');
    });

    it('has no GPU unless it asks', async () => {
      expect((await bash('ls /dev')).stdout).not.toMatch(/nvidia/);
    });
  });

  describe('files', () => {
    it('reads a private folder, and changes only its copy', async () => {
      const source = await temporaryFolder({ 'deep/note': 'one\n', run: '#!/bin/sh\necho ran' });
      await chmod(join(source, 'deep/note'), 0o400);
      await chmod(join(source, 'run'), 0o700);
      const { stdout } = await bash('echo two >>/b/deep/note; cat /a/deep/note /b/deep/note; /a/run; /b/run', {
        mounts: [
          { source, target: '/a', mode: 'read' },
          { source, target: '/b', mode: 'copy' },
        ],
      });
      expect(stdout).toBe('one\none\ntwo\nran\nran\n');
      expect(await readFile(join(source, 'deep/note'), 'utf8')).toBe('one\n');
      expect((await lstat(source)).mode & 0o007).toBe(0);
    });

    it('collects regular files only, with harmless modes', async () => {
      const collectInto = await temporaryFolder();
      const canary = await temporaryFolder({ secret: 'canary' });
      const script = `cd /out; mkdir 'a b'; echo kept >'a b/f'; ln 'a b/f' hard; echo >program; chmod 6777 program
        ln -s ${canary}/secret link; ln -s ${canary} folder; mkfifo pipe; truncate -s 64M sparse; echo >$'\\xff'
        chmod 0 'a b/f' 'a b'; printf said`;
      const outcome = await bash(script, { collectInto, limits: { diskBytes: 8 * MiB } });
      expect(outcome).toMatchObject({ exitCode: 0, stdout: 'said' });
      expect((await readdir(collectInto, { recursive: true })).sort()).toEqual(['a b', 'a b/f', 'hard', 'program']);
      expect(await readFile(join(collectInto, 'hard'), 'utf8')).toBe('kept\n');
      expect((await lstat(join(collectInto, 'program'))).mode & 0o7777).toBe(0o755);
    });

    it('collects a large file whole', async () => {
      const collectInto = await temporaryFolder();
      await bash(`head -c ${200 * MiB} /dev/zero >/out/large`, { collectInto });
      expect((await lstat(join(collectInto, 'large'))).size).toBe(200 * MiB);
    });
  });

  describe('limits', () => {
    it('stops a job at its time limit, and still collects', async () => {
      const collectInto = await temporaryFolder();
      const outcome = await bash('trap "" TERM; echo so far | tee /out/partial; sleep 60', {
        collectInto,
        limits: { timeMs: 3000 },
      });
      expect(outcome).toMatchObject({ stoppedBy: 'time', exitCode: 137, stdout: 'so far\n' });
      expect(await readdir(collectInto)).toEqual(['partial']);
    });

    it('kills a job whose signal is aborted, and starts no other', async () => {
      const stop = new AbortController();
      const name = `aborted-${process.pid}`;
      const failure = bash(`exec -a ${name} sleep 600`, { signal: stop.signal, limits: { timeMs: 600_000 } }).catch(
        String,
      );
      await vi.waitFor(async () => expect(await hostProcessesNamed(name)).toHaveLength(1), { timeout: 60_000 });
      stop.abort();
      expect(await failure).toMatch(/aborted/);
      expect(await hostProcessesNamed(name)).toEqual([]);
      await expect(bash('true', { signal: stop.signal })).rejects.toThrow(/aborted/);
    });

    it('stops a job that uses too much memory', async () => {
      const source =
        '#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint main() { memset(malloc(1 << 29), 1, 1 << 29); sleep(20); }';
      expect(await runC(source, { limits: { memoryBytes: 128 * MiB } })).toMatchObject({ stoppedBy: 'memory' });
    });

    it('lets a job reserve address space as CUDA does', async () => {
      const source = `#include <sys/mman.h>
        int main() { return mmap(0, 1L << 42, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED; }`;
      expect(await runC(source, { limits: { memoryBytes: 128 * MiB } })).toMatchObject({
        exitCode: 0,
        stoppedBy: null,
      });
    });

    it('limits processes', async () => {
      const source = `#include <stdio.h>\n#include <unistd.h>
        int main() { int n = 0; for (int p; n < 200 && (p = fork()) >= 0; n++) if (!p) { sleep(20); return 0; } printf("%d", n); }`;
      const started = Number((await runC(source, { limits: { processes: 32 } })).stdout);
      expect(started).toBeGreaterThan(24);
      expect(started).toBeLessThanOrEqual(32);
    });

    it('limits each writable folder', async () => {
      const source = await temporaryFolder();
      const script = `for d in /tmp /out /dev/shm /b; do head -c ${16 * MiB} /dev/zero >$d/f; stat -c %s $d/f; done`;
      const { stdout } = await bash(script, {
        mounts: [{ source, target: '/b', mode: 'copy' }],
        limits: { diskBytes: 4 * MiB },
      });
      expect(stdout).toBe(`${4 * MiB}\n`.repeat(4));
    });

    it('drops a flood of output and lets the job finish', async () => {
      const collectInto = await temporaryFolder();
      const script = `yes | head -c ${8 * MiB}; yes | head -c ${8 * MiB} >&2; touch /out/finished`;
      const outcome = await bash(script, { collectInto, limits: { outputBytes: 1000 } });
      const kept = 'y\n'.repeat(500);
      expect(outcome).toMatchObject({ exitCode: 0, truncated: true, stdout: kept, stderr: kept });
      expect(await readdir(collectInto)).toEqual(['finished']);
    });
  });
}
