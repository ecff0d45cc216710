// What happens when people change things: a teacher in the LMS, a student with another attempt, or a colleague here.
import { describe, expect, it, onTestFinished } from 'vitest';
import { eventually } from '../support/api-client.ts';
import { inHours, testCourse } from '../support/test-course.ts';
import { connectedCourse, openCampus } from './campus.ts';
import { startCanvas } from './stand-ins/canvas.ts';
import { startMoodle } from './stand-ins/moodle.ts';

const campus = openCampus();
type Rules = Parameters<typeof connectedCourse>[2];

async function newMoodle() {
  const moodle = await startMoodle();
  onTestFinished(moodle.server.close);
  moodle.users.push({ id: 57, fullname: 'Student 57', email: 's57@example.edu', group: 3 });
  return moodle;
}

async function moodleCourse(rules: Rules = {}) {
  const moodle = await newMoodle();
  const connection = { kind: 'moodle', baseUrl: moodle.baseUrl, token: moodle.token, remoteCourse: '12' };
  const course = await connectedCourse(campus.admin, connection, rules);
  const person = await course.enrol('s57', { email: 's57@example.edu' });
  const handIn = (assignment = 4) => moodle.handIn(assignment, { userid: 57, html: campus.repoUrl });
  const link = (activity = '4') => course.link({ activity, column: 'code' });
  return { moodle, course, person, handIn, link, assignment: moodle.assignments[0] };
}

const changedTo = (points: number | null) => [{ state: 'failed', fault: { code: 'changed-there', found: { points } } }];

describe("a teacher's work in the LMS", () => {
  it('stays in Moodle until an instructor who has seen it replaces it, and their comment stays even then', async () => {
    const { moodle, course, person, handIn, link, assignment } = await moodleCourse();
    const cell = () => moodle.grades.get('4 57');
    const teachers = '<p>Ven a tutoría <img src="@@PLUGINFILE@@/a.png"></p>';
    const mark = (grade: number) =>
      moodle.mark(assignment, 57, { grade, comment: cell()?.comment ?? teachers, workflow: '' });
    handIn();
    mark(12);
    await link();
    await course.synced(changedTo(12));
    expect((await course.settle('replace', 11)).body.errorCode).toBe('sync-changed');
    await course.settle('keep', 12);
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 0 });

    // The agreement covers the grade that was seen, and no later one.
    mark(13);
    await course.settle('replace', 12);
    await course.synced(changedTo(13));
    let outages = 1;
    moodle.server.meddle = async (answer) => (outages-- > 0 ? { status: 503 } : answer());
    await course.settle('replace', 13);
    await course.synced([{ state: 'sent', tries: 2 }]);

    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    expect([cell()?.grade, cell()?.comment.match(/WG-/g)?.length, cell()?.comment.endsWith(teachers)]).toEqual([
      18,
      1,
      true,
    ]);

    // Going back to a grade that we once sent is a change too, and so is clearing it.
    mark(20);
    await course.override(person, 3);
    await course.synced(changedTo(20));
    mark(-1);
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 1 });
    await course.synced(changedTo(null));
    expect(cell()?.grade).toBe(-1);
  });

  it('is not released from marking workflow while they are reviewing it', async () => {
    const { moodle, course, handIn, link } = await moodleCourse();
    handIn(5);
    moodle.mark(moodle.assignments[1], 57, { grade: 10, comment: '', workflow: 'inreview' });
    await link('5');
    await course.synced(changedTo(10));
    expect(moodle.grades.size).toBe(0);
    await course.settle('replace', 10);
    await course.synced([{ state: 'sent' }]);
    expect(moodle.grades.get('5 57')).toMatchObject({ grade: 10, workflow: 'released' });
  });

  it('is not overwritten under marking workflow when it is only a comment, which Moodle hides', async () => {
    const { moodle, course, handIn, link } = await moodleCourse();
    handIn(5);
    moodle.mark(moodle.assignments[1], 57, { grade: -1, comment: '<p>Falta el informe</p>', workflow: 'notmarked' });
    await link('5');
    await course.synced(changedTo(null));
    expect(moodle.marks.get('5 57 0')?.comment).toBe('<p>Falta el informe</p>');
    await course.settle('replace', null);
    await course.synced([{ state: 'sent' }]);
  });

  it("is seen in Moodle's gradebook, where the assignment does not show it", async () => {
    const { moodle, course, person, handIn, link } = await moodleCourse();
    const retry = () => campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 1 });
    handIn();
    await link();
    await course.synced([{ state: 'sent' }]);
    const sent = moodle.marks.get('4 57 0');
    moodle.overrides.set(57, 11);
    await course.override(person);
    await course.synced(changedTo(11));
    await course.settle('replace', 11);
    await course.synced([{ state: 'failed', fault: { code: 'cell-frozen' } }]);
    expect(moodle.marks.get('4 57 0')).toEqual(sent);
    moodle.overrides.clear();
    await retry();
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);

    // The teacher has already typed the grade that Warpgrade comes to.
    moodle.overrides.set(57, 19);
    await course.override(person, 3);
    await course.synced([{ state: 'sent', grade: { points: 95 } }]);
  });

  it('is not erased by a grade sent to an activity that has a Moodle rubric', async () => {
    const { moodle, course, person, handIn, link } = await moodleCourse();
    handIn();
    await link();
    await course.synced([{ state: 'sent' }]);
    moodle.hasRubric = true;
    await course.override(person);
    await course.synced([{ state: 'failed', fault: { code: 'grading-form' } }]);
    expect(moodle.grades.get('4 57')?.grade).toBe(20);
  });

  it('stays in the rows of a Canvas rubric, in its late status and in its grade', async () => {
    const canvas = await startCanvas();
    onTestFinished(async () => {
      await canvas.close();
    });
    canvas.users.push({ id: '57', name: 'Student 57', login_id: 'c57' });
    const course = await connectedCourse(
      campus.admin,
      { kind: 'canvas', baseUrl: `${canvas.baseUrl}/courses/12/assignments`, token: canvas.token, remoteCourse: '12' },
      { code: { dueAt: inHours(-2), latePercentPerDay: 25 } },
    );
    const person = await course.enrol('c57');
    const oral = { points: 9, comments: 'Buena defensa', rating_id: 'r7' };
    const cell = Object.assign(canvas.cellOf('57'), { late_policy_status: 'extended' });
    cell.rubric = { _103: oral, _102: { comments: '', rating_id: null } };
    canvas.handIn('57', { submission_type: 'online_url', url: campus.repoUrl });
    await course.link({ activity: '4', column: 'code' });
    await course.synced([{ state: 'sent' }]);
    expect(cell.rubric).toMatchObject({ _101: { points: 5 }, _102: { points: 4 }, _103: oral });

    cell.rubric._101 = { ...cell.rubric._101, points: 3 };
    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 67.5 } }]);
    expect(cell).toMatchObject({
      late_policy_status: 'extended',
      rubric: { _101: { points: 3 }, _102: { points: 2 }, _103: oral },
    });

    cell.score = 19;
    await course.override(person, 1);
    await course.synced(changedTo(19));
    cell.excused = true;
    await course.settle('replace', 19);
    await course.synced([{ state: 'failed', fault: { code: 'excused' } }]);
    expect(cell.score).toBe(19);
  });
});

describe("Moodle's attempts", () => {
  it('are read back after Moodle reopens, and a regrade spends none', async () => {
    const { moodle, course, person, handIn, link, assignment } = await moodleCourse();
    Object.assign(assignment, { attemptreopenmethod: 'automatic', maxattempts: 5 });
    const outcome = () => [moodle.grades.get('4 57')?.grade, moodle.attemptsOf(assignment, 57).length];
    let isLost = true;
    moodle.server.meddle = async (answer, { body }) => {
      const said = await answer();
      if (!isLost || !body.includes('save_grade')) return said;
      isLost = false;
      return null;
    };
    handIn();
    await link();
    await course.synced([{ state: 'sent', tries: 2 }]);
    expect(outcome()).toEqual([20, 2]);

    await course.override(person);
    await course.synced([{ state: 'failed', fault: { code: 'would-reopen' } }]);
    expect(outcome()).toEqual([20, 2]);
    assignment.attemptreopenmethod = 'manual';
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200);
    await course.synced([{ state: 'sent' }]);
    expect(outcome()).toEqual([18, 2]);

    // A hand-in that no poll has seen yet is collected before the next grade hides it behind a new attempt.
    assignment.attemptreopenmethod = 'automatic';
    handIn();
    await course.override(person, 3);
    await eventually(async () => expect(await course.submissions()).toBe(2));
  });

  it("are a team's only while the assignment is set so", async () => {
    const { moodle, course, handIn, link, assignment } = await moodleCourse();
    assignment.teamsubmission = 1;
    moodle.handIn(4, { userid: 57 });
    const id = await link();
    await course.poll(id);
    expect(await course.inbox()).toEqual([]);

    moodle.handIn(4, { userid: 0, groupid: 3, html: 'left from before' });
    assignment.teamsubmission = 0;
    handIn();
    await course.poll(id);
    await course.synced([{ state: 'sent' }]);
    expect([await course.submissions(), await course.inbox()]).toEqual([1, []]);
  });
});

describe('a connection', () => {
  it('moves only with its token, and only to where its links are, without repeating a hand-in', async () => {
    const { moodle, course, handIn, link } = await moodleCourse();
    handIn();
    const id = await link();
    await course.synced([{ state: 'sent' }]);
    const other = await newMoodle();
    other.assignments[0].name = 'Ensayo';
    const move = (baseUrl: string, token?: string) =>
      campus.admin.put(`${course.at}?lang=es`, { settings: {}, baseUrl, token });
    await move(other.baseUrl).expect(400, /Escribe el token de nuevo/);
    expect(other.server.asked).toEqual([]);
    await move(other.baseUrl, other.token).expect(409, /tareas vinculadas: Práctica 1/);

    const renamed = moodle.baseUrl.replace('127.0.0.1', 'localhost');
    await move(`${renamed}/course/view.php?id=12`, moodle.token).expect(200);
    await course.poll(id);
    expect([(await course.view()).baseUrl, await course.submissions(), await course.inbox()]).toEqual([renamed, 1, []]);
  });

  it('gives an LTI tool a new key at a new address', async () => {
    const course = await connectedCourse(campus.admin, { kind: 'lti', baseUrl: campus.git.origin });
    const before = await course.setUp();
    await campus.admin.put(course.at, { settings: {}, baseUrl: `${campus.git.origin}/aula` }).expect(200);
    const after = await course.setUp();
    expect([after.publicKey === before.publicKey, after.keysUrl === before.keysUrl]).toEqual([false, false]);
  });

  it("is not put back by a page that a colleague's change has outdated", async () => {
    const { course, person, link } = await moodleCourse();
    const { revision } = await course.view();
    await campus.admin.put(course.at, { settings: {}, remoteCourse: '13', revision }).expect(200);
    await campus.admin.put(course.at, { settings: {}, remoteCourse: '12', revision }).expect(409, /changed-meanwhile/);
    expect((await course.test()).fault).toEqual({ code: 'unknown-course', detail: '13' });
    await campus.admin.put(course.at, { settings: {}, remoteCourse: '12' }).expect(200);

    const at = `${course.at}/links/${await link()}`;
    await campus.admin.post(`${at}/poll`).expect(200);
    await campus.admin.put(at, { intake: false }).expect(200);
    await campus.admin.post(`${at}/poll`).expect(409, /intake-stopped/);

    const pair = (who: number) =>
      campus.admin.post(`${course.at}/people`, { person: who, remoteId: '57', replace: false });
    await pair(person).expect(200);
    await pair(await course.enrol('another')).expect(409, /s57 \(id 57\)/);
  });

  it('names why it does not work', async () => {
    const { moodle, course } = await moodleCourse();
    async function faultAt(baseUrl: string) {
      await campus.admin.put(course.at, { settings: {}, baseUrl, token: moodle.token }).expect(200);
      return (await course.test()).fault;
    }
    expect(await faultAt(moodle.server.origin)).toEqual({ code: 'not-moodle', detail: 'HTTP 404' });
    expect((await faultAt(moodle.baseUrl.replace('http:', 'https:'))).code).toBe('bad-certificate');
    moodle.hasAcceptedPolicy = false;
    expect(await faultAt(moodle.baseUrl)).toEqual({
      code: 'missing-permission',
      detail: 'No access rights in course context Acepte la política',
    });
    moodle.hasWebServices = false;
    expect((await faultAt(moodle.baseUrl)).code).toBe('services-off');
    await campus.admin.post(`${course.at}/roster?lang=es`).expect(422, /desactivados los servicios web/);
  });

  it('keeps a status URL out of the log and the fault when the LMS quotes the request', async () => {
    const { moodle, course, handIn, link } = await moodleCourse();
    let key = '';
    moodle.server.meddle = async (answer, { body }) => {
      const quoted = /status%2F([\w.-]+)/.exec(body)?.[1];
      if (!quoted) return answer();
      key = quoted;
      return { status: 400, body: `/status/${key} \\/status\\/${key} %2Fstatus%2F${key} ${moodle.token}` };
    };
    handIn();
    await link();
    await course.synced([{ state: 'failed', fault: { code: 'refused' } }]);
    const everything = JSON.stringify(await course.sync()) + campus.service.logLines.join();
    expect([key, moodle.token].filter((secret) => everything.includes(secret))).toEqual([]);
  });

  it('sends the status URL that has replaced a revoked one', async () => {
    const { moodle, course, person, handIn, link } = await moodleCourse();
    const linkSent = () => /\/status\/([\w.-]+)/.exec(moodle.grades.get('4 57')?.comment ?? '')?.[1] ?? '';
    handIn();
    await link();
    await course.synced([{ state: 'sent' }]);
    await campus.admin.post(`/api/v1/submissions/${linkSent().split('.')[0]}/revoke-status-url`).expect(200);
    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    await campus.admin.anonymous.get(`/api/v1/status/${linkSent()}`).expect(200);
    expect(moodle.grades.get('4 57')?.comment.match(/WG-/g)).toHaveLength(1);
  });

  it('brings a roster without giving anyone a second account', async () => {
    const { moodle, course } = await moodleCourse();
    const lastTerm = await testCourse(campus.admin);
    const known = [await lastTerm.enrol('arios'), await lastTerm.enrol('20260061', { email: 'Bea@example.edu' })];
    await lastTerm.enrol('cruz', { email: 'carla@example.edu' });
    await course.enrol('20260063', { name: 'Núñez, Dani' });
    await course.enrol('eva');
    moodle.users.push(
      { id: 60, fullname: 'Ana Ríos', username: 'ARios' },
      { id: 61, fullname: 'Bea Sol', email: 'bea@example.edu' },
      { id: 62, fullname: 'Ciro Cruz', username: 'cruz', email: 'ciro@example.edu' },
      { id: 63, fullname: 'Dani Nunez', email: 'dn@example.edu' },
      { id: 64, fullname: 'Eva Paz', email: 'eva@example.edu' },
      { id: 65, fullname: 'Fer Gil', email: 'fer@example.edu' },
    );
    const pull = async () => (await campus.admin.post(`${course.at}/roster`).expect(200)).body;
    const [first, second] = await Promise.all([pull(), pull()]);
    expect(first.added + second.added).toBe(3);
    expect(await pull()).toMatchObject({ added: 0, matched: 4, doubtful: [{ id: '62' }, { id: '63' }, { id: '64' }] });
    const members: { id: number }[] = (await campus.admin.get(`${course.root}/members`)).body;
    expect(members).toHaveLength(6);
    expect(members.map(({ id }) => id)).toEqual(expect.arrayContaining(known));
  });
});
