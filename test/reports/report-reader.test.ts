import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { reportReader } from '../../workers/stages/report/report-reader.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { h100Evidence } from './labelled.ts';

const real = await openSandbox(graderSettingsFromEnv(process.env).sandbox);
const source = join(packageRoot, 'examples/model');
const pdf = join(source, 'informe.pdf');
const request = { source, uploaded: null, evidence: h100Evidence('model') };

function counting(failures = 0) {
  const jobs: Job[] = [];
  const run = (job: Job) => (jobs.push(job) > failures ? real.run(job) : Promise.reject(new Error('Engine down')));
  const reader = reportReader({ ...real, run });
  return { jobs, reader, readAll: async () => [await reader.readReport(request), await reader.renderPages(pdf)] };
}
const plain = counting();
const expected = await plain.readAll();

it('uses what it read ahead, once, and gives the same report', async () => {
  const { jobs, reader, readAll } = counting();
  await reader.readAhead(async () => request);
  expect(await readAll()).toEqual(expected);
  expect(jobs).toHaveLength(plain.jobs.length);
  await readAll();
  expect(jobs).toHaveLength(2 * plain.jobs.length);
});

it('fetches no other report while it reads one ahead', async () => {
  const { reader, readAll } = counting();
  const fetchFiles = vi.fn(async () => request);
  await reader.readAhead(fetchFiles);
  await reader.readAhead(fetchFiles);
  expect(fetchFiles).toHaveBeenCalledOnce();
  expect(await readAll()).toEqual(expected);
});

it('reads again when reading ahead failed', async () => {
  const { reader, readAll } = counting(1);
  await reader.readAhead(async () => request);
  expect(await readAll()).toEqual(expected);
});

it('never answers for another file of the same name', async () => {
  const { reader, readAll } = counting();
  await reader.readAhead(async () => request);
  const other = await temporaryFolder({ 'informe.pdf': 'not a PDF' });
  expect(await reader.readReport({ ...request, source: other })).toMatchObject({ pages: null, claims: [] });
  expect(await readAll()).toEqual(expected);
});
