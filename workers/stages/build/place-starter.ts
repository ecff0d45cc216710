import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { starterPaths } from '../../../core/pack/starter.ts';
import { writeFiles } from '../../system/write-files.ts';

/** Puts a pack's starter files into the tree, in place of whatever the student has there. */
export async function placeStarter(
  tree: string,
  staged: string[],
  starter: ReadonlyMap<string, Buffer>,
): Promise<{ files: string[]; starterFiles: string[] }> {
  if (starter.size === 0) return { files: staged, starterFiles: [] };
  const paths = starterPaths([...starter.keys()], staged);
  const starterFiles = [...paths.values()].sort();
  const isInTheWay = (file: string): boolean =>
    starterFiles.some((path) => `${path}/`.startsWith(`${file}/`) || file.startsWith(`${path}/`));
  for (const path of [...staged.filter(isInTheWay), ...starterFiles]) {
    await rm(join(tree, path), { recursive: true, force: true });
  }
  await writeFiles(tree, new Map([...starter].map(([path, contents]) => [paths.get(path) ?? path, contents])));
  return { files: [...staged.filter((file) => !isInTheWay(file)), ...starterFiles].sort(), starterFiles };
}
