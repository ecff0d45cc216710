import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { lowNiceness } from '../job/limits.ts';

/** A job's processes come and go while they are being looked at, and one that has gone needs nothing done. */
function unlessGone(act: () => void): void {
  try {
    act();
  } catch {}
}

/** The children of every process on the host. No disk is behind these reads, so they need not be asynchronous. */
function childrenByParent(): Map<number, number[]> {
  const children = new Map<number, number[]>();
  for (const name of readdirSync('/proc').filter((entry) => /^\d+$/.test(entry))) {
    unlessGone(() => {
      const parent = Number(/^PPid:\s+(\d+)$/m.exec(readFileSync(`/proc/${name}/status`, 'latin1'))?.[1]);
      const siblings = children.get(parent) ?? [];
      siblings.push(Number(name));
      children.set(parent, siblings);
    });
  }
  return children;
}

export const signalIfRunning = (pid: number, signal: NodeJS.Signals): void =>
  unlessGone(() => process.kill(pid, signal));

/** Inside a sandbox, process 1 starts the command first. Its other children are orphans that it has adopted. */
export function interruptCommand(init: number): void {
  const idInside = (pid: number): number =>
    Number(/^NSpid:.*\s(\d+)$/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]);
  const children: { pid: number; inside: number }[] = [];
  for (const pid of childrenByParent().get(init) ?? []) unlessGone(() => children.push({ pid, inside: idInside(pid) }));
  const [command] = children.sort((a, b) => a.inside - b.inside);
  if (command) signalIfRunning(command.pid, 'SIGTERM');
}

const recentMs = 500;
let recent = { at: Number.NEGATIVE_INFINITY, children: new Map<number, number[]>() };

/** A dozen slow programs each have their priority lowered once a second, and one list of the host's processes serves all. */
function recentChildren(init: number): Map<number, number[]> {
  const isUsable = performance.now() - recent.at < recentMs && recent.children.has(init);
  if (!isUsable) recent = { at: performance.now(), children: childrenByParent() };
  return recent.children;
}

/**
 * Lowers the priority of every thread under a sandbox's process 1. The job cannot raise it again, and new threads
 * inherit it.
 */
export function lowerPriority(init: number): void {
  const children = recentChildren(init);
  const processes = new Set([init]);
  for (const pid of processes) {
    for (const child of children.get(pid) ?? []) processes.add(child);
    unlessGone(() => {
      for (const thread of readdirSync(`/proc/${pid}/task`)) unlessGone(() => setPriority(Number(thread), lowNiceness));
      // Many kernels first share the cores between sessions, and then a thread's own niceness counts only within one.
      writeFileSync(`/proc/${pid}/autogroup`, String(lowNiceness));
    });
  }
}
