import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';

export type Files = Record<string, string | Buffer | { linkTo: string }>;

export interface TestRepository {
  url: string;
  /** The same repository as static files. */
  dumbUrl: string;
  folder: string;
  git(...args: string[]): Promise<string>;
  /** Adds the files and commits whatever is staged; returns the commit. */
  commit(files: Files): Promise<string>;
}

export interface LoopbackServer {
  origin: string;
  /** Paths asked for so far. */
  requests: string[];
  close(): Promise<void>;
}

export interface GitServer extends LoopbackServer {
  repository(options?: { branch?: string }): Promise<TestRepository>;
}

const gitEnv = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Student',
  GIT_AUTHOR_EMAIL: 'student@example.edu',
  GIT_COMMITTER_NAME: 'Student',
  GIT_COMMITTER_EMAIL: 'student@example.edu',
};

export async function listenOnLoopback(listener: RequestListener): Promise<LoopbackServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? '');
    listener(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    if (typeof content === 'object' && 'linkTo' in content) await symlink(content.linkTo, path);
    else await writeFile(path, content);
  }
}

/** Serves repositories through git's own HTTP backend, and under `/dumb` as plain files. */
export async function startGitServer(): Promise<GitServer> {
  const root = await mkdtemp(join(tmpdir(), 'warpgrade-test-git-'));
  const server = await listenOnLoopback((request, response) => {
    answer(root, request, response).catch(() => response.writeHead(404).end());
  });
  let count = 0;
  return {
    ...server,
    async repository({ branch = 'main' } = {}) {
      const name = `repository-${++count}`;
      const folder = join(root, name);
      const git = async (...args: string[]) => (await execa('git', args, { cwd: folder, env: gitEnv })).stdout;
      await mkdir(folder);
      await git('init', '--initial-branch', branch, '--separate-git-dir', `${folder}.git`);
      return {
        url: `${server.origin}/${name}.git`,
        dumbUrl: `${server.origin}/dumb/${name}.git`,
        folder,
        git,
        async commit(files) {
          await writeFiles(folder, files);
          await git('add', '--', ...Object.keys(files));
          await git('commit', '--allow-empty', '--message', 'Work');
          await git('update-server-info');
          return git('rev-parse', 'HEAD');
        },
      };
    },
    async close() {
      await server.close();
      await rm(root, { recursive: true, force: true });
    },
  };
}

async function answer(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, search } = new URL(request.url ?? '', 'http://localhost');
  if (pathname.startsWith('/dumb/')) {
    response.end(await readFile(join(root, pathname.slice('/dumb'.length))));
    return;
  }
  if (!pathname.includes('.git/')) {
    // GitLab redirects a URL that lacks `.git` in the same way.
    response.writeHead(301, { location: pathname.replace('/info/', '.git/info/') + search }).end();
    return;
  }
  const { stdout } = await execa('git', ['http-backend'], {
    input: await buffer(request),
    encoding: 'buffer',
    stripFinalNewline: false,
    // The backend exits non-zero after answering that it has no such commit.
    reject: false,
    env: {
      ...gitEnv,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
    },
  });
  const output = Buffer.from(stdout);
  const split = output.indexOf('\r\n\r\n');
  const head = output.toString('latin1', 0, split);
  const status = Number(/^Status: (\d+)/m.exec(head)?.[1] ?? 200);
  response.writeHead(status, { 'content-type': /^Content-Type: (.*)/m.exec(head)?.[1] ?? 'text/plain' });
  response.end(output.subarray(split + 4));
}
