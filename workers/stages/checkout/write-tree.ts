import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import { type Git, GitOverflow } from './git.ts';
import { type CheckoutLimits, tooManyFiles } from './limits.ts';
import { planTree, type TreeFile, type TreeLink } from './plan-tree.ts';

interface Entry extends TreeFile {
  mode: string;
  hash: string;
}

const linkMode = '120000';
const submoduleMode = '160000';
const longestLinkTarget = 1024;

/** Measures a commit's files, then writes them into `into`. Returns what it left out. */
export async function writeTree(
  git: Git,
  { gitDir, commit, into, limits }: { gitDir: string; commit: string; into: string; limits: CheckoutLimits },
): Promise<CheckoutProblem[]> {
  const entries = await listEntries(git, commit, limits);
  const links = await readLinks(
    git,
    entries.filter((entry) => entry.mode === linkMode),
  );
  const { files, skipped } = planTree(
    entries.filter((entry) => entry.mode.startsWith('100')),
    links,
    limits,
  );

  const submodules = entries.filter((entry) => entry.mode === submoduleMode);
  if (submodules[0] && !files.some((file) => /\.cuh?$/i.test(file.path))) {
    throw new CheckoutError('code-in-submodule', { path: submodules[0].path });
  }
  if (files.length === 0) throw new CheckoutError('empty');

  // The repository's own attributes could make a file larger than the size that was just checked.
  await mkdir(join(gitDir, 'info'), { recursive: true });
  await writeFile(join(gitDir, 'info/attributes'), '* -text -eol -ident -filter -working-tree-encoding\n');
  await mkdir(into, { recursive: true });
  // Going through the index has git refuse paths with `..` or `.git` in them.
  const index = files.map((file) => `${file.mode} ${file.hash}\t${file.path}\0`).join('');
  await git(['--work-tree', into, 'update-index', '-z', '--index-info'], index);
  await git(['--work-tree', into, 'checkout-index', '--all', '--force']);

  return [
    ...submodules.map(({ path }): CheckoutProblem => ({ code: 'submodule-skipped', values: { path } })),
    ...skipped,
  ];
}

/** A name that is not UTF-8 gets replacement characters, so that later stages can open the file by it. */
async function listEntries(git: Git, commit: string, limits: CheckoutLimits): Promise<Entry[]> {
  const listing = await git(['ls-tree', '-r', '-l', '-z', commit]).catch((error: unknown) => {
    throw error instanceof GitOverflow ? tooManyFiles(limits) : error;
  });
  const rows = listing.toString().split('\0').filter(Boolean);
  if (rows.length > limits.files) throw tooManyFiles(limits);
  return rows.map((row) => {
    const tab = row.indexOf('\t');
    const [mode = '', , hash = '', size] = row.slice(0, tab).split(/ +/);
    return { mode, hash, size: Number(size) || 0, path: row.slice(tab + 1) };
  });
}

async function readLinks(git: Git, entries: Entry[]): Promise<TreeLink[]> {
  if (entries.length === 0) return [];
  const readable = (entry: Entry) => entry.size <= longestLinkTarget;
  const hashes = entries.filter(readable).map((entry) => `${entry.hash}\n`);
  const blobs = await git(['cat-file', '--batch'], hashes.join(''));
  let offset = 0;
  return entries.map((entry) => {
    if (!readable(entry)) return { path: entry.path, target: '/' };
    const start = blobs.indexOf('\n', offset) + 1;
    offset = start + entry.size + 1;
    return { path: entry.path, target: blobs.toString('utf8', start, start + entry.size) };
  });
}
