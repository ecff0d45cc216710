import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { packageRoot } from '../../workers/system/package-root.ts';

const run = execa({ cwd: packageRoot });
const [pack, git] = await Promise.all([
  run`npm pack --dry-run --ignore-scripts --json`,
  run({
    lines: true,
  })`git ls-files core services workers packs prisma/migrations :!core/ec4-rubric.yml :!services/demo :!services/dashboard/app :!*.md`,
]);
const packed: string[] = JSON.parse(pack.stdout)[0].files.map(({ path }: { path: string }) => path);
const isTypeScript = (path: string) => /\.tsx?$/.test(path);
const modules = git.stdout.filter((path) => isTypeScript(path) && !/\.(test|d)\.ts$/.test(path));
const textOf = (path: string) => readFileSync(join(packageRoot, path), 'utf8');

it('packs every module, and every file beside them that is not compiled', () => {
  const page = textOf('services/dashboard/page/render-page.tsx');
  const onlyBundled = (path: string) => path.endsWith('.css') && !page.includes(`'${path.split('/').at(-1)}'`);
  const needed = [
    ...modules.map((path) => `dist/${path.replace(/\.tsx?$/, '.js')}`),
    ...git.stdout.filter((path) => !isTypeScript(path) && !onlyBundled(path)),
    'dist/services/storage/generated/client.js',
    'dist/dashboard/index.html',
  ];
  expect(needed.filter((path) => !packed.includes(path))).toEqual([]);
});

it('packs every path that the code looks for under the package', () => {
  const paths = modules
    .flatMap((path) => [...textOf(path).matchAll(/join\(package(?:Root|Folder)((?:, '[^']+')+)/g)])
    .map(([, parts = '']) => parts.slice(3, -1).split("', '").join('/'))
    // Set-up fetches a compiler into a checkout's cache.
    .filter((path) => !path.startsWith('.cache/'));
  expect(paths).toContain('examples/model/informe.pdf');
  expect(paths.filter((path) => !packed.some((file) => `${file}/`.startsWith(`${path}/`)))).toEqual([]);
});

it('packs no sources, tests or source maps', () => {
  const own = packed.filter((path) => !path.startsWith('node_modules/'));
  expect(own.filter((path) => /\.(tsx?|map|test\.js)$|^(dist\/)?test\//.test(path))).toEqual([]);
});

it('imports only packages that are installed with it', () => {
  const { dependencies } = JSON.parse(textOf('package.json'));
  const imported = packed
    .filter((path) => /^dist\/(?!dashboard\/).*\.js$/.test(path))
    .flatMap((path) => [
      ...textOf(path).matchAll(/(?:^import .*?|^export .*from |import\()['"]((?:@[\w-]+\/)?[\w-]+)['"/]/gm),
    ])
    .map(([, name = '']) => name);
  expect(imported).toContain('fastify');
  expect([...new Set(imported)].filter((name) => !(name in dependencies))).toEqual([]);
});
