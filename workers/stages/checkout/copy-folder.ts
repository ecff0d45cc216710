import { chmod, copyFile, lstat, mkdir, readdir, readlink, stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import { type CheckoutLimits, defaultCheckoutLimits, tooManyFiles } from './limits.ts';
import { planTree, type TreeFile, type TreeLink } from './plan-tree.ts';

interface LocalFile extends TreeFile {
  /** The path on disk, as bytes, because a name need not be UTF-8. */
  origin: Buffer;
  executable: boolean;
}

/** Copies a local folder, less `.git`, under the same limits and link rules as a checkout. */
export async function copyFolder(
  from: string,
  into: string,
  limits: CheckoutLimits = defaultCheckoutLimits,
): Promise<{ skipped: CheckoutProblem[] }> {
  const root = await stat(from).catch(() => null);
  if (!root?.isDirectory()) throw new CheckoutError('not-a-folder', { path: from });

  const listed: LocalFile[] = [];
  const links: TreeLink[] = [];
  async function walk(folder: Buffer, prefix: string): Promise<void> {
    for (const name of await readdir(folder, { encoding: 'buffer' })) {
      if (name.toString() === '.git') continue;
      const origin = Buffer.concat([folder, Buffer.from('/'), name]);
      const path = posix.join(prefix, name.toString());
      const entry = await lstat(origin);
      if (entry.isDirectory()) await walk(origin, path);
      else if (entry.isSymbolicLink()) links.push({ path, target: await readlink(origin) });
      else if (entry.isFile()) listed.push({ path, origin, size: entry.size, executable: (entry.mode & 0o100) !== 0 });
      if (listed.length + links.length > limits.files) throw tooManyFiles(limits);
    }
  }
  await walk(Buffer.from(from), '');

  const { files, skipped } = planTree(listed, links, limits);
  if (files.length === 0) throw new CheckoutError('empty-folder', { path: from });
  for (const file of files) {
    const copy = join(into, file.path);
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(file.origin, copy);
    await chmod(copy, file.executable ? 0o755 : 0o644);
  }
  return { skipped };
}
