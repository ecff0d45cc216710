import { appendFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../../workers/system/package-root.ts';
import { baseImages } from './bases.ts';
import type { Engine } from './engine.ts';

/** A clone in which an operator types `docker compose`. */
export interface Host {
  /** Adds lines to `.env`, where a later one wins. */
  set(...lines: string[]): Promise<void>;
  compose(...args: string[]): Promise<string>;
  /** For a command with a redirection. */
  shell(line: string): Promise<unknown>;
}

export async function newHost({ folder: root, socketPath, env }: Engine, name: string): Promise<Host> {
  const folder = join(root, name);
  const jobs = `${folder}-jobs`;
  for (const old of [folder, jobs]) await rm(old, { recursive: true, force: true });
  await execa`git clone ${packageRoot} ${folder}`;
  const set = (...lines: string[]) => appendFile(join(folder, '.env'), `${lines.join('\n')}\n`);
  await set(
    ...Object.entries(baseImages).map((setting) => setting.join('=')),
    `COMPOSE_PROJECT_NAME=${name}`,
    `DOCKER_SOCKET=${socketPath}`,
    `WARPGRADE_JOBS_FOLDER=${jobs}`,
    `WARPGRADE_CERTIFICATES=${join(folder, 'certificates')}`,
  );
  const options = { cwd: folder, env, extendEnv: false, stdin: 'ignore' } as const;
  return {
    set,
    compose: async (...args) => (await execa('docker', ['compose', ...args], options)).stdout,
    shell: (line) => execa('sh', ['-c', line], options),
  };
}
