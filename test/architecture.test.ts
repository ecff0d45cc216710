// Holds the source to the map in docs/architecture.md. Imports of types count too.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { execaSync } from 'execa';
import { expect, it } from 'vitest';
import { packageRoot } from '../workers/system/package-root.ts';

const floors = ['core', 'workers', 'services'];
const mostEntries = 20;

const listed = execaSync({
  cwd: packageRoot,
  lines: true,
})`git ls-files --cached --others --exclude-standard ${floors}`;
const deleted = execaSync({ cwd: packageRoot, lines: true })`git ls-files --deleted ${floors}`;
const files = listed.stdout.filter((file) => !deleted.stdout.includes(file));
const sources = files.filter((file) => /(?<!\.test)\.tsx?$/.test(file));

const imports = sources.flatMap((from) => {
  const text = readFileSync(join(packageRoot, from), 'utf8');
  const paths = [...text.matchAll(/(?:from |import\(|import )'(\.[^']+)'/g)].map(([, path]) => path);
  return paths.map((path) => ({ from, to: posix.join(posix.dirname(from), path) }));
});

/** The edges that lie on a cycle, each with one import that makes it. */
function edgesOnCycles(edges: { from: string; to: string; example: string }[]): string[] {
  const targets = new Map<string, Set<string>>();
  for (const { from, to } of edges) targets.set(from, (targets.get(from) ?? new Set()).add(to));
  function reaches(start: string, goal: string): boolean {
    const reached = new Set([start]);
    for (const node of reached) for (const next of targets.get(node) ?? []) reached.add(next);
    return reached.has(goal);
  }
  const distinct = new Map(edges.map((edge) => [`${edge.from} → ${edge.to}`, edge]));
  return [...distinct]
    .filter(([, { from, to }]) => reaches(to, from))
    .map(([name, { example }]) => `${name} (${example})`);
}

/** The two folders that stand side by side where these paths part. A folder's own files count as one more folder. */
function foldersApart(from: string, to: string): { from: string; to: string } {
  const fromParts = posix.dirname(from).split('/');
  const toParts = posix.dirname(to).split('/');
  let shared = 0;
  while (shared < fromParts.length && fromParts[shared] === toParts[shared]) shared++;
  const folderOf = (parts: string[]): string => [...parts.slice(0, shared), parts[shared] ?? '*'].join('/');
  return { from: folderOf(fromParts), to: folderOf(toParts) };
}

it('has no cycle between files', () => {
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(edgesOnCycles(imports.map((edge) => ({ ...edge, example: 'directly' })))).toEqual([]);
});

it('has no cycle between folders', () => {
  const edges = imports.map(({ from, to }) => ({
    ...foldersApart(from, to),
    example: `${posix.basename(from)} imports ${posix.basename(to)}`,
  }));
  expect(edgesOnCycles(edges.filter(({ from, to }) => from !== to))).toEqual([]);
});

it('imports only from its own floor and those below', () => {
  const floorOf = (file: string): number => floors.indexOf(file.split('/')[0]);
  expect(imports.filter(({ from, to }) => floorOf(to) < 0 || floorOf(to) > floorOf(from))).toEqual([]);
});

it(`has no folder of more than ${mostEntries} entries, apart from tests`, () => {
  const entries = new Map<string, Set<string>>();
  for (const file of files.filter((path) => !/\.test\.tsx?$/.test(path))) {
    for (let path = file; path.includes('/'); path = posix.dirname(path)) {
      const folder = posix.dirname(path);
      entries.set(folder, (entries.get(folder) ?? new Set()).add(path));
    }
  }
  expect([...entries].filter(([, inside]) => inside.size > mostEntries).map(([folder]) => folder)).toEqual([]);
});
