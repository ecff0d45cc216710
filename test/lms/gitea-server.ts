import { chown, copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { packageRoot } from '../../workers/system/package-root.ts';
import { eventually } from '../support/api-client.ts';
import { listenOnLoopback } from '../support/git-server.ts';

const login = 'course';
const password = 'a-test-password';
const nobody = 65534;

/** scripts/set-up.sh downloads Gitea to this path. */
export const giteaProgram = join(packageRoot, '.cache/gitea/bin/gitea');

/** A real Gitea. It refuses to run as root. */
export async function startGitea() {
  const folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-gitea-'));
  const free = await listenOnLoopback(() => {});
  await free.close();
  const { origin } = free;
  const isRoot = userInfo().uid === 0;
  const user = isRoot ? 'nobody' : userInfo().username;
  await writeFile(
    join(folder, 'app.ini'),
    `RUN_USER = ${user}\nWORK_PATH = ${folder}
[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${new URL(origin).port}\nROOT_URL = ${origin}/\nDISABLE_SSH = true\nOFFLINE_MODE = true
[database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = MEMORY
[security]\nINSTALL_LOCK = true
[webhook]\nALLOWED_HOST_LIST = loopback\nDELIVER_TIMEOUT = 60
[cron.update_checker]\nENABLED = false\n`,
  );
  if (isRoot) for (const path of [folder, join(folder, 'app.ini')]) await chown(path, nobody, nobody);
  // The program is copied, because the unprivileged user may not be able to enter the checkout.
  await copyFile(giteaProgram, join(folder, 'gitea'));
  const env = { HOME: folder, USER: user, PATH: `${folder}:/usr/bin:/bin` };
  const asUser = isRoot ? [`--reuid=${nobody}`, `--regid=${nobody}`, '--clear-groups'] : [];
  const gitea = (...args: string[]) =>
    execa('setpriv', [...asUser, 'gitea', '-c', join(folder, 'app.ini'), ...args], {
      env,
      extendEnv: false,
      cwd: folder,
    });
  await gitea('migrate');
  await gitea(
    'admin',
    'user',
    'create',
    '--username',
    login,
    '--password',
    password,
    '--email',
    'course@example.test',
    '--must-change-password=false',
  );
  const server = gitea('web');
  const ended = server.catch(() => {});
  await eventually(async () => expect((await fetch(`${origin}/api/healthz`)).ok).toBe(true));

  async function api(path: string, body?: object) {
    const headers = { authorization: `Basic ${btoa(`${login}:${password}`)}`, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${path}: ${await response.text()}`);
    return response.json();
  }
  return {
    origin,
    login,
    api,
    pushUrl: (name: string) => `${origin.replace('//', `//${login}:${password}@`)}/${login}/${name}.git`,
    async close(): Promise<void> {
      server.kill('SIGKILL');
      await ended;
      await rm(folder, { recursive: true, maxRetries: 3 });
    },
  };
}
