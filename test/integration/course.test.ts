import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { recordSchema } from '../../services/grades/appeals/contract.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { gate } from '../support/gate.ts';
import { type GitServer, startGitServer, type TestRepository } from '../support/git-server.ts';
import { pdfs, type RecordedHooks, recordedGrader } from '../support/recorded-grader.ts';
import { inHours, signedIn, testCourse } from '../support/test-course.ts';
import { createTestStorage, storageKinds, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

let git: GitServer;
const repositories = new Map<string, TestRepository>();

beforeAll(async () => {
  git = await startGitServer();
  for (const name of ['model', 'flawed', 'broken']) {
    const repository = await git.repository();
    await repository.commit({ 'add.cu': name });
    repositories.set(name, repository);
  }
  return git.close;
});

describe.each(storageKinds)('a course on %s storage', (kind) => {
  /** Runs a test on one kind of storage only, because it sends no SQL that the other tests do not. */
  const once = (name: string, test: () => Promise<void>) =>
    kind === 'servers' ? it(name, test) : it.skip(`${name} (skipped: it does not depend on the storage)`, test);
  const hooks: RecordedHooks = {};
  let storage: TestStorage;
  let service: WholeService;
  let api: ApiClient;

  beforeAll(async () => {
    storage = await createTestStorage(kind);
    service = await startWholeService(
      { ...storage.env, WARPGRADE_STUDY: 'on', WARPGRADE_BUILD_JOBS: '1', WARPGRADE_GPU_JOBS: '1' },
      recordedGrader(hooks),
    );
    api = apiClient(service.url);
  });

  afterAll(async () => {
    await service.close();
    await storage.close();
  });

  beforeEach(() => {
    delete hooks.build;
  });

  const send = (assignment: string, student: string, name: string, more: object = {}) =>
    api.post('/api/v1/submissions', { assignment, student, repoUrl: repositories.get(name)?.url, ...more });
  async function graded(...given: Parameters<typeof send>) {
    const { id, statusUrl } = (await send(...given).expect(202)).body;
    return { ...(await api.settled(id)), statusPath: new URL(statusUrl).pathname };
  }
  const json = async (path: string) => (await api.get(path).expect(200)).body;
  const csv = async (path: string): Promise<string[][]> => parse((await api.get(path).expect(200)).text);
  const finished = (path: string, id: number) =>
    eventually(async () => {
      const batch = await json(`${path}/batches/${id}`);
      expect(batch.status).not.toBe('running');
      return batch;
    });

  it('keeps deadlines, attempts and extensions for each rubric apart, and records why a grade moved', async () => {
    const code = { dueAt: inHours(-30), closesAt: inHours(1), attempts: 1, latePercentPerDay: 10 };
    const course = await testCourse(api, { code, profiling: { dueAt: inHours(-1) } });
    const person = await course.enrol('e1');
    const racing = await Promise.all([1, 2, 3].map(() => send(course.slug, 'e1', 'model')));
    expect(racing.map(({ body }) => body.errorCode).sort()).toEqual([
      'code-attempts-used',
      'code-attempts-used',
      undefined,
    ]);
    const { id, grade } = await api.settled(racing.find(({ ok }) => ok)?.body.id);
    expect(grade?.findings.map((each) => each.code)).toContain('report-missing');
    expect(await course.student(person)).toMatchObject({
      code: {
        open: false,
        dueAt: expect.stringMatching(/-06:00$/),
        standing: { counted: { earned: 100, daysLate: 2, points: 80 } },
      },
      profiling: { standing: { state: 'released', counted: { basis: 'overdue', points: 0 } } },
      ec4: { points: 32, outOf: 70 },
    });

    const extend = (rubric: string, dueAt: string) =>
      api.put(`${course.path}/students/${person}/extension`, { rubric, dueAt, reason: 'Ill' });
    await extend('code', inHours(-40)).expect(400, /before the class/);
    await extend('code', inHours(-10)).expect(200);
    await extend('profiling', inHours(24)).expect(200);
    expect((await api.poll(id)).grade?.rubrics[1]?.basis).toBe('measurements');
    await api.post(`/api/v1/submissions/${id}/report`).attach('report', pdfs.poor, 'a.pdf').expect(202);
    await api.settled(id);
    await api.put(`${course.path}/students/${person}/other-mark`, { points: 50 }).expect(200);

    const { standing, grounds, events } = recordSchema.parse(await json(`${course.path}/students/${person}/record`));
    const report = standing.profiling.standing.counted;
    expect(standing.code.standing).toMatchObject({ attemptsUsed: 1, counted: { points: 90 } });
    expect(report).toMatchObject({ basis: 'report', daysLate: 0 });
    expect(standing.ec4?.points).toBeCloseTo(36 + 0.3 * (report?.points ?? 0) + 15);
    expect(grounds).toMatchObject([{ commit: expect.any(String), report: null }, { report: { name: 'a.pdf' } }]);
    expect(events.filter(({ kind, detail }) => kind === 'grade-changed' && detail.rubric === 'code')).toMatchObject([
      { actor: null, detail: { cause: 'graded', after: { points: 80 } } },
      {
        actor: { login: 'admin' },
        reason: 'Ill',
        detail: { cause: 'extension', before: { points: 80 }, after: { points: 90 } },
      },
    ]);

    await course.setRules({ code: { closesAt: inHours(-50) }, profiling: { closesAt: inHours(-1) } });
    await send(course.slug, 'e2', 'model').expect(409, /code-closed/);
    await send(course.slug, 'e2', 'model', { reportOnly: true }).expect(409, /profiling-closed/);
  });

  once('does not make the code late for a commit that only adds the report', async () => {
    const course = await testCourse(api, { code: { attempts: 2 } });
    const person = await course.enrol('e1');
    const repository = await git.repository();
    await repository.commit({ 'add.cu': 'model' });
    const first = await graded(course.slug, 'e1', '', { repoUrl: repository.url });
    await repository.commit({ 'informe.pdf': pdfs.poor, 'informe.tex': 'text' });
    const second = await graded(course.slug, 'e1', '', { repoUrl: repository.url });
    expect(await course.student(person)).toMatchObject({
      code: { standing: { attemptsUsed: 1, counted: { submission: first.id } } },
      profiling: { standing: { attemptsUsed: 1, counted: { submission: second.id } } },
    });
    expect((await api.anonymous.get(second.statusPath)).body).toMatchObject({ reportOnly: true, withheld: ['code'] });
  });

  once('shows a student nothing of an unreleased rubric, by any route', async () => {
    const held = { release: 'held', counts: 'best' } as const;
    const course = await testCourse(api, { code: held, profiling: held });
    const { browser, id: person } = await signedIn(service.url, api, course.id, { login: 'e3' });
    const { id, statusPath, grade } = await graded(course.slug, 'e3', 'flawed');
    await api.put(`${course.path}/students/${person}/other-mark`, { points: 77.125 }).expect(200);
    await eventually(async () => expect((await api.poll(id)).studyStatus).toBe('done'));
    const [codePoints, profilingPoints] = grade?.rubrics.map(({ points }) => String(points)) ?? [];

    const paths = Object.entries<{ get?: unknown }>((await json('/openapi.json')).paths).filter(
      ([path, { get }]) => get && path.startsWith('/api/'),
    );
    const values: Record<string, unknown> = {
      course: course.id,
      slug: course.slug,
      id,
      key: statusPath.split('/').at(-1),
      person,
    };
    async function everythingSeen(): Promise<string> {
      const urls = paths.map(([path]) => path.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? 1)));
      const answers = await Promise.all(urls.filter((url) => !url.endsWith('/rubric')).map((url) => browser.get(url)));
      return answers.map(({ text, body }) => text ?? String(body)).join('\n');
    }
    const ofCode = [codePoints, 'shared-race', 'profile of flawed'];
    const seen = await everythingSeen();
    for (const secret of [...ofCode, profilingPoints, '77.125', '"level"']) expect(seen).not.toContain(secret);
    expect((await browser.get(statusPath)).body).toMatchObject({
      status: 'graded',
      grade: null,
      withheld: ['code', 'profiling'],
    });

    await course.setRules({ code: held });
    const half = await everythingSeen();
    expect(half).toContain(profilingPoints);
    for (const secret of [...ofCode, String(grade?.ec4.points)]) expect(half).not.toContain(secret);

    await course.setRules({ profiling: { hideUntilFinal: true, dueAt: inHours(5) }, withholdStudy: true });
    expect((await browser.get(statusPath)).body).toMatchObject({
      withheld: ['profiling'],
      study: null,
      studyStatus: 'withheld',
    });
    expect(await everythingSeen()).not.toContain(profilingPoints);
    await browser.get(`${statusPath}/profile.ncu-rep`).expect(403);
    await course.setRules({ profiling: { dueAt: inHours(-1) }, withholdStudy: true });
    const all = await everythingSeen();
    for (const secret of ofCode) expect(all).toContain(secret);
  });

  once("counts a team's work for each member, lets them choose, and keeps it when the team changes", async () => {
    const course = await testCourse(api, { teams: true, code: { counts: 'chosen' } });
    const first = await course.enrol('e4');
    const mate = await signedIn(service.url, api, course.id, { login: 'e5' });
    const early = await graded(course.slug, 'e4', 'model');
    await mate.browser.get(`/api/v1/submissions/${early.id}`).expect(404);
    const team = await api
      .post(`/api/v1/courses/${course.id}/teams`, { name: 'T', members: [first, mate.id], shareEarlierWork: true })
      .expect(200);
    const later = await graded(course.slug, 'e4', 'flawed');
    expect((await course.student(mate.id)).code.standing.counted?.submission).toBe(later.id);

    const choose = (submission: string) =>
      mate.browser.put(`${course.path}/students/${mate.id}/choice`).send({ rubric: 'code', submission });
    await choose(crypto.randomUUID()).expect(409, /not-an-attempt/);
    await choose(early.id).expect(200);
    await api.delete(`/api/v1/courses/${course.id}/teams/${team.body.id}`).expect(200);
    for (const person of [first, mate.id]) {
      expect((await course.student(person)).code.standing.counted?.points).toBe(100);
    }
    await course.setRules({});
    await choose(early.id).expect(403, /choice-not-allowed/);
  });

  it('queues what needs a person, and exports only released grades, with text kept as text', async () => {
    const course = await testCourse(api, {
      code: { columnName: '=Lab (4)', columnOutOf: 20 },
      profiling: { dueAt: inHours(-1) },
    });
    const roster = Buffer.from('login;name;email\ne6;=HYPERLINK("x");e6@example.edu\ne7;"<b>a</b>;+1";\ne8;@c;\n');
    const importing = (apply: boolean) =>
      api.post(`/api/v1/courses/${course.id}/roster`).field({ apply }).attach('file', roster, 'a.csv').expect(200);
    await importing(false);
    expect(await json(`/api/v1/courses/${course.id}/members`)).toEqual([]);
    await importing(true);
    expect((await importing(false)).body.rows).toMatchObject(Array(3).fill({ action: 'unchanged' }));

    const model = await graded(course.slug, 'e6', 'model');
    const broken = await graded(course.slug, 'e7', 'broken');
    const request = await api
      .post(`/api/v1/submissions/${model.id}/requests`, { rubric: 'code', message: 'Why?' })
      .expect(201);
    await api.post(`/api/v1/submissions/${model.id}/requests`, { rubric: 'code', message: 'Again' }).expect(409);
    expect(await json(`${course.path}/review-queue`)).toMatchObject([
      { submission: model.id, reason: 'regrade-request' },
      { submission: broken.id, rubric: 'code', reason: 'needs-review' },
    ]);
    expect(await csv(`${course.path}/canvas.csv?column=code`)).toEqual([
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', "'=Lab (4)"],
      ['\'=HYPERLINK("x")', '', 'e6', 'e6', '', '20'],
    ]);

    await api.post(`/api/v1/submissions/${broken.id}/accept`, { gradeId: model.gradeId }).expect(409, /grade-changed/);
    await api.post(`/api/v1/submissions/${broken.id}/accept`, { rubric: 'code', gradeId: broken.gradeId }).expect(200);
    await api.post(`${course.path}/requests/${request.body.id}/answer`, { answer: 'It stands.' }).expect(200);
    expect(await json(`${course.path}/overview`)).toMatchObject({ students: 3, toReview: 0, code: { count: 2 } });
    expect((await csv(`${course.path}/moodle.csv`)).slice(1)).toEqual([
      ['e6', 'e6@example.edu', '\'=HYPERLINK("x")', '40'],
      ['e7', '', "<b>a</b>;'+1", String(Number(broken.grade?.ec4.points.toFixed(2)))],
    ]);
    expect((await csv(`${course.path}/grades.csv`)).flat().filter((cell) => /(^|;)\s*[=+\-@]/.test(cell))).toEqual([]);

    const marks = (text: string) =>
      api.post(`${course.path}/other-marks`).field({ apply: true }).attach('file', Buffer.from(text), 'm.csv');
    await marks('login;nota\ne6;90,5\nnobody;1').expect(400, /Line 3/);
    await marks('login;nota\ne6;90,5').expect(200);
    await api.get(`${course.path}/moodle.csv`).expect(409, /mixed-scales.*e7/);
    await marks('login;nota\ne7;0').expect(200);
    expect((await csv(`${course.path}/moodle.csv`))[1]?.[3]).toBe('67.15');
  });

  once('previews a rubric exactly, and applies it from stored evidence with overrides kept', async () => {
    const course = await testCourse(api, { profiling: { dueAt: inHours(-1) } });
    await graded(course.slug, 'e1', 'model');
    const { id } = await graded(course.slug, 'e2', 'flawed');
    await api
      .post(`/api/v1/submissions/${id}/overrides`, { rubric: 'code', criterion: 'quality', level: 1, reason: 'Kept' })
      .expect(200);
    const rubric = structuredClone(defaultRubric);
    rubric.code.criteria.quality.points += 10;
    await api.post(`${course.path}/rubric/preview`, { rubric }).expect(400, /add up to 110/);
    rubric.code.criteria.correctness.points -= 10;

    let builds = 0;
    hooks.build = () => builds++;
    const { movers } = (await api.post(`${course.path}/rubric/preview`, { rubric }).expect(200)).body;
    expect(movers).toMatchObject([{ student: { login: 'e2' } }]);
    expect((await api.poll(id)).grade?.ec4.points).toBe(movers[0].ec4.before);
    await finished(course.path, (await api.put(`${course.path}/rubric`, { rubric }).expect(202)).body.id);
    const total = async () => (await json(`${course.path}/gradebook`)).rows[1].ec4.points;
    expect(await total()).toBe(movers[0].ec4.before);
    await api.post(`${course.path}/successors/release`, { successors: await json(`${course.path}/successors`) });
    expect(await total()).toBe(movers[0].ec4.after);
    expect((await api.poll(id)).grade?.rubrics[0]?.criteria.at(-1)).toMatchObject({ outOf: 25, override: 'Kept' });
    expect(builds).toBe(0);
  });

  it('regrades in bulk behind new work, and cancels what is not graded yet', async () => {
    const course = await testCourse(api);
    const ids = [];
    for (const student of ['e1', 'e2', 'e3']) ids.push((await graded(course.slug, student, 'model')).id);
    const building = gate();
    hooks.build = building.wait;
    const batch = (await api.post(`${course.path}/regrade`, { reason: 'New toolkit' }).expect(202)).body.id;
    await eventually(async () => {
      const { runs } = await json(`/api/v1/courses/${course.id}/queue`);
      expect(runs).toMatchObject([{ status: 'running' }, { status: 'queued' }, { status: 'queued' }]);
    });
    const fresh = (await send(course.slug, 'e3', 'flawed').expect(202)).body.id;
    expect(await api.poll(fresh)).toMatchObject({ queuePosition: 1, estimatedWaitSeconds: expect.any(Number) });

    await api.post(`${course.path}/batches/${batch}/cancel`).expect(200);
    building.open();
    const { status, items } = await finished(course.path, batch);
    expect([status, ...items.map((item: { status: string }) => item.status)]).toEqual(Array(4).fill('cancelled'));
    expect((await Promise.all(ids.map(api.settled))).map(({ run }) => run)).toEqual([1, 1, 1]);
    await api.settled(fresh);

    const again = (await api.post(`${course.path}/regrade`, { reason: 'New toolkit' }).expect(202)).body.id;
    expect((await finished(course.path, again)).items).toContainEqual(
      expect.objectContaining({
        status: 'done',
        before: expect.objectContaining({ code: 100 }),
        after: expect.objectContaining({ code: 100 }),
      }),
    );
  });

  it('loads the sample class once, with source to read and copies to find', async () => {
    const course = (await api.post('/api/v1/sample-class').expect(200)).body;
    await api.post('/api/v1/sample-class').expect(200, course);
    const path = `/api/v1/assignments/${course.assignments[0].slug}`;
    const { rows } = await json(`${path}/gradebook`);
    expect(rows[0]).toMatchObject({ student: { name: 'Estudiante 01' }, code: { counted: { points: 100 } } });
    const { files } = await json(`/api/v1/submissions/${rows[0].code.counted.submission}/source`);
    expect(files).toContainEqual(
      expect.objectContaining({ path: 'src/gemm.cu', text: expect.stringContaining('__global__') }),
    );

    await finished(path, (await api.post(`${path}/similarity`).expect(202)).body.id);
    expect((await json(`${path}/similarity`)).pairs[0]).toMatchObject({ similarity: 1, left: { authors: [{}] } });
  });
});
