import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Successor } from '../../services/grades/successors/contract.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { recordedGrader } from '../support/recorded-grader.ts';
import { inHours, password, signedIn, testCourse } from '../support/test-course.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { adminToken, startWholeService, type WholeService } from '../support/whole-service.ts';

const metricsToken = 'a-token-for-the-scraper';
const bearer = { type: 'bearer' } as const;
let storage: TestStorage;
let git: GitServer;
let service: WholeService;
let admin: ApiClient;
let repoUrl: string;
/** The example whose recording the grader answers with. */
let example = 'model';

beforeAll(async () => {
  [storage, git] = await Promise.all([createTestStorage('servers'), startGitServer()]);
  const recorded = recordedGrader();
  const grader: typeof recorded = {
    ...recorded,
    async examine(built, ...rest) {
      await writeFile(join(built, 'add.cu'), example);
      return recorded.examine(built, ...rest);
    },
  };
  service = await startWholeService({ ...storage.env, WARPGRADE_METRICS_TOKEN: metricsToken }, grader);
  admin = apiClient(service.url);
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'model' });
  repoUrl = repository.url;
});

afterAll(async () => {
  await service.close();
  await Promise.all([storage.close(), git.close()]);
});

async function graded(assignment: string, student: string) {
  example = 'model';
  const { id, statusUrl } = await admin.submit(repoUrl, { assignment, student });
  await admin.settled(id);
  return { id, statusPath: new URL(statusUrl).pathname };
}

const upload = (path: string, text: string, key = text) =>
  admin.anonymous
    .post(`${path}/report`)
    .set('Idempotency-Key', key)
    .attach('report', Buffer.from(`%PDF-${text}`), 'report.pdf');

describe('a status URL', () => {
  it('works until it is revoked, stops writing when the assignment closes, and is never logged', async () => {
    const course = await testCourse(admin);
    const { id, statusPath } = await graded(course.slug, 'revoked');
    await admin.anonymous.get(statusPath).expect(200);
    const { statusUrl } = (await admin.post(`/api/v1/submissions/${id}/revoke-status-url`).expect(200)).body;
    const renewed = new URL(statusUrl).pathname;
    await admin.anonymous.get(statusPath).expect(404);
    await upload(statusPath, 'first').expect(404);
    await upload(renewed, 'first').expect(202);

    await course.setRules({ profiling: { closesAt: inHours(-1) } });
    await upload(renewed, 'second').expect(409, /profiling-closed/);
    await admin.anonymous.get(renewed).expect(200);
    for (const path of [statusPath, renewed]) expect(service.logLines.join()).not.toContain(path.split('.').at(-1));
  });
});

it('gives the metrics only to a token, which opens nothing else', async () => {
  await admin.anonymous.get('/metrics').expect(401);
  await admin.anonymous.get('/metrics').auth('wrong', bearer).expect(401);
  await admin.anonymous.get('/metrics').auth(metricsToken, bearer).expect(200);
  await admin.anonymous.get('/api/v1/courses').auth(metricsToken, bearer).expect(401);
});

describe('a released grade', () => {
  it('stands through a regrade until an instructor releases the successor that they saw', async () => {
    const course = await testCourse(admin, { code: { release: 'automatic' } });
    const { id, statusPath } = await graded(course.slug, 'standing');
    const person = await course.enrol('standing');
    const shown = async () => (await admin.anonymous.get(statusPath)).body.grade.rubrics[0].points;
    const counted = async () => (await course.student(person)).code.standing.counted?.points;
    const successors = async (): Promise<Successor[]> => (await admin.get(`${course.path}/successors`)).body;
    const release = (seen: Successor[]) =>
      admin.post(`${course.path}/successors/release`, {
        successors: seen.map(({ gradeId, rubric }) => ({ gradeId, rubric })),
      });
    const before = await counted();

    example = 'flawed';
    await admin.post(`${course.path}/regrade`, {}).expect(202);
    await eventually(async () => expect(await successors()).toMatchObject([{ rubric: 'code', before }]));
    const stale = await successors();
    const override = { rubric: 'code', criterion: 'quality', level: 1, reason: 'Untidy' };
    await admin.post(`/api/v1/submissions/${id}/overrides`, override).expect(200);
    await release(stale).expect(200, { released: 0, skipped: 1 });
    expect([await shown(), await counted()]).toEqual([before, before]);

    // A report that comes meanwhile is graded and shown beside the code's released grade.
    await admin.anonymous.post(`${statusPath}/report`).attach('report', Buffer.from('%PDF-'), 'r.pdf').expect(202);
    await eventually(async () => expect((await admin.anonymous.get(statusPath)).body.gradedReport).toBe(1));
    expect([await shown(), await counted()]).toEqual([before, before]);

    const seen = await successors();
    await release(seen).expect(200, { released: 1, skipped: 0 });
    expect(seen[0]?.after).not.toBe(before);
    expect([await shown(), await counted(), await successors()]).toEqual([seen[0]?.after, seen[0]?.after, []]);
  });
});

describe('nothing is overwritten unseen', () => {
  it('keeps a member, a team, the own role and the last instructor', async () => {
    const course = await testCourse(admin);
    const members = `/api/v1/courses/${course.id}/members`;
    const { browser, id } = await signedIn(service.url, admin, course.id, { login: 'only', role: 'instructor' });
    const [{ revision }] = (await admin.get(members)).body;
    await browser
      .post(members)
      .send({ login: 'ONLY', role: 'student' })
      .expect(409, /member-exists/);
    await browser
      .post(members)
      .send({ login: 'only', role: 'student', revision })
      .expect(409, /own-role/);
    await browser.delete(`${members}/${id}`).expect(409, /last-instructor/);

    const teams = `/api/v1/courses/${course.id}/teams`;
    const team = (await admin.post(teams, { name: 'A', members: [await course.enrol('first')] }).expect(200)).body;
    const other = { name: 'A', members: [await course.enrol('second')] };
    await admin.post(teams, other).expect(409, /team-exists/);
    await admin.post(teams, { ...other, revision: team.revision }).expect(200);
    await admin.post(teams, { ...other, revision: team.revision }).expect(409, /changed-meanwhile/);
  });

  it('refuses a save from a stale form', async () => {
    const course = await testCourse(admin);
    const { revision } = (await admin.get(course.path)).body;
    await admin.put(course.path, { title: 'Mine', rules: {}, revision }).expect(200);
    await admin.put(course.path, { title: 'Theirs', rules: {}, revision }).expect(409, /changed-meanwhile/);

    const { rubric, revision: seen } = (await admin.get(`${course.path}/rubric`)).body;
    await admin.put(`${course.path}/rubric`, { rubric: { ...rubric, courseShare: 11 }, revision: seen }).expect(202);
    await admin.put(`${course.path}/rubric`, { rubric, revision: seen }).expect(409, /changed-meanwhile/);

    const person = await course.enrol('marked');
    const mark = { points: 50, revision: (await course.student(person)).revision };
    await admin.put(`${course.path}/students/${person}/other-mark`, mark).expect(200);
    await admin.put(`${course.path}/students/${person}/other-mark`, mark).expect(409, /changed-meanwhile/);
  });

  it('keeps the clock time of deadlines and extensions in a new time zone', async () => {
    const course = await testCourse(admin, { code: { dueAt: '2040-03-01T23:59' } });
    const person = await course.enrol('extended');
    const extension = { rubric: 'code', dueAt: '2040-03-05T12:00', reason: 'Ill' };
    await admin.put(`${course.path}/students/${person}/extension`, extension).expect(200);
    const path = `/api/v1/courses/${course.id}`;
    const { name, language, openEnrolment, revision } = (await admin.get(path)).body;
    const change = { name, language, openEnrolment, revision, timeZone: 'UTC', deadlines: 'same-clock-time' };
    await admin.put(path, change).expect(200);
    await admin.put(path, change).expect(409, /changed-meanwhile/);
    expect((await admin.get(course.path)).body.rules.code.dueAt).toBe('2040-03-01T23:59+00:00');
    expect((await course.student(person)).code.dueAt).toBe('2040-03-05T12:00+00:00');
  });

  it('keeps the first answer to a request', async () => {
    const course = await testCourse(admin);
    const { id } = await graded(course.slug, 'asking');
    const request = (await admin.post(`/api/v1/submissions/${id}/requests`, { rubric: 'code', message: 'Why?' })).body;
    await admin.post(`${course.path}/requests/${request.id}/answer`, { answer: 'First' }).expect(200);
    await admin
      .post(`${course.path}/requests/${request.id}/answer`, { answer: 'Second' })
      .expect(409, /already-answered/);
  });

  it('spends one attempt on a repeated Idempotency-Key', async () => {
    const course = await testCourse(admin, { code: { attempts: 1 } });
    const body = { assignment: course.slug, student: 'tapper', repoUrl };
    const submit = (more = {}) => admin.post('/api/v1/submissions', { ...body, ...more }).set('Idempotency-Key', 'k');
    const [first, second] = await Promise.all([submit().expect(202), submit().expect(202)]);
    expect(second.body).toEqual(first.body);
    await submit({ ref: 'other' }).expect(409, /key-reused/);

    const send = (text: string, key: string) =>
      upload(`/api/v1/submissions/${first.body.id}`, text, key).auth(adminToken, bearer);
    await send('one', 'a').expect(202);
    await send('two', 'b').expect(202);
    expect((await send('one', 'a').expect(202)).body.reports).toHaveLength(2);
    await send('three', 'a').expect(409, /key-reused/);
  });
});

describe('accounts', () => {
  it('lose their API tokens with their password, which the administrator can reset', async () => {
    const course = await testCourse(admin);
    const { browser } = await signedIn(service.url, admin, course.id, { login: 'Núñez' });
    const newClient = async () =>
      apiClient(service.url, (await browser.post('/api/v1/me/tokens').send({ label: 'x' })).body.token);
    const first = await newClient();
    await browser.put('/api/v1/me/password').send({ current: password, password }).expect(200);
    await first.get('/api/v1/me').expect(401);
    const signIn = () => admin.anonymous.post('/api/v1/session').send({ login: 'NÚÑEZ', password });
    await signIn().expect(200);

    const second = await newClient();
    await second.post('/api/v1/password-resets', { login: 'núñez' }).expect(403);
    const { url } = (await admin.post('/api/v1/password-resets', { login: 'núñez' }).expect(200)).body;
    await Promise.all([
      second.get('/api/v1/me').expect(401),
      browser.get('/api/v1/me').expect(401),
      signIn().expect(401),
    ]);
    await admin.anonymous
      .post('/api/v1/invitations/redeem')
      .send({ token: url.split('#')[1], password })
      .expect(200);
  });

  it("keep one course's invitation when another course enrols and invites them", async () => {
    const [first, second] = [await testCourse(admin), await testCourse(admin)];
    const { browser } = await signedIn(service.url, admin, first.id, { login: 'inviter', role: 'instructor' });
    const people = [await first.enrol('twice')];
    const { invitations } = (await browser.post(`/api/v1/courses/${first.id}/invitations`).send({ people })).body;
    expect([await second.enrol('TWICE')]).toEqual(people);
    await admin.post(`/api/v1/courses/${second.id}/invitations`, { people }).expect(200);
    await admin.anonymous
      .post('/api/v1/invitations/look-up')
      .send({ token: invitations[0].url.split('#')[1] })
      .expect(200);
  });

  it('from before logins ignored case are merged by an instructor, with all their work', async () => {
    const course = await testCourse(admin);
    await graded(course.slug, 'eva');
    await graded(course.slug, 'twin');
    const [eva, twin] = [await course.enrol('eva'), await course.enrol('twin')];
    const members = `/api/v1/courses/${course.id}/members`;
    await admin.post(`${members}/${twin}/merge`, { into: eva }).expect(409, /not-twins/);
    await admin.put(`${members}/${twin}/login`, { login: 'EVA' }).expect(409, /login-taken/);
    const store = await openStore(loadConfig(storage.env).storage, createLog('silent'));
    await store.db.person
      .update({ where: { id: twin }, data: { externalId: 'EVA', caseTwin: true } })
      .finally(store.close);

    await admin.post(`${members}/${eva}/merge`, { into: twin }).expect(200);
    await graded(course.slug, 'Eva');
    expect((await admin.get(members)).body).toMatchObject([{ login: 'EVA' }]);
    expect((await course.student(twin)).submissions).toHaveLength(3);
  });
});
