import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../workers/system/package-root.ts';

export const examples = ['model', 'flawed'] as const;
export type Example = (typeof examples)[number];

export const exampleFolder = (example: Example): string => join(packageRoot, 'examples', example);

export interface ExampleRepositories {
  /** The server's host and port. */
  host: string;
  urlOf(example: Example): string;
  close(): Promise<void>;
}

async function commitExample(example: Example, gitDir: string): Promise<void> {
  const git = execa({
    cwd: exampleFolder(example),
    // The user's Git settings are ignored, because they could sign the commit or run hooks.
    extendEnv: false,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_DIR: gitDir, GIT_WORK_TREE: '.' },
  });
  await git`git init --initial-branch main`;
  await git`git add .`;
  await git`git -c user.name=Student -c user.email=student@example.edu commit --message ${example}`;
  await git`git update-server-info`;
}

/** Commits each example to a repository in `folder`, and serves those on loopback by git's dumb HTTP protocol. */
export async function serveExamples(folder: string): Promise<ExampleRepositories> {
  for (const example of examples) await commitExample(example, join(folder, `${example}.git`));
  const server = createServer((request, response) => {
    const path = /^\/\w+\.git(\/[\w-]+)+(?=\?|$)/.exec(request.url ?? '')?.[0];
    const notFound = () => void response.writeHead(404).end();
    if (path) readFile(join(folder, path)).then((content) => response.end(content), notFound);
    else notFound();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    urlOf: (example) => `http://${host}/${example}.git`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
