import { randomUUID } from 'node:crypto';
import { unzipSync } from 'fflate';
import type { Test } from 'supertest';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { filesOf } from '../../core/pack/pack.ts';
import { BrokenReference } from '../../workers/references/compile.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { zipOf } from '../support/archives.ts';
import { packGrader } from '../support/pack-grader.ts';
import { samplePackText } from '../support/sample-pack.ts';
import { inHours, signedIn, testCourse } from '../support/test-course.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { adminToken, startWholeService, type WholeService } from '../support/whole-service.ts';

let storage: Awaited<ReturnType<typeof createTestStorage>>;
let service: WholeService;
let api: ApiClient;
const steps: string[] = [];

beforeAll(async () => {
  storage = await createTestStorage('embedded');
  const grader = packGrader((step, pack) => {
    steps.push(`${step} ${pack.tasks.map(({ id }) => id)}`);
    const isBroken = filesOf(pack).get('tasks/scale.cpp')?.includes('oops');
    if (isBroken) throw new BrokenReference("tasks/scale.cpp:1:1: error: 'oops' was not declared");
  });
  service = await startWholeService({ ...storage.env, WARPGRADE_STUDY: 'on', WARPGRADE_RATE_LIMIT: '100000' }, grader);
  api = apiClient(service.url);
});
afterAll(async () => {
  await service.close();
  await storage.close();
});

const json = async (path: string) => (await api.get(path).expect(200)).body;
const unzipped = async (request: Test) =>
  Object.entries(unzipSync((await request.responseType('blob').expect(200)).body)).map(([path, bytes]) => [
    path,
    Buffer.from(bytes).toString(),
  ]);
const finished = (path: string, { id }: { id: number }) =>
  eventually(async () => expect((await json(`${path}/batches/${id}`)).status).toBe('done'));

const ownPack = {
  'pack.yml': samplePackText,
  'tasks/scale.cpp': 'for (int i = 0; i < n; i++) y[i] = 2 * x[i]; // CANARY\n',
  'solution/scale.cu': '// CANARY',
  'starter/main.h': '// given',
  'tests/small.out': 'visible',
  'tests/hidden/CANARY.out': 'CANARY',
};

async function assignmentWith(pack: object, rules: object = {}) {
  const course = await testCourse(api);
  const slug = randomUUID();
  await api.post(`/api/v1/courses/${course.id}/assignments`, { slug, title: 'Lab', pack, rules }).expect(201);
  const path = `/api/v1/assignments/${slug}`;
  const send = (student: string, more: Record<string, string> = {}) =>
    api
      .post('/api/v1/submissions')
      .field({ assignment: slug, student, ...more })
      .attach('file', zipOf({ 'add.cu': 'model', 'notes.pdf': `%PDF-${randomUUID()}` }), 'lab.zip');
  return {
    course,
    slug,
    path,
    send,
    handIn: async (student: string) => api.settled((await send(student).expect(202)).body.id),
    row: async () => (await json(`${path}/gradebook`)).rows[0],
    upload: (files: Record<string, string>) =>
      api.anonymous.put(`${path}/pack`).auth(adminToken, { type: 'bearer' }).attach('file', zipOf(files), 'lab.zip'),
  };
}

it('grades library tasks with their pack, and asks for no report anywhere', async () => {
  const lab = await assignmentWith(
    { tasks: ['saxpy', 'gemm'] },
    { profiling: { dueAt: inHours(-1), release: 'held' } },
  );
  const view = await lab.handIn('ana');
  expect(view).toMatchObject({ withheld: [], reports: [], grade: { total: { points: 100, outOf: 100 } } });
  await eventually(() => expect(steps).toEqual(['build', 'examine', 'study'].map((step) => `${step} saxpy,gemm`)));
  const row = await lab.row();
  expect(row).toMatchObject({ total: { points: 100, released: true }, profiling: { state: 'missing', counted: null } });
  expect(await json(`${lab.path}/students/${row.student.id}`)).toMatchObject({
    profiling: { open: false, dueAt: null },
  });
  const exports = ['gradebook', 'grades.csv?missing=zero', 'grades.csv?for=excel', 'moodle.csv'];
  const [gradebook, ...sheets] = await Promise.all(
    exports.map(async (name) => (await api.get(`${lab.path}/${name}`).expect(200)).text),
  );
  expect(gradebook).not.toMatch(/ec4"/);
  for (const sheet of sheets) expect(sheet.split('\n')[0]).not.toMatch(/ec4|profiling/i);
  expect(sheets[0]).toContain('ana,graded,100,100,100');

  await api.get(`${lab.path}/moodle.csv?column=profiling`).expect(409, /no-report-asked/);
  await lab.send('ana', { reportOnly: 'true' }).expect(409, /no-report-asked/);
  await api
    .post(`/api/v1/submissions/${view.id}/report`)
    .attach('report', Buffer.from('%PDF-1.7'), 'a.pdf')
    .expect(409, /no-report-asked/);
  const correct = (task: string) =>
    api.post(`/api/v1/submissions/${view.id}/regrade`, { hints: { tasks: { [task]: { kernel: 'k' } } } });
  await correct('reduction').expect(400, /invalid-hints/);
  await correct('saxpy').expect(202);
  await api.settled(view.id);
  // The same code with another PDF is a new attempt, where a report would make it only a report.
  expect((await lab.handIn('ana')).reportOnly).toBe(false);
});

it('releases nothing until a criterion is marked by hand, even under automatic release', async () => {
  const yaml = 'tasks: [saxpy]\ncode:\n  criteria: { correctness: 60, style: { judges: hand, points: 40 } }';
  const lab = await assignmentWith({ yaml }, { code: { release: 'automatic' } });
  const { id } = await lab.handIn('ana');
  await api.post(`/api/v1/submissions/${id}/accept`, {}).expect(409, /unmarked/);
  expect((await lab.row()).code.state).toBe('needs-review');
  await api
    .post(`/api/v1/submissions/${id}/overrides`, { rubric: 'code', criterion: 'style', level: 3, reason: 'Fine' })
    .expect(200);
  expect((await lab.row()).total).toMatchObject({ points: 90, released: true });
});

it('tries a pack without changing a grade, and offers a regrade only where evidence is lacking', async () => {
  const lab = await assignmentWith({ tasks: ['saxpy'] });
  const { id, gradeId } = await lab.handIn('ana');
  const trial = async (choice: object) =>
    (await api.post(`${lab.path}/pack/trials`, { submission: id, ...choice }).expect(202)).body;
  const halved = { yaml: 'tasks: [saxpy]\ncode: { share: 50 }' };
  expect(await trial(halved)).toMatchObject({
    isRun: false,
    before: { total: { points: 100 } },
    after: { total: { points: 50 } },
  });
  expect((await api.post(`${lab.path}/pack/preview`, halved)).body).toMatchObject({
    needsRegrade: false,
    movers: [{ total: { after: 50 } }],
  });
  const wider = { tasks: ['saxpy', 'scan'] };
  const run = await trial(wider);
  await eventually(async () =>
    expect(await json(`${lab.path}/pack/trials/${run.id}`)).toMatchObject({
      isRun: true,
      after: { tasks: [{}, { id: 'scan', status: 'correct' }] },
    }),
  );
  expect((await api.poll(id)).gradeId).toBe(gradeId);

  const { revision } = await json(`${lab.path}/pack`);
  const saved = (await api.put(`${lab.path}/pack`, { ...wider, revision }).expect(202)).body;
  await api.put(`${lab.path}/pack`, { ...halved, revision }).expect(409, /changed-meanwhile/);
  expect(saved.needsRegrade).toBe(true);
  await finished(lab.path, saved);
  expect((await lab.row()).total).toMatchObject({ points: 100, released: true });
  expect((await json(`${lab.path}/pack`)).toRegrade).toEqual([id]);
  await finished(lab.path, (await api.post(`${lab.path}/regrade`, { submissions: [id] })).body);
  expect((await json(`${lab.path}/pack`)).toRegrade).toEqual([]);
  expect((await api.poll(id)).grade?.tasks.map(({ status }) => status)).toEqual(['correct', 'correct']);

  await api.put(`${lab.path}/pack`, { tasks: ['histogram'] }).expect(202);
  await lab.handIn('ana');
  await lab.handIn('ana');
  expect(steps.filter((step) => /^(examine|reuse) histogram/.test(step))).toEqual([
    'examine histogram',
    'reuse histogram',
  ]);
});

it('keeps an uploaded pack whole, in copies too, and gives students none of its secrets', async () => {
  const lab = await assignmentWith({ builtIn: 'intro' });
  await lab
    .upload(Object.fromEntries(Object.entries(ownPack).map(([path, text]) => [`lab/${path}`, text])))
    .expect(202);
  const student = await signedIn(service.url, api, lab.course.id, { login: 'eva' });
  const { id } = await lab.handIn('eva');
  const record = await json(`${lab.path}/students/${student.id}/record`);

  const { paths } = await json('/docs/json');
  const values: Record<string, string> = { slug: lab.slug, id, course: `${lab.course.id}`, person: `${student.id}` };
  for (const template of Object.keys(paths).filter((each) => paths[each].get && each.startsWith('/api/'))) {
    const path = template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? '1');
    const { body } = await student.browser.get(path).responseType('blob');
    expect(String(body), path).not.toMatch(/CANARY|Q0FOQVJZ|NBTkFSW|DQU5BUl/);
  }
  await student.browser.get(`${lab.path}/pack.zip`).expect(403);
  const given = await unzipped(student.browser.get(`${lab.path}/public-pack.zip`));
  expect(given.map(([path]) => path)).toEqual(['pack.yml', 'starter/main.h', 'tests/small.out']);
  await api.put(lab.path, { title: 'Lab', rules: { shareReferences: true } }).expect(200);
  const shared = await unzipped(student.browser.get(`${lab.path}/public-pack.zip`));
  expect(shared.filter((file) => file.join().includes('CANARY')).map(([path]) => path)).toEqual(['tasks/scale.cpp']);

  const { rubric } = await json(`${lab.path}/rubric`);
  await api.put(`${lab.path}/rubric`, { rubric: { ...rubric, courseShare: 9 } }).expect(202);
  expect(await json(`${lab.path}/pack`)).toMatchObject({
    rubric: { courseShare: 9, tasks: rubric.tasks },
    toRegrade: [],
  });
  const version = `pack.zip?version=${record.grounds[0].packDigest}`;
  expect(Object.fromEntries(await unzipped(api.get(`${lab.path}/${version}`)))).toEqual(ownPack);
  await api.get(`${lab.course.path}/${version}`).expect(404);
  const copy = (
    await api.post(`${lab.path}/copy`, { course: lab.course.id, slug: randomUUID(), shiftDays: 0 }).expect(201)
  ).body;
  expect(copy.hasReport).toBe(false);
  expect(await unzipped(api.get(`/api/v1/assignments/${copy.slug}/pack.zip`))).toContainEqual([
    'solution/scale.cu',
    '// CANARY',
  ]);
  await lab.upload({ ...ownPack, 'starter/main.h': '// changed' }).expect(202, /"needsRegrade":true/);
  expect((await json(`${lab.path}/pack`)).toRegrade).toEqual([id]);
});

it('names the mistake in a pack, and blames no student for a broken reference', async () => {
  const lab = await assignmentWith({ tasks: ['saxpy'] });
  await api
    .put(`${lab.path}/pack?lang=es`, { yaml: 'tasks:\n  saxpy:\n    wieght: 2' })
    .expect(400, /pack.yml: línea 3/);
  await api.put(`${lab.path}/pack`, { builtIn: 'packs/intro' }).expect(400, /The built-in packs are/);
  await api.put(`${lab.path}/pack`, {}).expect(400, /exactly one/);
  await lab.upload({ 'notes.txt': 'nothing' }).expect(400, /no pack.yml/);

  await lab.upload({ ...ownPack, 'tasks/scale.cpp': 'oops;' }).expect(202);
  const student = await signedIn(service.url, api, lab.course.id, { login: 'luis' });
  const { id, error } = await lab.handIn('luis');
  expect(error).toContain('tasks/scale.cpp:1:1');
  const told = (await student.browser.get(`/api/v1/submissions/${id}`)).body.error;
  expect(told).toMatch(/^The assignment has a mistake[^(]*$/);
  expect((await lab.row()).code).toMatchObject({ attemptsUsed: 0, review: { reason: 'grader-fault' } });
  expect(await json(`${lab.path}/pack`)).toMatchObject({ fault: expect.stringContaining('oops'), toRegrade: [] });
  await lab.upload(ownPack).expect(202);
  expect(await json(`${lab.path}/pack`)).toMatchObject({ fault: null, toRegrade: [id] });
});
