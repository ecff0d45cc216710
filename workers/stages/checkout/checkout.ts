import { lookup } from 'node:dns/promises';
import { readdir, stat } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { GitAccess } from '../../../core/git/git-access.ts';
import {
  checkRef,
  checkResolved,
  parseRepositoryUrl,
  type RepositoryAddress,
} from '../../../core/git/repository-address.ts';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import { withScratch } from '../../system/scratch.ts';
import { transportFor } from './credentials.ts';
import { explainFailure } from './explain-failure.ts';
import { fetchCommit } from './fetch-commit.ts';
import { GitFailure, GitOverflow, gitIn } from './git.ts';
import { type CheckoutLimits, defaultCheckoutLimits, tooLarge, tooSlow } from './limits.ts';
import { writeTree } from './write-tree.ts';

export { parseGitHosts } from '../../../core/git/repository-address.ts';
export { copyFolder } from './copy-folder.ts';
export { CheckoutError };

export interface CheckoutRequest {
  url: string;
  /** A branch, tag or commit. Default: the repository's default branch, or its only one. */
  ref?: string | undefined;
  /** Receives regular files only: no `.git` and no links. */
  into: string;
  /** From `parseGitHosts`. */
  allowedHosts: readonly string[];
  /** The caller has made sure that the repository is the student's own. */
  access?: GitAccess | undefined;
  limits?: Partial<CheckoutLimits>;
  /** Aborting it stops git. */
  signal?: AbortSignal | undefined;
}

export interface CheckedOut {
  commit: string;
  /** Null for a tag or a commit. */
  branch: string | null;
  /** What was left out: submodules, links, and a path that followed the ref. */
  skipped: CheckoutProblem[];
}

/** Pins a commit and writes its files. Whatever is wrong with the URL or the repository is a `CheckoutError`. */
export const checkout = (request: CheckoutRequest): Promise<CheckedOut> =>
  withScratch((gitDir) => checkOutThrough(gitDir, request));

async function checkOutThrough(gitDir: string, request: CheckoutRequest): Promise<CheckedOut> {
  const limits = { ...defaultCheckoutLimits, ...request.limits };
  const address = parseRepositoryUrl(request.url, request.allowedHosts);
  if (request.ref !== undefined) checkRef(request.ref);
  const pinned = await pinAddresses(address);

  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(tooSlow(limits)), limits.timeMs);
  const watching = watchSize(gitDir, limits, stop);
  try {
    // The low-speed limit ends a stalled git even if this process was killed and cannot.
    const stall = ['http.lowSpeedLimit=1', `http.lowSpeedTime=${Math.ceil(limits.timeMs / 1000) + 5}`];
    const signal = request.signal ? AbortSignal.any([stop.signal, request.signal]) : stop.signal;
    const remote = { url: address.url, address: pinned.address, allowedHosts: request.allowedHosts };
    const { url, settings, env } = await transportFor(request.access, remote, gitDir);
    const git = gitIn(gitDir, [...pinned.settings, ...stall, ...settings], signal, env);
    await git(['init', '--quiet', '--bare', '--template=']);
    const { commit, branch, path } = await fetchCommit(git, url, request.ref);
    if ((await sizeOf(gitDir)) > limits.bytes) throw tooLarge(limits);
    const skipped = await writeTree(git, { gitDir, commit, into: resolve(request.into), limits });
    if (path) skipped.unshift({ code: 'path-ignored', values: { path } });
    return { commit, branch, skipped };
  } catch (error) {
    if (error instanceof GitFailure) {
      const cause = explainFailure(error.message, address.host, limits);
      const isDenial =
        cause instanceof CheckoutError && ['private', 'not-found', 'bad-certificate'].includes(cause.problem.code);
      throw request.access && isDenial ? new CheckoutError('credential-refused', { host: address.host }) : cause;
    }
    throw error instanceof GitOverflow ? tooLarge(limits) : error;
  } finally {
    clearTimeout(timer);
    stop.abort();
    await watching;
  }
}

/** Resolves the host once and has git use that answer, so that a second look-up cannot lead somewhere else. */
async function pinAddresses(address: RepositoryAddress): Promise<{ settings: string[]; address: string }> {
  if (isIP(address.host)) return { settings: [], address: address.host };
  const found = await lookup(address.host, { all: true }).catch(() => {
    throw new CheckoutError('unknown-host', { host: address.host });
  });
  checkResolved(
    address,
    found.map((entry) => entry.address),
  );
  const literals = found.map((entry) => (entry.family === 6 ? `[${entry.address}]` : entry.address));
  const settings = [`http.curloptResolve=${address.host}:${address.port}:${literals.join(',')}`];
  return { settings, address: (found.find(({ family }) => family === 4) ?? found[0])?.address ?? address.host };
}

/** git has no limit on what a fetch downloads, so the folder is measured while it fills. */
async function watchSize(folder: string, limits: CheckoutLimits, stop: AbortController): Promise<void> {
  while (await sleep(100, true, { signal: stop.signal }).catch(() => false)) {
    if ((await sizeOf(folder)) > limits.bytes) stop.abort(tooLarge(limits));
  }
}

/** git renames files as it goes, so one that has vanished counts for nothing. */
async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const entries = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => null)));
  return entries.reduce((total, entry) => total + (entry?.isFile() ? entry.size : 0), 0);
}
