import { createReadStream } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import { withScratch } from '../../system/scratch.ts';
import { defaultCheckoutLimits } from '../checkout/limits.ts';
import { planTree, type TreeLink } from '../checkout/plan-tree.ts';
import { Allowance } from './allowance.ts';
import { asDamage, damaged, type Entry } from './entry.ts';
import { formatOf, isClutter, safePath } from './file-kinds.ts';
import { readTar } from './read-tar.ts';
import { readZip } from './read-zip.ts';

export interface ExtractRequest {
  file: string;
  /** What messages call the archive. */
  name: string;
  /** Receives regular files and folders only. */
  into: string;
  allowance: Allowance;
  /**
   * The archive holds many people's work. An entry that cannot be read then fails only itself, and a link may not lead
   * from one person's folder to another's.
   */
  isOfClass?: boolean;
}

export interface Extracted {
  skipped: CheckoutProblem[];
  /** In a class's archive, the entries that could not be read, by path. */
  unread: Map<string, CheckoutProblem>;
}

const mostFolderDepth = 40;
const mostLinks = 1000;
const longestLinkTarget = 1024;
/** A `.git` folder is not unpacked, so each of its many entries counts for only this part of a file. */
const clutterWeight = 0.1;
/** What the file system answers to two entries that clash, or to a name that it cannot hold. */
const badNameCodes = ['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'];

async function targetOf(link: Entry): Promise<string> {
  let target = '';
  for await (const piece of link.content()) {
    target += piece.toString();
    if (target.length > longestLinkTarget) return '/';
  }
  return target.normalize('NFC');
}

/** How many names of a path in a class's archive say whose it is. The hand-ins may lie under several top folders. */
function ownerDepth(paths: string[]): number {
  let level = paths.map((path) => path.split('/'));
  for (let depth = 1; ; depth++) {
    // A name that starts with a dot is nobody's hand-in.
    const visible = level.filter(([name]) => !name?.startsWith('.'));
    const isOneFolder = new Set(visible.map(([name]) => name)).size === 1 && visible.every(({ length }) => length > 1);
    if (!isOneFolder) return depth;
    level = visible.map((names) => names.slice(1));
  }
}

/** Makes each link a copy of what it names in the archive, so that nothing ever follows one on the host. */
async function copyLinks(sizes: Map<string, number>, links: TreeLink[], request: ExtractRequest) {
  const { into, allowance, isOfClass } = request;
  const listed = [...sizes].map(([path, size]) => ({ path, size, origin: path }));
  const { files, skipped } = planTree(listed, links, { ...defaultCheckoutLimits, ...allowance.limits });
  const depth = ownerDepth(files.map(({ path }) => path));
  const ownerOf = (path: string) => path.split('/', depth).join('/');
  for (const { path, origin, size } of files.slice(listed.length)) {
    if (isOfClass && ownerOf(path) !== ownerOf(origin)) continue;
    allowance.takeFiles(1);
    allowance.takeBytes(size);
    await mkdir(dirname(join(into, path)), { recursive: true });
    await copyFile(join(into, origin), join(into, path));
  }
  return skipped;
}

async function writeEntries(entries: AsyncIterable<Entry> | Entry[], request: ExtractRequest): Promise<Extracted> {
  const { name, into, allowance, isOfClass } = request;
  const sizes = new Map<string, number>();
  const folders = new Set(['.']);
  const links: TreeLink[] = [];
  const unread: Extracted['unread'] = new Map();

  async function makeFolder(path: string): Promise<void> {
    for (let each = path; !folders.has(each); each = dirname(each)) {
      allowance.takeFiles(1);
      folders.add(each);
    }
    await mkdir(join(into, path), { recursive: true });
  }
  async function write(entry: Entry, path: string): Promise<void> {
    await makeFolder(dirname(path));
    let size = 0;
    async function* counted(): AsyncGenerator<Buffer> {
      for await (const piece of allowance.metered(entry.content())) {
        size += piece.length;
        yield piece;
      }
    }
    await writeFile(join(into, path), counted(), { mode: entry.executable ? 0o755 : 0o644 });
    sizes.set(path, size);
  }

  for await (const entry of entries) {
    const path = safePath(entry.name);
    const isLeftOut = path === '' || isClutter(path);
    allowance.takeFiles(isLeftOut || entry.kind === 'folder' ? clutterWeight : 1);
    if (isLeftOut) continue;
    if (links.length > mostLinks) throw damaged(name);
    try {
      if (path.split('/').length > mostFolderDepth) throw damaged(name);
      if (entry.kind === 'folder') await makeFolder(path);
      else if (entry.kind === 'link') links.push({ path, target: await targetOf(entry) });
      else await write(entry, path);
    } catch (caught) {
      const error = faultOf(caught, name);
      const isOwnFault = error instanceof CheckoutError && error.problem.code === 'archive-damaged';
      if (!isOfClass || !isOwnFault) throw error;
      unread.set(path, damaged(basename(path)).problem);
    }
  }
  return { skipped: await copyLinks(sizes, links, request), unread };
}

function faultOf(error: unknown, name: string): unknown {
  const isBadName = error instanceof Error && 'code' in error && badNameCodes.includes(String(error.code));
  return isBadName ? damaged(name) : asDamage(error, name);
}

/** Gzip holds one file, which is usually a tar file. */
function extractGzip(request: ExtractRequest): Promise<Extracted> {
  return withScratch(async (scratch) => {
    const plain = join(scratch, 'plain');
    // These bytes are counted apart, since the same ones are counted again as they are written into the tree.
    const own = new Allowance(request.allowance.limits);
    // An error of either stream is thrown to whoever reads the last one, so the callback has nothing to do.
    const inflated = pipeline(createReadStream(request.file), createGunzip(), () => {});
    await writeFile(plain, own.metered(inflated)).catch((error: unknown) => {
      // Otherwise each of many such archives could be inflated up to the limit in turn.
      if (error instanceof CheckoutError) request.allowance.takeBytes(own.limits.bytes);
      throw error;
    });
    if ((await formatOf(plain)) === 'tar') return writeEntries(readTar(plain, request.name), request);
    const name = basename(request.name).replace(/\.gz$/i, '');
    return writeEntries([{ name, kind: 'file', executable: false, content: () => createReadStream(plain) }], request);
  });
}

/** Unpacks an untrusted archive. Whatever is wrong with it is a `CheckoutError`. */
export async function extract(request: ExtractRequest): Promise<Extracted> {
  const { file, name, into } = request;
  const format = await formatOf(file);
  await mkdir(into, { recursive: true });
  try {
    if (format === 'zip') return await writeEntries(readZip(file, name), request);
    if (format === 'tar') return await writeEntries(readTar(file, name), request);
    if (format === 'gzip') return await extractGzip(request);
  } catch (error) {
    throw faultOf(error, name);
  }
  throw format ? new CheckoutError('archive-format', { path: name, format }) : damaged(name);
}
