import { chmod, copyFile, mkdir, open, readdir, readlink, utimes } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import pLimit from 'p-limit';

const leftovers = /^(\.git|CMakeFiles|CMakeCache\.txt)$/;
const builtFileNames = /\.(o|obj|exe)$/;
/** ELF, ar, both kinds of Mach-O, and the first line of a Makefile that CMake wrote. */
const builtFileStarts = ['\x7fELF', '!<arch>\n', '\xcf\xfa\xed\xfe', '\xca\xfe\xba\xbe', '# CMAKE generated file'];

/**
 * Maps each path to the regular file that holds its content. Links are resolved from the listing, so none can lead out
 * of the repository.
 */
async function contentsByPath(root: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const links = new Map<string, string>();
  async function visit(folder: string): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      // A name that is not UTF-8 has lost its bytes by now.
      if (leftovers.test(entry.name) || entry.name.includes('\ufffd')) continue;
      if (entry.isDirectory()) await visit(path);
      else if (entry.isFile()) files.set(path, path);
      else if (entry.isSymbolicLink()) links.set(path, await readlink(join(root, path)));
    }
  }
  await visit('');
  for (const [path, target] of links) {
    const content = isAbsolute(target) ? undefined : files.get(join(dirname(path), target));
    if (content !== undefined) files.set(path, content);
  }
  return files;
}

async function inspect(path: string): Promise<{ built: boolean; executable: boolean }> {
  const file = await open(path);
  try {
    const start = (await file.read(Buffer.alloc(32), 0, 32, 0)).buffer.toString('latin1');
    const built = builtFileNames.test(path) || builtFileStarts.some((magic) => start.startsWith(magic));
    return { built, executable: ((await file.stat()).mode & 0o100) !== 0 };
  } finally {
    await file.close();
  }
}

/**
 * Copies a repository without the products of earlier builds, which would leave make with nothing to do and
 * need not come from this source. Returns the files copied, sorted.
 */
export async function stageTree(source: string, tree: string): Promise<string[]> {
  const files = await contentsByPath(source);
  await mkdir(tree, { recursive: true });
  // All files get the same time, so that the order of copying never decides what make rebuilds.
  const earlier = new Date(Date.now() - 60_000);
  const limit = pLimit(8);
  async function copy(path: string, content: string): Promise<string[]> {
    const { built, executable } = await inspect(join(source, content));
    const target = join(tree, path);
    // The folder stays even when empty: the Makefile may count on a committed bin/.
    await mkdir(dirname(target), { recursive: true });
    if (built) return [];
    await copyFile(join(source, content), target);
    await chmod(target, executable ? 0o755 : 0o644);
    await utimes(target, earlier, earlier);
    return [path];
  }
  const copied = await Promise.all([...files].map(([path, content]) => limit(copy, path, content)));
  return copied.flat().sort();
}
