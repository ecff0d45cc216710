import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { classUploadSchema } from '../../services/class-uploads/contract.ts';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { type Contents, zipOf } from '../support/archives.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { recordedGrader } from '../support/recorded-grader.ts';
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

const handIn = (name: string, content: Buffer, more = {}) =>
  api
    .post('/api/v1/submissions')
    .field({ assignment: 'ec4', student: 'ana', ...more })
    .attach('file', content, name);

it('grades an upload, shows its source, regrades it and recognises a repeat', async () => {
  const zip = zipOf({ 'lab/add.cu': 'model' });
  const { id } = (await handIn('práctica.zip', zip).set('idempotency-key', 'k').expect(202)).body;
  expect(await api.settled(id)).toMatchObject({ status: 'graded', uploadName: 'práctica.zip', repoUrl: '' });
  expect((await api.get(`/api/v1/submissions/${id}/source`)).body.files).toEqual([
    { path: 'add.cu', bytes: 5, text: 'model' },
  ]);
  await api.post(`/api/v1/submissions/${id}/regrade`, {}).expect(202);
  expect(await api.settled(id)).toMatchObject({ status: 'graded', run: 2 });

  expect((await handIn('práctica.zip', zip).set('idempotency-key', 'k').expect(202)).body.id).toBe(id);
  await handIn('add.cu', Buffer.from('flawed')).set('idempotency-key', 'k').expect(409);
});

it('gives the cause for what cannot be graded, and keeps the file for the staff', async () => {
  const rar = Buffer.from('Rar!\x1a\x07');
  const { id } = (await handIn('lab.rar', rar).expect(202)).body;
  expect(await api.settled(id)).toMatchObject({ status: 'failed', errorCode: 'archive-format', grade: null });
  expect((await api.get(`/api/v1/submissions/${id}/upload`).expect(200)).body).toEqual(rar);

  const repository = await git.repository();
  await repository.commit({ 'README.md': 'Soon' });
  expect(await api.settled((await api.submit(repository.url)).id)).toMatchObject({ errorCode: 'no-cuda', grade: null });
});

it('wants a file or a repository, and not both', async () => {
  await handIn('add.cu', Buffer.from('model'), { repoUrl: 'https://git.example.edu/a.git' }).expect(400);
  await api.post('/api/v1/submissions', { assignment: 'ec4', student: 'ana' }).expect(400);
});

it("makes a class's hand-ins the roster's submissions, on time and once, and shows what it cannot match", async () => {
  const closed = { dueAt: inHours(-48), closesAt: inHours(-24), release: 'automatic' } as const;
  const course = await testCourse(api, { code: closed });
  await course.enrol('arios', { name: 'Ana Rios' });
  await course.enrol('egil', { name: 'Eva Gil' });
  await course.enrol('sofia', { name: 'Sofía Paz' });
  const luis = await course.enrol('lpena', { name: 'Luis Peña' });
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'model' });
  const path = `${course.path}/class-uploads`;
  const files = {
    'Ana Ríos_11_assignsubmission_file/add.cu': 'model',
    'Eva Gil_12_assignsubmission_file/lab.zip': 'junk',
    'Lucho Peña_13_assignsubmission_file/add.cu': 'flawed',
    'Sofía Paz_14_assignsubmission_onlinetext/onlinetext.html': repository.url,
  };
  const upload = async (contents: Contents) =>
    classUploadSchema.parse((await api.post(path).attach('file', zipOf(contents), 'all.zip').expect(202)).body);

  const first = await upload(files);
  const [ana, eva, lucho, sofia] = first.items;
  expect(first.items.map(({ student }) => student?.login)).toEqual(['arios', 'egil', undefined, 'sofia']);
  expect(lucho).toMatchObject({ canBeGiven: true, cause: expect.stringContaining('matches nobody') });
  expect(await api.settled(String(ana.submission))).toMatchObject({ status: 'graded', late: { daysLate: 0 } });
  expect(await api.settled(String(eva.submission))).toMatchObject({ errorCode: 'archive-damaged' });
  expect(await api.settled(String(sofia.submission))).toMatchObject({ status: 'graded', repoUrl: repository.url });

  const given = await api.post(`${path}/${first.id}/items/${lucho.id}/student`, { person: luis }).expect(200);
  await api.settled(given.body.items[2].submission);
  const second = await upload({ ...files, 'Lucho Peña_13_assignsubmission_file/add.cu': 'model' });
  expect(second.items[0].submission).toBe(ana.submission);
  expect(second.items[2]).toMatchObject({ student: { login: 'lpena' } });
  await api.settled(String(second.items[2].submission));
  expect((await course.student(luis)).code.attempts).toHaveLength(2);

  const sheet = await api.get(`${path}/${second.id}/sheet.csv?column=code&outOf=20&lang=en`).expect(200);
  expect(parse(sheet.text, { from: 2 }).map(([id, , grade]: string[]) => [id, grade])).toEqual([
    ['Participant 11', '20'],
    ['Participant 13', '20'],
    ['Participant 14', '20'],
  ]);
  const feedback = await api.get(`${path}/${second.id}/feedback.zip?column=code`).responseType('blob').expect(200);
  expect(Object.keys(unzipSync(feedback.body))).toHaveLength(3);
  const sameNumber = await upload({ 'Los Warps_11_assignsubmission_file/add.cu': 'flawed' });
  expect(sameNumber.items).toMatchObject([{ student: null, canBeGiven: true }]);
  expect((await api.post(path).attach('file', Buffer.from('junk'), 'all.zip').expect(400)).body.errorCode).toBe(
    'archive-damaged',
  );
});
