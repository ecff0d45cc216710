import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../system/package-root.ts';
import { compareWorks, type Work } from './compare.ts';

function filesIn(folder: string): Work['files'] {
  const root = join(packageRoot, folder, 'src');
  return readdirSync(root).map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
}

it('finds a disguised copy, and neither independent work, a shared starter nor teammates', async () => {
  const starter = filesIn('examples/model');
  const own = ['groups', 'macros', 'managed', 'monolith', 'raii', 'wrapper'].map((id, index) => ({
    id,
    authors: [index],
    files: [...starter, ...filesIn(`test/corpus/${id}`)],
  }));
  const disguised = filesIn('test/corpus/macros').map(({ path, text }) => ({
    path: `copy-${path}`,
    text: `// Mine\n\n${text.replace(/\b([a-z])\b(?!["\\])/g, 'mine_$1').replace(/\b256\b/g, '128')}`,
  }));
  const works = [
    ...own,
    { id: 'copy', authors: [10], files: disguised },
    { id: 'mate', authors: [0], files: filesIn('test/corpus/groups') },
  ];

  const pairs = await compareWorks(works);
  expect(pairs.map(({ left, right }) => [left, right])).toEqual([['macros', 'copy']]);
  expect(pairs[0]?.similarity).toBeGreaterThan(0.9);
  const match = pairs[0]?.matches.find(({ left, right }) => right.file === `copy-${left.file}`);
  expect(match?.right.from).toBe((match?.left.from ?? 0) + 2);
});
