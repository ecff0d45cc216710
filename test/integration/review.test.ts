import { afterAll, beforeAll, expect, it } from 'vitest';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { type Files, type GitServer, startGitServer } from '../support/git-server.ts';
import { pdfs, recordedGrader } from '../support/recorded-grader.ts';
import { inHours, testCourse } from '../support/test-course.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

let storage: TestStorage;
let git: GitServer;
let service: WholeService;
let api: ApiClient;

beforeAll(async () => {
  [storage, git] = await Promise.all([createTestStorage('embedded'), startGitServer()]);
  service = await startWholeService(storage.env, recordedGrader());
  api = apiClient(service.url);
});

afterAll(async () => {
  await service.close();
  await Promise.all([storage.close(), git.close()]);
});

async function graded(example: string, rules: Parameters<typeof testCourse>[1] = {}, files: Files = {}) {
  const course = await testCourse(api, rules);
  const repository = await git.repository();
  await repository.commit({ 'add.cu': example, ...files });
  const { id, statusUrl } = await api.submit(repository.url, { assignment: course.slug });
  const view = await api.settled(id);
  const events = async () => (await api.get(`${course.path}/audit`).expect(200)).body.events;
  return { course, id, view, events, path: `/api/v1/submissions/${id}`, statusPath: new URL(statusUrl).pathname };
}

it('takes an override back for good, and keeps both steps in the audit trail', async () => {
  const { id, view, path, events } = await graded('flawed');
  const override = { rubric: 'code', criterion: 'memory', level: 2, reason: 'Too hasty' };
  expect((await api.post(`${path}/overrides`, override).expect(200)).body.grade.ec4).not.toEqual(view.grade?.ec4);
  await api.post(`${path}/overrides`, { ...override, level: null }).expect(200);
  await api.post(`${path}/regrade`).expect(202);
  expect((await api.settled(id)).grade).toEqual(view.grade);
  const overrides = (await events()).filter(({ kind }: { kind: string }) => kind === 'override');
  expect(overrides).toMatchObject([{ detail: { level: null } }, { detail: { level: 2 } }]);
});

it('refuses a profiling level for a report that is overdue, in the language asked for', async () => {
  const { path } = await graded('model', { profiling: { dueAt: inHours(-1) } });
  const override = { rubric: 'profiling', criterion: 'occupancy', level: 4, reason: 'A slip' };
  const { body } = await api.post(`${path}/overrides?lang=es`, override).expect(409);
  expect(body).toMatchObject({ errorCode: 'no-report', error: expect.stringContaining('no tiene informe') });
  const missing = { findings: [{ code: 'report-missing' }], reason: 'A slip' };
  expect((await api.post(`${path}/dismissals`, missing).expect(409)).body.errorCode).toBe('not-dismissable');
});

it('keeps a dismissal through a rescore and a regrade, until it is taken back', async () => {
  const { id, view, path } = await graded('flawed');
  const findings = view.grade?.findings.filter(({ code }) => code === 'wrong-result');
  const dismissed = (await api.post(`${path}/dismissals`, { findings, reason: 'Misread' }).expect(200)).body.grade;
  expect(dismissed.ec4.points).toBeGreaterThan(view.grade?.ec4.points ?? 100);
  expect((await api.post(`${path}/dismissals`, { findings, reason: 'Again' }).expect(409)).body.errorCode).toBe(
    'no-such-finding',
  );

  await api
    .post(`${path}/overrides`, { rubric: 'code', criterion: 'quality', level: null, reason: 'Scores again' })
    .expect(200);
  await api.post(`${path}/regrade`).expect(202);
  expect((await api.settled(id)).grade).toEqual(dismissed);
  const [dismissal] = (await api.get(`${path}/decisions`).expect(200)).body.dismissals;
  expect((await api.delete(`${path}/dismissals/${dismissal.id}`).expect(200)).body.grade).toEqual(view.grade);
});

it("dismisses the contradiction of one of a report's claims", async () => {
  const { view, path } = await graded('flawed', {}, { 'informe.pdf': pdfs.good });
  const finding = view.grade?.findings.find(({ code }) => code === 'claim-mismatch');
  const { grade } = (
    await api.post(`${path}/dismissals?lang=en`, { findings: [finding], reason: 'Another size' }).expect(200)
  ).body;
  expect(grade.findings).not.toContainEqual(finding);
  expect(grade.report.claims).toContainEqual(
    expect.objectContaining({ verdict: 'not-checkable', message: expect.stringContaining('dismissed') }),
  );
});

it('keeps comments from a status URL until release, and refuses a stale edit and a place that is not there', async () => {
  const { course, path, statusPath } = await graded('model', { code: { release: 'held' } });
  const place = { file: 'add.cu', line: 1 };
  for (const absent of [
    { ...place, line: 2 },
    { ...place, file: 'other.cu' },
    { report: 0, page: 1 },
  ]) {
    expect((await api.post(`${path}/comments`, { place: absent, text: 'Here' }).expect(409)).body.errorCode).toBe(
      'no-such-place',
    );
  }
  const { id, revision } = (await api.post(`${path}/comments`, { place, text: 'First' }).expect(201)).body;
  await api.put(`${path}/comments/${id}`, { text: 'Second', revision }).expect(200);
  await api.put(`${path}/comments/${id}`, { text: 'Third', revision }).expect(409);
  expect((await api.get(`${course.path}/comments`)).body).toEqual([{ text: 'Second', uses: 1 }]);

  expect((await api.anonymous.get(`${statusPath}/comments`).expect(200)).body).toEqual([]);
  await course.setRules({});
  expect((await api.anonymous.get(`${statusPath}/comments`)).body).toMatchObject([{ place, text: 'Second' }]);
  const other = await graded('model');
  await api.delete(`${other.path}/comments/${id}`).expect(404);
});
