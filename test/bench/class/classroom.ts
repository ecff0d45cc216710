import { cp } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Evidence } from '../../../core/evidence/evidence.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { wholeArchive } from '../../../services/courses/packs/pack-archives.ts';
import { receiptSchema, submissionViewSchema } from '../../../services/submissions/contract.ts';
import type { Grader } from '../../../workers/grader/grader.ts';
import { withScratch } from '../../../workers/system/scratch.ts';
import { startGitServer } from '../../support/git-server.ts';
import { adminToken, startWholeService } from '../../support/whole-service.ts';
import { secondsSince } from '../speed/figures.ts';

export interface Repository {
  name: string;
  url: string;
}

export interface Result {
  name: string;
  /** From the POST to the grade. */
  seconds: number;
  /** Null if the grader failed, and `failure` then says why. */
  grade: Grade | null;
  failure: string | null;
}

/** The whole service with its default settings, and a Git server to hand in from. */
export interface Classroom {
  /** Gives the assignment this pack, as an instructor's upload would. */
  setPack(pack: Pack): Promise<void>;
  publish(folder: string): Promise<Repository>;
  /** Hands in as a new student each time, so that no cached result is reused. */
  handIn(repository: Repository): Promise<Result>;
  /** The evidence of every examination since the last call. */
  takeEvidence(): Evidence[];
}

const headers = { authorization: `Bearer ${adminToken}`, 'content-type': 'application/json' };

export function withClassroom<T>(
  real: Grader,
  env: NodeJS.ProcessEnv,
  work: (room: Classroom) => Promise<T>,
): Promise<T> {
  const collected: Evidence[] = [];
  const grader: Grader = {
    ...real,
    async examine(...request) {
      const evidence = await real.examine(...request);
      collected.push(evidence);
      return evidence;
    },
  };
  return withScratch(async (WARPGRADE_DATA) => {
    const git = await startGitServer();
    const own = {
      WARPGRADE_DATA,
      DATABASE_URL: '',
      REDIS_URL: '',
      WARPGRADE_ADMIN_TOKEN: adminToken,
      WARPGRADE_GIT_HOSTS: '127.0.0.1',
    };
    const service = await startWholeService({ WARPGRADE_STUDY: 'on', ...env, ...own }, grader);
    const submissions = `${service.url}/api/v1/submissions`;
    let students = 0;

    async function setPack(pack: Pack): Promise<void> {
      const body = new FormData();
      body.set('file', new File([new Uint8Array(wholeArchive(pack))], 'pack.zip'));
      const request = { method: 'PUT', headers: { authorization: headers.authorization }, body };
      const answer = await fetch(`${service.url}/api/v1/assignments/ec4/pack`, request);
      if (!answer.ok) throw new Error(`The pack was refused: ${await answer.text()}`);
    }

    async function publish(folder: string): Promise<Repository> {
      const repository = await git.repository();
      await cp(folder, repository.folder, {
        recursive: true,
        verbatimSymlinks: true,
        filter: (path) => basename(path) !== '.git',
      });
      await repository.git('add', '--all', '--force');
      await repository.git('commit', '--allow-empty', '--message', 'Work');
      return { name: basename(folder), url: repository.url };
    }

    async function handIn({ name, url }: Repository): Promise<Result> {
      const started = performance.now();
      const body = JSON.stringify({ assignment: 'ec4', student: `student-${++students}`, repoUrl: url });
      const { id } = receiptSchema.parse(await (await fetch(submissions, { method: 'POST', headers, body })).json());
      // Students ask less often the longer they wait, and a class that polled fast would meet the rate limit.
      for (; ; await sleep(Math.min(1000, 100 + 10 * secondsSince(started)))) {
        const answer = await fetch(`${submissions}/${id}?lang=en`, { headers });
        if (answer.status === 429) continue;
        const { status, grade, error } = submissionViewSchema.parse(await answer.json());
        if (status !== 'graded' && status !== 'failed') continue;
        return {
          name,
          seconds: secondsSince(started),
          grade: grade ?? null,
          failure: error ? JSON.stringify(error) : null,
        };
      }
    }

    try {
      return await work({ setPack, publish, handIn, takeEvidence: () => collected.splice(0) });
    } finally {
      await service.close();
      await git.close();
    }
  });
}
