import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { type CheckoutRequest, checkout, copyFolder } from '../../workers/stages/checkout/checkout.ts';
import { defaultCheckoutLimits } from '../../workers/stages/checkout/limits.ts';
import { type Files, type GitServer, listenOnLoopback, startGitServer, writeFiles } from '../support/git-server.ts';

const mebibyte = 2 ** 20;
let server: GitServer;
let scratch: string;

beforeAll(async () => {
  server = await startGitServer();
  scratch = await mkdtemp(join(tmpdir(), 'warpgrade-test-'));
});

afterAll(async () => {
  await server.close();
  await rm(scratch, { recursive: true });
});

const newFolder = () => mkdtemp(join(scratch, 'folder-'));
const refusal = (code: string) => ({ problem: { code } });

/** Everything under a folder but its subfolders; a link shows as such. */
async function contentsOf(folder: string): Promise<Record<string, string>> {
  const contents: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isDirectory()) {
      contents[relative(folder, path)] = entry.isFile() ? await readFile(path, 'latin1') : 'link';
    }
  }
  return contents;
}

async function fetchFrom(url: string, more: Partial<CheckoutRequest> = {}) {
  const into = await newFolder();
  const result = await checkout({ url, into, allowedHosts: ['127.0.0.1'], ...more });
  return { ...result, into, files: await contentsOf(into) };
}

async function repositoryOf(files: Files) {
  const repository = await server.repository();
  await repository.commit(files);
  return repository;
}

async function serverThat(listener: RequestListener) {
  const other = await listenOnLoopback(listener);
  onTestFinished(other.close);
  return other;
}

async function linkedFiles(): Promise<Files> {
  const canary = join(await newFolder(), 'canary');
  await writeFile(canary, 'outside');
  return {
    'common/check.h': 'check',
    'src/check.h': { linkTo: '../common/check.h' },
    include: { linkTo: 'common/' },
    'README.md': { linkTo: canary },
    climbing: { linkTo: `../${relative(scratch, canary)}` },
    dangling: { linkTo: 'nothing' },
    loop: { linkTo: 'loop' },
    'common/self': { linkTo: '.' },
  };
}
const linksResolved = { 'common/check.h': 'check', 'src/check.h': 'check', 'include/check.h': 'check' };
const linksSkipped = ['README.md', 'climbing', 'common/self', 'dangling', 'loop'];

describe.each(['url', 'dumbUrl'] as const)('checkout by %s', (kind) => {
  it('pins the default branch, a branch, a tag, a commit or an abbreviated commit', async () => {
    const repository = await server.repository();
    const first = await repository.commit({ 'a.cu': 'first' });
    const second = await repository.commit({ 'a.cu': 'second' });
    await repository.git('tag', '--annotate', '--message', 'Hand in', 'v1');
    await repository.git('branch', 'práctica/1');
    const third = await repository.commit({ 'a.cu': 'third' });

    for (const [ref, commit, text] of [
      [undefined, third, 'third'],
      ['práctica/1', second, 'second'],
      ['v1', second, 'second'],
      [first, first, 'first'],
      [first.slice(0, 7), first, 'first'],
    ]) {
      const result = await fetchFrom(repository[kind], { ref });
      expect([result.commit, result.files]).toEqual([commit, { 'a.cu': text }]);
    }
  });

  it('takes the only branch when HEAD names one that was never pushed, and asks when there are several', async () => {
    const repository = await server.repository({ branch: 'entrega' });
    const commit = await repository.commit({ 'a.cu': '' });
    await repository.git('symbolic-ref', 'HEAD', 'refs/heads/master');
    expect(await fetchFrom(repository[kind])).toMatchObject({ commit });

    await repository.git('branch', 'borrador', commit);
    await repository.git('update-server-info');
    await expect(fetchFrom(repository[kind])).rejects.toThrow(/no default branch.*borrador, entrega/);
  });

  it.each(['nope', 'abcdef1', 'a'.repeat(40)])('names the unknown ref %s', async (ref) => {
    const repository = await repositoryOf({ 'a.cu': '' });
    await expect(fetchFrom(repository[kind], { ref })).rejects.toMatchObject({
      problem: { code: 'unknown-ref', values: { ref } },
    });
  });

  it('calls a repository empty when it has no commits, or no files', async () => {
    const repository = await server.repository();
    await repository.git('update-server-info');
    await expect(fetchFrom(repository[kind])).rejects.toMatchObject(refusal('empty'));
    await repository.commit({});
    await expect(fetchFrom(repository[kind])).rejects.toMatchObject(refusal('empty'));
  });

  it.each([
    ['to download', randomBytes(2 * mebibyte)],
    ['only once unpacked', Buffer.alloc(2 * mebibyte)],
  ])('refuses a repository that is too large %s, and writes nothing', async (_, data) => {
    const repository = await repositoryOf({ data });
    const into = await newFolder();
    const limits = { bytes: mebibyte };
    await expect(fetchFrom(repository[kind], { into, limits })).rejects.toThrow(/too large.*1 MiB/);
    expect(await readdir(into)).toEqual([]);
  });
});

describe('what a checkout writes', () => {
  it('keeps bytes and the executable bit, whatever the attributes say', async () => {
    const repository = await repositoryOf({ 'a b/ñ.cu': Buffer.from('$Id$\0\xf1\n', 'latin1'), 'run.sh': '' });
    await repository.git('update-index', '--chmod=+x', 'run.sh');
    await repository.commit({ '.gitattributes': '*.cu ident text eol=crlf' });
    const { files, into } = await fetchFrom(repository.url);
    expect(files['a b/ñ.cu']).toBe('$Id$\0\xf1\n');
    expect((await stat(join(into, 'run.sh'))).mode & 0o100).toBe(0o100);
  });

  it('gives a file with a Latin-1 name one that can be opened', async () => {
    const repository = await server.repository();
    await writeFile(Buffer.from(`${repository.folder}/a\xf1o.cu`, 'latin1'), 'kernel');
    await repository.git('add', '.');
    await repository.commit({});
    expect((await fetchFrom(repository.url)).files).toEqual({ 'a\ufffdo.cu': 'kernel' });
  });

  it('copies what a link names inside the tree and leaves out every other link', async () => {
    const { files, skipped } = await fetchFrom((await repositoryOf(await linkedFiles())).url);
    expect(files).toEqual(linksResolved);
    expect(skipped.map((problem) => problem.values.path).sort()).toEqual(linksSkipped);
  });

  it('reports a submodule without fetching it, and refuses if there is no code beside it', async () => {
    const elsewhere = await serverThat((_, response) => response.end());
    const repository = await server.repository();
    await repository.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    await repository.commit({ '.gitmodules': `[submodule "lib"]\npath = lib\nurl = ${elsewhere.origin}/lib.git\n` });
    await expect(fetchFrom(repository.url)).rejects.toMatchObject(refusal('code-in-submodule'));

    await repository.commit({ 'a.cu': '' });
    expect((await fetchFrom(repository.url)).skipped).toEqual([{ code: 'submodule-skipped', values: { path: 'lib' } }]);
    expect(elsewhere.requests).toEqual([]);
  });

  it('counts files against the limit', async () => {
    const repository = await repositoryOf({ a: '', b: '', c: '' });
    await expect(fetchFrom(repository.url, { limits: { files: 2 } })).rejects.toMatchObject(refusal('too-many-files'));
  });
});

describe('servers that do not hand over a repository', () => {
  it.each([
    [401, 'private'],
    [403, 'private'],
    [404, 'not-found'],
    [429, 'server-error'],
    [503, 'server-error'],
  ])('reads HTTP %i as %s', async (status, code) => {
    const { origin } = await serverThat((_, response) => response.writeHead(status).end());
    await expect(fetchFrom(`${origin}/a.git`)).rejects.toMatchObject(refusal(code));
  });

  it('tells a web page from a repository', async () => {
    const { origin } = await serverThat((_, response) => response.end('<html>\n\t<body>Hello</body>\n</html>\n'));
    await expect(fetchFrom(`${origin}/a.git`)).rejects.toMatchObject(refusal('not-found'));
  });

  it('calls a dropped connection unreachable, and worth another try', async () => {
    const { origin } = await serverThat((request) => request.socket.destroy());
    await expect(fetchFrom(`${origin}/a.git`)).rejects.toMatchObject({ ...refusal('unreachable'), transient: true });
  });

  it('gives up on a server that never answers', async () => {
    const { origin } = await serverThat(() => {});
    await expect(fetchFrom(`${origin}/a.git`, { limits: { timeMs: 300 } })).rejects.toMatchObject(refusal('too-slow'));
  });

  it('stops a download that never ends', async () => {
    const hash = '1'.repeat(40);
    const { origin } = await serverThat(({ url = '' }, response) => {
      if (url.includes('/info/refs')) return response.end(`${hash}\trefs/heads/main\n`);
      if (url.endsWith('/info/packs')) return response.end(`P pack-${hash}.pack\n`);
      if (!url.endsWith('.idx')) return response.writeHead(404).end();
      const timer = setInterval(() => response.write(Buffer.alloc(mebibyte / 4)), 10);
      return response.on('close', () => clearInterval(timer));
    });
    const limits = { bytes: mebibyte };
    await expect(fetchFrom(`${origin}/a.git`, { limits })).rejects.toMatchObject(refusal('too-large'));
  });
});

describe('host rules', () => {
  it('never contacts a loopback server that is not listed', async () => {
    const { origin, requests } = await serverThat((_, response) => response.end());
    await expect(fetchFrom(`${origin}/a.git`, { allowedHosts: [] })).rejects.toMatchObject(refusal('private-host'));
    expect(requests).toEqual([]);
  });

  it('fetches from a host listed by name', async () => {
    const url = (await repositoryOf({ 'a.cu': 'kernel' })).url.replace('127.0.0.1', 'localhost');
    expect((await fetchFrom(url, { allowedHosts: ['localhost'] })).files).toEqual({ 'a.cu': 'kernel' });
  });

  it('fetches over HTTPS only from a server whose certificate it trusts', async () => {
    const plain = new URL((await repositoryOf({ 'a.cu': 'kernel' })).url);
    const pem = join(await newFolder(), 'localhost.pem');
    const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
    await execa('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, '-keyout', pem, '-out', pem]);
    const identity = await readFile(pem);
    const front = createTlsServer({ key: identity, cert: identity }, (socket) =>
      pipeline(socket, connect(Number(plain.port), plain.hostname), socket, () => {}),
    );
    await once(front.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void front.close());
    const url = `https://localhost:${(front.address() as AddressInfo).port}${plain.pathname}`;
    const allowedHosts = ['localhost'];

    await expect(fetchFrom(url, { allowedHosts })).rejects.toMatchObject(refusal('bad-certificate'));
    vi.stubEnv('GIT_SSL_CAINFO', pem);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await fetchFrom(url, { allowedHosts })).files).toEqual({ 'a.cu': 'kernel' });
  });

  it('follows no redirect', async () => {
    const target = await serverThat((_, response) => response.end());
    const { origin } = await serverThat(({ url }, response) =>
      response.writeHead(302, { location: target.origin + url }).end(),
    );
    await expect(fetchFrom(`${origin}/a`)).rejects.toMatchObject(refusal('redirected'));
    expect(target.requests).toEqual([]);
  });

  it('adds the .git that a server redirects to', async () => {
    const { url } = await repositoryOf({ 'a.cu': 'kernel' });
    expect((await fetchFrom(url.replace(/\.git$/, '/'))).files).toEqual({ 'a.cu': 'kernel' });
  });
});

describe('copyFolder', () => {
  it('applies the same link rules and leaves .git behind', async () => {
    const from = await newFolder();
    const into = await newFolder();
    await writeFiles(from, { ...(await linkedFiles()), '.git/config': '' });
    const { skipped } = await copyFolder(from, into);
    expect(await contentsOf(into)).toEqual(linksResolved);
    expect(skipped.map((problem) => problem.values.path).sort()).toEqual(linksSkipped);
  });

  it('names a folder that is missing, empty or too large', async () => {
    const from = await newFolder();
    const into = await newFolder();
    await expect(copyFolder(join(from, 'nope'), into)).rejects.toMatchObject(refusal('not-a-folder'));
    await expect(copyFolder(from, into)).rejects.toMatchObject(refusal('empty-folder'));
    await writeFiles(from, { a: '12345' });
    const limits = { ...defaultCheckoutLimits, bytes: 4 };
    await expect(copyFolder(from, into, limits)).rejects.toMatchObject(refusal('too-large'));
  });
});
