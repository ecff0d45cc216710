import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { GiB } from '../job/limits.ts';

/** About what the kernel spends on an empty file in a tmpfs. */
const inodeBytes = 1024;

/** Processes end while they are being read; they then use nothing. */
function unlessGone(measure: () => number | null): number {
  try {
    return measure() ?? 0;
  } catch {
    return 0;
  }
}

const sumOver = (items: string[], measure: (item: string) => number): number =>
  items.reduce((sum, item) => sum + unlessGone(() => measure(item)), 0);

function residentBytes(task: string): number | null {
  const status = readFileSync(`${task}/status`, 'latin1');
  const sizes = [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s+(\d+) kB$/gm)];
  return sizes.length === 0 ? null : sizes.reduce((sum, [, kib]) => sum + Number(kib) * 1024, 0);
}

/** Once the main thread has ended, only the others still report the memory they share. */
const processBytes = (folder: string): number =>
  residentBytes(folder) ??
  Math.max(0, ...readdirSync(`${folder}/task`).map((id) => unlessGone(() => residentBytes(`${folder}/task/${id}`))));

function folderBytes(folder: string): number {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(folder);
  return (blocks - bfree) * bsize + (files - ffree) * inodeBytes;
}

/**
 * The memory really held by the sandbox whose root is `root`: its processes and its in-memory folders. Address space is
 * no measure, since CUDA reserves terabytes that it never touches. The reads are synchronous, because no disk is behind
 * them and in the thread pool they would crowd out the worker's own file operations.
 */
export function memoryUse(root: string, writable: string[]): number {
  const pids = () => readdirSync(`${root}/proc`).filter((name) => /^\d+$/.test(name));
  const ofProcesses = unlessGone(() => sumOver(pids(), (pid) => processBytes(`${root}/proc/${pid}`)));
  return ofProcesses + sumOver(writable, (folder) => folderBytes(root + folder));
}

const shortestWaitMs = 40;
/** About as fast as a job can take memory, with a thread on every core. */
const fastestBytesPerMs = (4 * GiB * availableParallelism()) / 1000;

/** Measuring a build's dozens of processes is slow, so it waits until the job could have used up the room that it has. */
export const msToNextCheck = (roomBytes: number): number => Math.max(shortestWaitMs, roomBytes / fastestBytesPerMs);
