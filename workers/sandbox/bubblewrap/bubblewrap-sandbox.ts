import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { Duplex } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CappedOutput } from '../job/capped-output.ts';
import { gpuDevices, noGpuDevices } from '../job/gpu-devices.ts';
import type { HostToolchain } from '../job/host-toolchain.ts';
import { layOut } from '../job/job-layout.ts';
import { type JobUser, withJobUser } from '../job/job-user.ts';
import { limitsOf } from '../job/limits.ts';
import type { Job, Limits, Outcome, Sandbox } from '../job/sandbox.ts';
import { SandboxError } from '../job/sandbox-error.ts';
import type { HostTools } from '../python/host-python.ts';
import { bubblewrapArguments, descriptors } from './bubblewrap-arguments.ts';
import { collectFolder } from './collect-folder.ts';
import { memoryUse, msToNextCheck } from './memory-use.ts';
import { interruptCommand, lowerPriority, signalIfRunning } from './process-tree.ts';
import { syscallFilter } from './syscall-filter.ts';

const startMs = 30_000;
const killedExitCode = 137;
const infoSchema = z.object({ 'child-pid': z.number().int().positive() });

export function bubblewrapSandbox(bwrap: string, { toolchainFor }: HostTools): Sandbox {
  return {
    name: 'bubblewrap',
    run: (job) => withJobUser(async (user) => run(bwrap, await toolchainFor(job), job, user)),
  };
}

async function run(bwrap: string, toolchain: HostToolchain, job: Job, user: JobUser): Promise<Outcome> {
  const limits = limitsOf(job);
  const layout = await layOut(job, user, toolchain.env);
  const gpu = (job.gpu ?? 'none') === 'none' ? noGpuDevices : await gpuDevices(job.device);
  job.signal?.throwIfAborted();
  const child = spawn(bwrap, bubblewrapArguments({ toolchain, layout, limits, user, gpu }), {
    env: { PATH: '/usr/bin:/bin' },
    // A process group of its own keeps a terminal's Ctrl-C from reaching bwrap, which would leave its child behind if
    // it were killed while starting.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
  });
  const stdout = new CappedOutput(limits.outputBytes);
  const stderr = new CappedOutput(limits.outputBytes);
  child.stdout?.on('data', stdout.add);
  child.stderr?.on('data', stderr.add);
  if (job.onStderr) child.stderr?.on('data', job.onStderr);
  const closed = once(child, 'close');

  try {
    const pid = await Promise.race([reachGate(child, user), closed.then(() => null)]).catch(() => null);
    if (pid === null) {
      child.kill('SIGKILL');
      const reason = await closed.then(() => stderr.text.trim(), String);
      throw new SandboxError(`bubblewrap did not start: ${reason}`);
    }
    // An open handle keeps the job's /out alive after its sandbox is gone, however the job ends.
    const out = await open(`/proc/${pid}/root/out`, 'r');
    const stop = () => signalIfRunning(pid, 'SIGKILL');
    const ended = new AbortController();
    job.signal?.addEventListener('abort', stop);
    try {
      if (job.signal?.aborted) stop();
      channel(child, descriptors.gate).end('\n');
      job.onStart?.({
        ended: ended.signal,
        interrupt: () => ended.signal.aborted || interruptCommand(pid),
        lowerPriority: () => ended.signal.aborted || lowerPriority(pid),
      });
      const stoppedBy = await firstLimitBroken(`/proc/${pid}/root`, layout.writable, limits, closed);
      if (stoppedBy && child.exitCode === null) stop();
      await closed;
      ended.abort();
      job.signal?.throwIfAborted();
      if (child.exitCode === null) throw new SandboxError(`bubblewrap was ended by ${child.signalCode}.`);
      if (job.collectInto) await collectFolder(`/proc/self/fd/${out.fd}`, job.collectInto, limits.diskBytes);
      return {
        exitCode: stoppedBy ? killedExitCode : child.exitCode,
        stoppedBy,
        stdout: stdout.text,
        stderr: stderr.text,
        truncated: stdout.truncated || stderr.truncated,
      };
    } finally {
      ended.abort();
      job.signal?.removeEventListener('abort', stop);
      await out.close();
    }
  } finally {
    child.kill('SIGKILL');
  }
}

function channel(child: ChildProcess, descriptor: number): Duplex {
  const stream = child.stdio.at(descriptor);
  if (!(stream instanceof Duplex)) throw new SandboxError(`bubblewrap has no descriptor ${descriptor}.`);
  // A broken pipe means that bwrap has ended, which its exit reports better.
  return stream.on('error', () => {});
}

/** Sends bwrap what it reads at start. Once the sandbox is set up, returns the host's id for its first process. */
async function reachGate(child: ChildProcess, { uid, gid }: JobUser): Promise<number> {
  channel(child, descriptors.filter).end(syscallFilter());
  channel(child, descriptors.passwd).end(`student:x:${uid}:${gid}::/tmp:/bin/sh\n`);
  const [info] = await Promise.all([
    json(channel(child, descriptors.info)),
    once(channel(child, descriptors.gate), 'data', { signal: AbortSignal.timeout(startMs) }),
  ]);
  return infoSchema.parse(info)['child-pid'];
}

/** Resolves with the limit that the job breaks, or with null when it ends by itself. */
async function firstLimitBroken(
  root: string,
  writable: string[],
  limits: Limits,
  closed: Promise<unknown>,
): Promise<Outcome['stoppedBy']> {
  const decided = new AbortController();
  const { signal } = decided;
  async function overMemory(): Promise<'memory'> {
    for (let used = 0; used <= limits.memoryBytes; used = memoryUse(root, writable)) {
      await sleep(msToNextCheck(limits.memoryBytes - used), undefined, { signal });
    }
    return 'memory';
  }
  try {
    return await Promise.race([
      closed.then(() => null),
      sleep(limits.timeMs, 'time' as const, { signal }),
      overMemory(),
    ]);
  } finally {
    decided.abort();
  }
}
