import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { type Contents, notebookOf, patched, tarballOf, tarOf, zipOf } from '../../../test/support/archives.ts';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import { listFiles } from '../../system/list-files.ts';
import { Allowance } from './allowance.ts';
import { openWork, unpackUpload } from './unpack.ts';

const kernel = (name: string) => `__global__ void ${name}() {}\n`;
const add = kernel('add');

async function open(name: string, content: string | Buffer, allowance = new Allowance()) {
  const folder = await temporaryFolder({ upload: content, canary: 'secret' });
  const tree = join(folder, 'tree');
  const skipped = [
    ...(await unpackUpload(join(folder, 'upload'), name, tree, allowance)),
    ...(await openWork(tree, allowance)),
  ];
  return { folder, tree, files: await listFiles(tree), skipped: skipped.map(({ code }) => code) };
}

const nested = (depth: number): Buffer => zipOf(depth === 0 ? { 'a.cu': add } : { 'in.zip': nested(depth - 1) });
const withPassword = (files: Contents) =>
  patched(zipOf(files), 'PK\x01\x02\x14\0\x14\0\0', 'PK\x01\x02\x14\0\x14\0\x01');
const encrypted = withPassword({ 'a.cu': add });
const rar = (names: string) => Buffer.from(`Rar!\x1a\x07\0\0${names}\0`, 'latin1');
const sevenZip = Buffer.from('7z\xbc\xaf\x27\x1c', 'latin1');

it.each<[string, string, string | Buffer, string[]]>([
  [
    'a top folder and clutter',
    'a.zip',
    zipOf({ 'lab/a.cu': add, '__MACOSX/lab/._a.cu': 'x', 'lab/.git/HEAD': 'x' }),
    ['a.cu'],
  ],
  [
    'backslashes',
    'a.zip',
    zipOf({ 'lab\\': '', 'lab\\src\\a.cu': add, 'lab\\Makefile': '' }),
    ['Makefile', 'src/a.cu'],
  ],
  ['a DOS code page', 'a.zip', patched(zipOf({ 'a_o.cu': add }), 'a_o', 'a\xa4o'), ['año.cu']],
  ['decomposed accents', 'a.zip', zipOf({ ['año.cu'.normalize('NFD')]: add }), ['año.cu']],
  [
    'a tar file',
    'a.tar',
    tarOf({ './a.cu': add, './big.txt': 'x'.repeat(300_000), './z.h': '' }),
    ['a.cu', 'big.txt', 'z.h'],
  ],
  ['a tarball under the wrong name', 'a.zip', tarballOf({ 'lab/a.cu': add }), ['a.cu']],
  ['one gzipped file', 'a.cu.gz', gzipSync(add), ['a.cu']],
  ['a lone file', 'C:\\fakepath\\a.cu', add, ['a.cu']],
  ['a lone file that Notepad named', 'a.cu.txt', add, ['a.cu']],
  ['files that Notepad named', 'a.zip', zipOf({ 'a.cu.txt': add }), ['a.cu']],
  [
    'a notebook with no extension',
    'Untitled0',
    notebookOf(`%%cuda\n${add}`),
    ['Untitled0.ipynb', 'Untitled0.ipynb.cells/cell-1.cu'],
  ],
  [
    'more code in an archive',
    'a.zip',
    zipOf({ 'a.cu': add, 'more.tgz': tarballOf({ 'x/b.cu': kernel('b') }) }),
    ['a.cu', 'more/b.cu'],
  ],
  [
    'a copy in an archive',
    'a.zip',
    zipOf({ 'a.cu': add, 'copy.zip': zipOf({ 'a.cu': `${add}\r\n` }) }),
    ['a.cu', 'copy.zip'],
  ],
  [
    'a copy in a notebook',
    'a.zip',
    zipOf({ 'a.cu': add, 'n.ipynb': notebookOf(`%%writefile a.cu\n${add}`) }),
    ['a.cu', 'n.ipynb'],
  ],
  [
    'a copy that comes with its header',
    'a.zip',
    zipOf({ 'a.cu': add, 'all.zip': zipOf({ 'a.cu': add, 'sizes.h': '#define N 8' }) }),
    ['a.cu', 'all/a.cu', 'all/sizes.h'],
  ],
  [
    'a copy that comes with the report',
    'a.zip',
    zipOf({ 'a.cu': add, 'all.zip': zipOf({ 'a.cu': add, 'informe.pdf': '%PDF-' }) }),
    ['a.cu', 'all/a.cu', 'all/informe.pdf'],
  ],
  ['an archive of files that Notepad named', 'a.zip', zipOf({ 'in.zip': zipOf({ 'a.cu.txt': add }) }), ['in/a.cu']],
  ['data in an archive', 'a.zip', zipOf({ 'a.cu': add, 'x.zip': zipOf({ 'x.bin': '1' }) }), ['a.cu', 'x.zip']],
  ['archives as deep as allowed', 'a.zip', nested(3), ['in/a.cu']],
])('opens %s', async (_, name, content, files) => {
  expect(await open(name, content)).toMatchObject({ files, skipped: [] });
});

it.each<[string, string, string | Buffer]>([
  ['nothing-handed-in', 'a.zip', zipOf({})],
  ['nothing-handed-in', 'a.cu', ''],
  ['no-cuda', 'a.zip', zipOf({ 'informe.pdf': '%PDF-', 'a.cu': ' \n' })],
  ['no-cuda', 'a.cu', `{\\rtf1 ${add}}`],
  ['no-cuda', 'a.ipynb', notebookOf('print(1)')],
  ['notebook-damaged', 'a.ipynb', notebookOf(`%%cuda\n${add}`).slice(0, -9)],
  ['archive-damaged', 'a.zip', 'a web page'],
  ['archive-damaged', 'a.zip', zipOf({ 'a.cu': add }).subarray(0, 60)],
  ['archive-damaged', 'a.zip', patched(zipOf({ 'a.cu': add }, 0), 'add', 'odd')],
  ['archive-damaged', 'a.zip', zipOf({ 'a.cu': add, 'a.cu/b.cu': add })],
  ['archive-damaged', 'a.tar', tarOf({ 'a.cu': add.repeat(9000) }).subarray(0, 100_000)],
  ['archive-damaged', 'a.tgz', tarballOf({ 'a.cu': add }).subarray(0, 50)],
  ['archive-encrypted', 'a.zip', encrypted],
  ['archive-encrypted', 'a.zip', zipOf({ 'b.cu': add, 'rest.zip': encrypted })],
  ['archive-format', 'a.zip', rar('add.cu')],
  ['archive-format', 'a.zip', zipOf({ 'a.cu': add, 'rest.7z': sevenZip })],
  ['archive-format', 'a.zip', zipOf({ 'a.cu': add, 'matrices.rar': rar('a.cu') })],
  ['archive-nested', 'a.zip', nested(4)],
  ['archive-nested', 'a.zip', zipOf({ 'b.cu': kernel('b'), 'in.zip': nested(5) })],
])('gives the cause %s for %s (case %#)', async (code, name, content) => {
  await expect(open(name, content)).rejects.toMatchObject({ problem: { code } });
});

it('grades the rest, and says so, when what cannot be opened is data', async () => {
  const { skipped } = await open(
    'a.zip',
    zipOf({ 'add.cu': add, 'datos.7z': sevenZip, 'x.zip': withPassword({ 'x.bin': '1' }) }),
  );
  expect(skipped).toEqual(['archive-skipped', 'archive-skipped']);
});

it.each([
  ['unpacks-too-large', zipOf({ 'a.cu': Buffer.alloc(2 ** 21) })],
  ['unpacks-too-large', tarballOf({ 'a.cu': Buffer.alloc(2 ** 21) })],
  [
    'unpacks-too-large',
    zipOf({ 'a.zip': zipOf({ a: Buffer.alloc(700_000) }), 'b.zip': zipOf({ b: Buffer.alloc(700_000) }) }),
  ],
  ['unpacks-too-many', zipOf(Object.fromEntries(Array.from({ length: 21 }, (_, i) => [`${i}.cu`, add])))],
])('stops with %s at the limits, which inner archives share (case %#)', async (code, content) => {
  await expect(open('a.zip', content, new Allowance({ bytes: 2 ** 20, files: 20 }))).rejects.toMatchObject({
    problem: { code },
  });
});

it('keeps every path and link inside the tree', async () => {
  const { folder, tree, files, skipped } = await open(
    'a.tar',
    tarOf({
      'a.cu': add,
      '../canary': 'overwritten',
      'C:\\..\\b.txt': '',
      out: { type: 'SymbolicLink', linkpath: '../../canary' },
      'same.cu': { type: 'SymbolicLink', linkpath: 'a.cu' },
      'x/hard.cu': { type: 'Link', linkpath: 'a.cu' },
      pipe: { type: 'FIFO' },
    }),
  );
  expect(files).toEqual(['a.cu', 'b.txt', 'canary', 'same.cu', 'x/hard.cu']);
  expect(skipped).toEqual(['link-skipped']);
  expect(await readFile(join(tree, 'x/hard.cu'), 'utf8')).toBe(add);
  expect(await readFile(join(folder, 'canary'), 'utf8')).toBe('secret');
  expect((await readdir(folder)).sort()).toEqual(['canary', 'tree', 'upload']);
});
