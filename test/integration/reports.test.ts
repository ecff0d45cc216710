import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { reportLimits } from '../../core/report/limits.ts';
import { receiptSchema, type SubmissionView } from '../../services/submissions/contract.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { gate } from '../support/gate.ts';
import { type Files, type GitServer, startGitServer } from '../support/git-server.ts';
import { pdfs, type RecordedHooks, recordedGrader } from '../support/recorded-grader.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

const profilingOf = ({ grade }: SubmissionView) => grade?.rubrics.find(({ id }) => id === 'profiling');

describe('reports and studies', () => {
  const hooks: RecordedHooks = {};
  let storage: TestStorage;
  let git: GitServer;
  let service: WholeService;
  let api: ApiClient;

  beforeAll(async () => {
    [storage, git] = await Promise.all([createTestStorage('embedded'), startGitServer()]);
    service = await startWholeService({ ...storage.env, WARPGRADE_STUDY: 'on' }, recordedGrader(hooks));
    api = apiClient(service.url);
  });

  afterAll(async () => {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  });

  beforeEach(() => {
    for (const name of ['build', 'examine', 'study', 'readReport'] as const) delete hooks[name];
  });

  async function submit(files: Files = {}, report?: Buffer) {
    const repository = await git.repository();
    await repository.commit({ 'add.cu': 'model', ...files });
    const form = api
      .post('/api/v1/submissions')
      .field({ assignment: 'ec4', student: randomUUID(), repoUrl: repository.url });
    const { body } = await (report ? form.attach('report', report, 'análisis.pdf') : form).expect(202);
    const { id, statusUrl } = receiptSchema.parse(body);
    return { id, path: new URL(statusUrl).pathname };
  }
  const upload = (path: string, pdf: Buffer) =>
    api.anonymous.post(`${path}/report?lang=en`).attach('report', pdf, 'a.pdf');
  const download = async (path: string) => Buffer.from(await (await fetch(service.url + path)).arrayBuffer());

  it('grades a report that comes with the submission, in place of the one in the repository', async () => {
    const { id, path } = await submit({ 'informe.pdf': pdfs.unreadable }, pdfs.good);
    const view = await api.settled(id);
    expect(profilingOf(view)?.basis).toBe('report');
    expect(profilingOf(view)?.points).toBeGreaterThanOrEqual(90);
    expect(view.reports).toMatchObject([{ number: 1, name: 'análisis.pdf', pages: view.grade?.report?.pages }]);
    expect((await download(`${path}/reports/1/file.pdf`)).equals(pdfs.good)).toBe(true);
    expect((await download(`${path}/reports/1/pages/1`)).toString('latin1', 1, 4)).toBe('PNG');
    await api.anonymous.get(`${path}/reports/1/pages/99`).expect(404);
  });

  it('takes one from the repository, and a later upload by status URL, with no second examination', async () => {
    let examinations = 0;
    hooks.examine = () => examinations++;
    const { id, path } = await submit({ 'informe.pdf': pdfs.poor });
    const before = await api.settled(id);
    expect(before).toMatchObject({ gradedReport: 0, reports: [{ number: 0, name: 'informe.pdf' }] });
    const override = { rubric: 'profiling', criterion: 'occupancy', level: 1, reason: 'About the first PDF' };
    await api.post(`/api/v1/submissions/${id}/overrides`, override).expect(200);
    await api.post(`/api/v1/submissions/${id}/accept`).expect(200);

    const reading = gate();
    hooks.readReport = reading.wait;
    const { body } = await upload(path, pdfs.good).expect(202);
    expect(body).toMatchObject({ status: 'running', stage: 'report', gradedReport: 0 });
    await upload(path, pdfs.good).expect(202);
    reading.open();
    const after = await api.settled(id);
    expect(after).toMatchObject({ run: 1, gradedReport: 1, acceptances: { profiling: null } });
    expect([examinations, after.reports.length]).toEqual([1, 2]);
    expect(profilingOf(after)?.criteria[0]).toMatchObject({ id: 'occupancy', override: null });
    expect(profilingOf(after)?.points).toBeGreaterThan(profilingOf(before)?.points ?? 100);
    expect(after.grade?.rubrics[0]).toEqual(before.grade?.rubrics[0]);

    await api.post(`/api/v1/submissions/${id}/regrade`).expect(202);
    expect(await api.settled(id)).toMatchObject({ run: 2, gradedReport: 1, grade: after.grade });
  });

  it('still grades the code when the PDF is unreadable, and refuses an empty or oversized one', async () => {
    const { id, path } = await submit({}, pdfs.unreadable);
    const { grade } = await api.settled(id);
    expect(grade?.findings.map(({ code }) => code)).toContain('report-unreadable');
    expect(grade?.rubrics[0]?.points).toBe(100);
    await upload(path, Buffer.alloc(0)).expect(400, /file-empty/);
    await upload(path, Buffer.alloc(reportLimits.bytes + 1)).expect(413, /25 MiB/);
    await api.anonymous
      .post(`${path}/report`)
      .send({})
      .expect(400, /report/);
  });

  it('says so when the reader fails, and reads the report on a regrade', async () => {
    hooks.readReport = () => Promise.reject(new Error('No OCR'));
    const { id } = await submit({}, pdfs.good);
    expect(await api.settled(id)).toMatchObject({
      status: 'graded',
      notices: [expect.stringMatching(/fault of ours/)],
    });
    delete hooks.readReport;
    await api.post(`/api/v1/submissions/${id}/regrade`).expect(202);
    expect(profilingOf(await api.settled(id))?.basis).toBe('report');
  });

  it('starts no study while anything waits to be graded, and then offers its profile', async () => {
    const building = gate();
    const studied = [] as string[];
    hooks.build = (text) => text === 'model slow' && building.wait();
    hooks.study = (text) => studied.push(text);
    const slow = await submit({ 'add.cu': 'model slow' });
    const { id, path } = await submit({ 'add.cu': 'model quick' });
    expect(await api.settled(id)).toMatchObject({ study: null, studyStatus: 'queued' });
    await api.anonymous.get(path).expect('retry-after', '10');
    await api.anonymous.get(`${path}/profile.ncu-rep`).expect(404);
    expect(studied).not.toContain('model quick');

    building.open();
    await api.settled(slow.id);
    await eventually(async () => expect((await api.poll(id)).study).toMatchObject({ hasProfile: true }));
    expect(String(await download(`${path}/profile.ncu-rep`))).toBe('profile of model quick');
  });

  it('loses nothing when a study fails, and answers an unchanged poll with 304', async () => {
    hooks.study = (text) => text === 'model failing' && Promise.reject(new Error('ncu died'));
    const { id, path } = await submit({ 'add.cu': 'model failing' });
    const { grade } = await api.settled(id);
    await eventually(async () => expect((await api.poll(id)).studyStatus).toBe('failed'));
    expect(await api.poll(id)).toMatchObject({ status: 'graded', error: null, grade });

    const { etag = '', 'retry-after': retryAfter } = (await api.anonymous.get(path)).headers;
    expect(retryAfter).toBeUndefined();
    await api.anonymous.get(path).set('if-none-match', etag).expect(304, '');
    await api.anonymous.get(`${path}?lang=en`).set('if-none-match', etag).expect(200);
    await api.post(`/api/v1/submissions/${id}/overrides`, {
      rubric: 'code',
      criterion: 'quality',
      level: 1,
      reason: 'x',
    });
    await api.anonymous.get(path).set('if-none-match', etag).expect(200);
  });
});
