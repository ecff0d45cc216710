// Starts `warpgrade serve`, submits the model from a Git server on loopback, and times each poll to the grade.
import { randomBytes } from 'node:crypto';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import type { Grade } from '../../core/grade/grade.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { startGitServer } from '../support/git-server.ts';

interface Submission {
  status: string;
  statusUrl: string;
  grade: Grade | null;
  error: unknown;
}

const runs = Number(process.argv[2] ?? 3);
const origin = `http://127.0.0.1:${process.env.PORT ?? 3917}`;
const token = randomBytes(24).toString('hex');

async function until<T>(attempt: () => Promise<T | null>): Promise<T> {
  for (let tries = 0; tries < 3000; tries++, await setTimeout(100)) {
    const result = await attempt().catch(() => null);
    if (result) return result;
  }
  throw new Error('Gave up waiting for the service.');
}

const get = async <T>(url: string, init?: RequestInit): Promise<T> =>
  (await (await fetch(new URL(url, origin), init)).json()) as T;

const git = await startGitServer();
const repository = await git.repository();
await cp(join(packageRoot, 'examples/model'), repository.folder, { recursive: true });
await repository.git('add', '.');
await repository.git('commit', '--message', 'Model');

await withScratch(async (data) => {
  const service = execa(
    'node',
    [join(packageRoot, 'dist/services/cli/main.js'), 'serve', '--data', data, '--port', new URL(origin).port],
    {
      env: { WARPGRADE_ADMIN_TOKEN: token, WARPGRADE_GIT_HOSTS: '127.0.0.1' },
      stdout: 'ignore',
      stderr: 'inherit',
      reject: false,
    },
  );
  try {
    await until(async () => (await get<{ status: string }>('/healthz')).status === 'ok' || null);
    for (let run = 1; run <= runs; run++) {
      const started = performance.now();
      const { statusUrl } = await get<Submission>('/api/v1/submissions', {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ assignment: 'ec4', student: `student-${run}`, repoUrl: repository.url }),
      });
      const { grade, error } = await until(async () => {
        const submission = await get<Submission>(statusUrl);
        return ['graded', 'failed'].includes(submission.status) ? submission : null;
      });
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      const achieved = grade?.tasks.map(({ measurements }) => measurements?.own.achievedOccupancy ?? 'not measured');
      console.log(
        `run ${run}: ${seconds} s, ${grade ? `${grade.lane} lane, code ${grade.rubrics[0]?.points}, achieved occupancy ${achieved?.join(' ')}` : JSON.stringify(error)}`,
      );
    }
  } finally {
    service.kill();
    await service;
    await git.close();
  }
});
