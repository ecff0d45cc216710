import { setTimeout as sleep } from 'node:timers/promises';
import { receiptSchema, submissionViewSchema } from '../../../services/submissions/contract.ts';
import { withScratch } from '../../../workers/system/scratch.ts';
import { startGitServer } from '../../support/git-server.ts';
import { adminToken, startWholeService } from '../../support/whole-service.ts';
import { marked, type Sample } from './class.ts';
import { type Figures, secondsSince, sum, type Timed } from './figures.ts';
import type { Meter } from './meter.ts';

export interface ServiceFigures extends Figures {
  /** Seconds for the first student's further commits. */
  again: { documentsOnly: number; oneFile: number };
}

const headers = { authorization: `Bearer ${adminToken}`, 'content-type': 'application/json' };

/** From POST to the grade, through the API and embedded storage. Each sample has its own student, so no cache helps. */
export function timeService(meter: Meter, idleSamples: Sample[], busySamples: Sample[]): Promise<ServiceFigures> {
  return withScratch(async (WARPGRADE_DATA) => {
    const git = await startGitServer();
    const env = { ...process.env, WARPGRADE_DATA, DATABASE_URL: '', REDIS_URL: '', WARPGRADE_ADMIN_TOKEN: adminToken };
    const service = await startWholeService({ ...env, WARPGRADE_GIT_HOSTS: '127.0.0.1' }, meter.grader);
    const points = new Map<Sample['example'], number | undefined>();

    async function prepare({ example, files, reports }: Sample, student: string) {
      const repository = await git.repository();
      await repository.commit({ ...files, ...reports });
      const body = JSON.stringify({ assignment: 'ec4', student, repoUrl: repository.url });
      return async (): Promise<() => Promise<void>> => {
        const accepted = await fetch(`${service.url}/api/v1/submissions`, { method: 'POST', headers, body });
        const { id } = receiptSchema.parse(await accepted.json());
        return () => waitFor(id, example);
      };
    }

    /** Every copy of an example must earn the same grade, because a fast wrong grade is no result. */
    async function waitFor(id: string, example: Sample['example']): Promise<void> {
      for (; ; await sleep(100)) {
        const answer = await fetch(`${service.url}/api/v1/submissions/${id}`, { headers });
        const { status, grade, error } = submissionViewSchema.parse(await answer.json());
        if (status === 'failed') throw new Error(`A submission failed: ${JSON.stringify(error)}`);
        if (status !== 'graded') continue;
        const earned = grade?.rubrics[0]?.points;
        const due = example === 'model' ? 100 : (points.get(example) ?? earned);
        if (earned !== due) throw new Error(`The ${example} example earned ${earned} instead of ${due}.`);
        if (example === 'model' && grade?.rubrics[1]?.basis !== 'report') throw new Error('A report was not read.');
        return void points.set(example, earned);
      }
    }

    async function timeAlone(sample: Sample, student: string): Promise<Timed> {
      const submit = await prepare(sample, student);
      meter.read();
      const started = performance.now();
      await (await submit())();
      return { seconds: secondsSince(started), stages: meter.read() };
    }

    async function timeFurtherCommits(sample: Sample): Promise<ServiceFigures['again']> {
      const { files } = sample;
      const documented = { ...files, 'README.md': `${files['README.md']}\nNotas.\n` };
      const changed = {
        ...documented,
        'src/gemm.cu': marked(files['src/gemm.cu']?.replace(/ if \(blockIdx\.z.*/, '') ?? '', -1),
      };
      return {
        documentsOnly: (await timeAlone({ ...sample, files: documented }, 'idle-0')).seconds,
        oneFile: (await timeAlone({ ...sample, files: changed }, 'idle-0')).seconds,
      };
    }

    try {
      await meter.checked;
      const idle: Timed[] = [];
      for (const [i, sample] of idleSamples.entries()) idle.push(await timeAlone(sample, `idle-${i}`));
      if (!idleSamples[0]) throw new Error('At least one submission has to be timed alone.');
      const again = await timeFurtherCommits(idleSamples[0]);

      const submits = [];
      for (const [i, sample] of busySamples.entries()) submits.push(await prepare(sample, `busy-${i}`));
      meter.read();
      const started = performance.now();
      for (const wait of await Promise.all(submits.map((submit) => submit()))) await wait();
      const gpuSeconds = sum(Object.values(meter.read()).map((cost) => cost.gpuSeconds));
      return {
        name: 'Warpgrade',
        idle,
        again,
        busy: { submissions: submits.length, seconds: secondsSince(started), gpuSeconds },
      };
    } finally {
      await service.close();
      await git.close();
    }
  });
}
