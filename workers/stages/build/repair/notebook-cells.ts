import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { isSource } from '../../../source/cuda/read-sources.ts';
import { readText } from '../../../system/read-text.ts';

/** The first line of a notebook cell that holds CUDA, with the file's name where it gives one. */
export const cellMagic = /^\s*%%(?:(?:writefile|file)[ \t]+(?:-\w[ \t]+)?"?([^\r\n"]+)|cu(?:da)?\b)[^\r\n]*/;

const limits = { notebooks: 20, bytes: 16 * 2 ** 20, cells: 40 };
const notebookSchema = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

async function codeCells(path: string): Promise<string[]> {
  const notebook = await readText(path, limits.bytes)
    .then((text) => notebookSchema.parse(JSON.parse(text)))
    .catch(() => null);
  return (
    notebook?.cells.flatMap(({ cell_type, source }) => (cell_type === 'code' ? [source].flat().join('') : [])) ?? []
  );
}

/**
 * Saves the CUDA cells of each notebook as files in the folder `<notebook>.cells`, and returns their paths. A repository
 * with CUDA files of its own uses its notebooks only to run those.
 */
export async function unpackNotebooks(tree: string, files: string[]): Promise<string[]> {
  if (files.some((file) => file.endsWith('.cu'))) return [];
  const cells = new Map<string, string>();
  const notebooks = files.filter((file) => file.endsWith('.ipynb') && !files.includes(`${file}.cells`));
  for (const notebook of notebooks.slice(0, limits.notebooks)) {
    for (const [i, cell] of (await codeCells(join(tree, notebook))).entries()) {
      const magic = cellMagic.exec(cell);
      const name = basename(magic?.[1]?.trim() ?? `cell-${i + 1}.cu`);
      const isUsable = magic && isSource(name) && /^[\p{L}\w .-]{1,100}$/u.test(name);
      if (isUsable && cells.size < limits.cells) cells.set(join(`${notebook}.cells`, name), cell);
    }
  }
  const added = [...cells].filter(([path]) => !files.some((file) => `${file}/`.startsWith(`${path}/`)));
  for (const [path, cell] of added) {
    await mkdir(dirname(join(tree, path)), { recursive: true });
    await writeFile(join(tree, path), cell);
  }
  return added.map(([path]) => path);
}
