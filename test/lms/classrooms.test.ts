import { readFileSync } from 'node:fs';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import pg from 'pg';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { moodleFunctions } from '../../services/connections/systems/moodle/classroom.ts';
import { eventually } from '../support/api-client.ts';
import { pdfs } from '../support/recorded-grader.ts';
import { inHours } from '../support/test-course.ts';
import { adminToken } from '../support/whole-service.ts';
import { connectedCourse, lmsEnv, openCampus, postTo } from './campus.ts';
import { startCanvas } from './stand-ins/canvas.ts';
import { startMoodle } from './stand-ins/moodle.ts';
import { startStandIn } from './stand-ins/stand-in.ts';

const campus = openCampus();
type Rules = Parameters<typeof connectedCourse>[2];

describe('Moodle', () => {
  async function moodleCourse(rules: Rules = {}) {
    const moodle = await startMoodle();
    onTestFinished(moodle.server.close);
    moodle.users.push({ id: 57, fullname: 'Student 57', email: 'S57@example.edu', group: 3 });
    const course = await connectedCourse(
      campus.admin,
      { kind: 'moodle', baseUrl: `${moodle.baseUrl}/`, token: moodle.token, remoteCourse: '12' },
      rules,
    );
    const person = await course.enrol('s57', { email: 's57@example.edu' });
    return { moodle, course, person, html: `<p><a href="${campus.repoUrl}">mi repo</a>&nbsp;</p>` };
  }
  const submitted = { eventname: '\\mod_assign\\event\\assessable_submitted', contextinstanceid: '95', userid: 57 };

  it('takes one submission from the events of both plugins, and writes its grade and then an override', async () => {
    const { moodle, course, person, html } = await moodleCourse({ code: { attempts: 1 } });
    expect(await course.test()).toEqual({ reached: 'Computación Paralela', fault: null });
    moodle.assignments[0].name = 'Mallas & bloques';
    const link = await course.link({ activity: '4', column: 'code' });
    expect((await course.view()).links[0]?.remoteName).toBe('Mallas & bloques');
    await course.poll(link);
    moodle.handIn(4, { userid: 57, html });

    const { hookUrl, hookSecret: token = '' } = await course.setUp();
    const asForm = { 'content-type': 'application/x-www-form-urlencoded' };
    const statuses = [
      await postTo(hookUrl, JSON.stringify({ ...submitted, token }), asForm),
      await postTo(hookUrl, String(new URLSearchParams({ ...submitted, userid: '57' })), {
        ...asForm,
        'x-warpgrade-token': token,
      }),
      await postTo(hookUrl, JSON.stringify({ eventname: '\\core\\event\\user_loggedin', token })),
      await postTo(hookUrl, JSON.stringify({ ...submitted, token: 'wrong' })),
      await postTo(hookUrl, JSON.stringify({ ...submitted, contextinstanceid: '{cmid}', token })),
      await postTo(hookUrl, '{"eventname":'),
    ].map(({ status }) => status);
    expect(statuses).toEqual([200, 200, 200, 401, 400, 400]);

    await course.synced([{ state: 'sent', grade: { points: 100 } }]);
    expect(moodle.grades.get('4 57')).toMatchObject({ grade: 20, comment: expect.stringContaining('/status/') });
    await course.poll(link);
    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    expect(moodle.grades.get('4 57')?.grade).toBe(18);
    expect([await course.submissions(), await course.inbox()]).toEqual([1, []]);

    const db = new pg.Client(campus.storage.env.DATABASE_URL);
    await db.connect();
    const stored = JSON.stringify((await db.query('SELECT * FROM "Connection"').finally(() => db.end())).rows);
    const everything = stored + campus.service.logLines.join() + JSON.stringify(await course.view());
    expect([moodle.token, token].filter((secret) => everything.includes(secret))).toEqual([]);
  });

  it('takes no PDF for a pack with no report, and sends its total as soon as the code is released', async () => {
    const { moodle, course, html } = await moodleCourse();
    await campus.admin.put(`${course.path}/pack`, { tasks: ['vector-add', 'gemm'] }).expect(202);
    const report = { assignment: course.slug, activity: '5', column: 'profiling' };
    await campus.admin.post(`${course.at}/links`, report).expect(409, /no-report-asked/);
    moodle.handIn(4, { userid: 57, html, files: { 'informe.pdf': pdfs.poor } });
    await course.link({ activity: '4' });
    await course.synced([{ state: 'sent', grade: { column: 'total', points: 100, outOf: 100 } }]);
    expect(moodle.grades.get('4 57')).toMatchObject({ grade: 20, comment: expect.not.stringMatching(/profiling/i) });
  });

  it('keeps the code on time when the report is added after its deadline, and sends each rubric once it is released', async () => {
    const code = { dueAt: inHours(-2), latePercentPerDay: 50 };
    const { moodle, course, html } = await moodleCourse({ code, profiling: { dueAt: inHours(48) } });
    moodle.handIn(4, { userid: 57, html, at: Math.floor(Date.now() / 1000) - 5 * 3600 });
    const link = await course.link({ activity: '4', column: 'code' });
    await course.link({ activity: '5', column: 'profiling', intake: false });
    await course.synced([{ state: 'sent', grade: { column: 'code', points: 100 } }]);

    moodle.handIn(4, { userid: 57, html, files: { 'informe.pdf': pdfs.poor } });
    await course.poll(link);
    const standing = async () => (await campus.admin.get(`${course.path}/gradebook`)).body.rows[0];
    await eventually(async () =>
      expect((await standing()).profiling).toMatchObject({ state: 'needs-review', counted: { basis: 'report' } }),
    );
    expect([...moodle.grades.keys()]).toEqual(['4 57']);

    await course.setRules({ code, profiling: { release: 'automatic' } });
    await course.synced([{ grade: { points: 100 } }, { state: 'sent', grade: { column: 'profiling' } }]);
    const { profiling, code: counted } = await standing();
    expect(moodle.grades.get('5 57')).toMatchObject({
      grade: expect.closeTo(profiling.counted.points / 10, 1),
      workflow: 'released',
    });
    expect(counted).toMatchObject({ attemptsUsed: 1, counted: { points: 100 } });
  });

  it('keeps in the inbox what it cannot place, until the instructor rules', async () => {
    const { moodle, course, html } = await moodleCourse();
    const handIns = [
      { html },
      { html: `${html} y ${campus.git.origin}/other` },
      { html: '<p>git@git.example.edu:a/b.git</p>' },
      { html: '<p>mañana</p>' },
      { html, files: { 'informe.pdf': Buffer.from('not a PDF') } },
    ];
    for (const [i, handIn] of handIns.entries()) {
      moodle.users.push({ id: i + 1, fullname: `Student ${i + 1}`, idnumber: `n${i}` });
      if (i > 0) await course.enrol(`n${i}`);
      moodle.handIn(4, { userid: i + 1, ...handIn });
    }
    const link = await course.link({ activity: '4', column: 'code' });
    const reasons = ['unknown-student', 'several-urls', 'unusable-url', 'no-url', 'unusable-report'];
    await eventually(async () => expect((await course.inbox()).map(({ reason }) => reason)).toEqual(reasons));
    const [stranger, twoUrls, ssh] = (await course.inbox()).map(({ id }) => `${course.root}/inbox/${id}`) as [
      string,
      string,
      string,
    ];
    await campus.admin.post(stranger, {}).expect(409, /still-waiting/);
    await campus.admin.post(stranger, { person: await course.enrol('late-comer') }).expect(200);
    await campus.admin.post(twoUrls, { repoUrl: campus.repoUrl }).expect(200);
    await campus.admin.anonymous.delete(ssh).auth(adminToken, { type: 'bearer' }).expect(200);
    await course.poll(link);
    await course.synced([{ state: 'sent' }, { state: 'sent' }]);
    expect([...moodle.grades.keys()].sort()).toEqual(['4 1', '4 2']);
    expect(await course.inbox()).toHaveLength(2);
  });

  it("makes one submission of a team's hand-in, and grades each member who is not suspended", async () => {
    const { moodle, course, person, html } = await moodleCourse({ teams: true });
    moodle.users.push(
      { id: 58, fullname: 'Student 58', idnumber: 's58', group: 3 },
      { id: 59, fullname: 'Student 59', idnumber: 's59' },
      { id: 60, fullname: 'Student 60', idnumber: 's60', group: 3, isSuspended: true },
    );
    await course.enrol('s59');
    await campus.admin
      .post(`${course.root}/teams`, { name: 'Three', members: [person, await course.enrol('s58')] })
      .expect(({ ok }) => expect(ok).toBe(true));
    await campus.admin.post(`${course.at}/roster`).expect(200, { added: 0, matched: 3, doubtful: [] });
    moodle.assignments[0].teamsubmission = 1;
    moodle.handIn(4, { userid: 0, groupid: 3, html });
    moodle.handIn(4, { userid: 57 });
    await course.link({ activity: '4', column: 'code' });
    await course.synced([{ state: 'sent' }, { state: 'sent' }]);
    expect([[...moodle.grades.keys()].sort(), await course.submissions(), await course.inbox()]).toEqual([
      ['4 57', '4 58'],
      1,
      [],
    ]);
  });

  it('shows a grade that Moodle drops, a scale, lost access and a bad token as what they are', async () => {
    const { moodle, course, person, html } = await moodleCourse();
    moodle.locked.add(57);
    moodle.handIn(4, { userid: 57, html });
    const link = await course.link({ activity: '4', column: 'code' });
    await course.synced([{ state: 'failed', fault: { code: 'cell-frozen' } }]);
    expect(moodle.marks.size).toBe(0);

    // A token that may not look at the gradebook or the grading method sends nothing, since it might erase a grade.
    const { functions } = moodle;
    moodle.functions = moodle.functions.filter((name) => !/^(gradereport|core_grading)_/.test(name));
    expect((await course.test()).fault.detail).toBe('core_grading_get_definitions, gradereport_user_get_grade_items');
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 1 });
    await course.synced([{ state: 'failed', fault: { code: 'missing-function' } }]);
    moodle.functions = functions;
    moodle.locked.clear();
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 1 });
    await course.synced([{ state: 'sent', fault: null }]);

    Object.assign(moodle.assignments[0] ?? {}, { grade: -3 });
    await course.override(person);
    await course.synced([{ state: 'failed', fault: { code: 'not-points' } }]);
    moodle.hasAccess = false;
    await campus.admin.put(`${course.at}/links/${link}`, { intake: true }).expect(200);
    await eventually(async () => expect((await course.view()).links[0]?.pollFault?.code).toBe('missing-permission'));
    moodle.functions = moodleFunctions.slice(0, -1);
    expect((await course.test()).fault).toEqual({ code: 'missing-permission', detail: 'mod_assign_save_grade' });
    moodle.token = 'revoked';
    expect((await course.test()).fault).toMatchObject({
      code: 'unauthorised',
      detail: expect.stringContaining('invalidtoken'),
    });
  });

  it('fills the offline worksheet with released grades alone', async () => {
    const { course } = await moodleCourse();
    await course.enrol('20260058');
    await campus.admin.settled(
      (await campus.admin.submit(campus.repoUrl, { assignment: course.slug, student: 's57' })).id,
    );
    const fill = (column: string, file = readFileSync(new URL('samples/worksheet.csv', import.meta.url))) =>
      campus.admin.post(`${course.path}/moodle-worksheet`).field('column', column).attach('file', file, 'hoja.csv');
    const { body } = await fill('code').expect(200);
    expect(body.rows).toMatchObject([
      { outcome: 'filled', grade: 20 },
      { outcome: 'not-released' },
      { outcome: 'unknown-student' },
    ]);
    expect((await fill('ec4').expect(200)).body.rows[0].outcome).toBe('not-released');
    await fill('code', Buffer.from('email,grade\n')).expect(400, /lacks the column Identifier/);
  });
});

describe('Canvas', () => {
  const user = '12340000000000057';
  async function canvasCourse(rules: Rules = {}) {
    const canvas = await startCanvas();
    onTestFinished(async () => {
      await canvas.close();
    });
    canvas.users.push(
      ...Array.from({ length: 24 }, (_, i) => ({ id: String(100 + i), name: `Student ${i}`, login_id: `c${i}` })),
      { id: user, name: 'Student 57', sis_user_id: 'c57' },
    );
    const course = await connectedCourse(
      campus.admin,
      { kind: 'canvas', baseUrl: canvas.baseUrl, token: canvas.token, remoteCourse: '12' },
      rules,
    );
    return { canvas, course, person: await course.enrol('c57') };
  }
  const event = (event_name: string, root_account_uuid = 'ours') => ({
    metadata: { event_name, root_account_uuid },
    body: { assignment_id: '12340000000000004', user_id: user, submitted_at: '2026-05-04T15:20:11Z' },
  });

  it('takes a submission from a signed Live Event, and writes the grade, the rubric and one comment', async () => {
    const { canvas, course, person } = await canvasCourse();
    const ours = await generateKeyPair('RS256');
    const theirs = await generateKeyPair('RS256');
    const keys = await startStandIn(async () => ({
      json: { keys: [{ ...(await exportJWK(ours.publicKey)), kid: 'k' }] },
    }));
    onTestFinished(keys.close);
    await campus.admin.put(course.at, { settings: { eventsKeysUrl: keys.origin, rootAccount: 'ours' } }).expect(200);
    expect(await course.test()).toEqual({ reached: 'Computación Paralela', fault: null });
    await campus.admin.post(`${course.at}/roster`).expect(200, { added: 24, matched: 1, doubtful: [] });
    await course.poll(await course.link({ activity: '4', column: 'code' }));

    // The answer to the first comment is lost, and the call after that is throttled in the old way.
    const faults = [null, { status: 403, body: '403 Forbidden (Rate Limit Exceeded)' }];
    canvas.server.meddle = async (answer, { body }) => {
      const said = await answer();
      return body.includes('text_comment') || faults.length === 1
        ? faults.length > 0
          ? (faults.shift() ?? null)
          : said
        : said;
    };
    canvas.handIn(user, { submission_type: 'online_url', url: campus.repoUrl });
    const { hookUrl = '' } = await course.setUp();
    const signed = (claims: ReturnType<typeof event>, key = ours.privateKey) =>
      new SignJWT(claims).setProtectedHeader({ alg: 'RS256', kid: 'k' }).sign(key);
    const created = await signed(event('submission_created'));
    const refused = [
      await postTo(hookUrl.replace(/.{4}$/, ''), created),
      await postTo(hookUrl, JSON.stringify(event('submission_created'))),
      await postTo(hookUrl, await signed(event('submission_created'), theirs.privateKey)),
      await postTo(hookUrl, await signed(event('submission_created', 'another school'))),
    ];
    expect(refused.map(({ status }) => status)).toEqual([401, 401, 401, 401]);
    expect(await (await postTo(hookUrl, await signed(event('submission_updated')))).json()).toEqual({
      outcome: 'ignored',
    });
    for (const _ of [1, 2]) expect((await postTo(hookUrl, created)).status).toBe(200);

    await course.synced([{ state: 'sent', tries: 3 }]);
    expect(canvas.cells.get(user)).toMatchObject({
      score: 20,
      comments: [expect.stringContaining('100/100')],
      rubric: { _101: { points: 5 }, _102: { points: 4 } },
    });
    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    expect(canvas.cells.get(user)).toMatchObject({
      score: 18,
      comments: { length: 2 },
      rubric: { _102: { points: 2 } },
    });
    expect(await course.submissions()).toBe(1);

    canvas.options = { use_rubric_for_grading: true };
    await course.override(person, 3);
    await course.synced([{ state: 'sent', grade: { points: 95 } }]);
    expect(canvas.cells.get(user)?.score).toBe(19);
    canvas.options = { group_category_id: '1' };
    await course.override(person, 1);
    await course.synced([{ state: 'failed', fault: { code: 'grades-group' } }]);
  });

  it('polls for a URL and then a PDF, keeps its token from the file server, and penalises once', async () => {
    const { canvas, course } = await canvasCourse({
      code: { dueAt: inHours(-2), latePercentPerDay: 25 },
      profiling: { dueAt: inHours(48), release: 'automatic' },
    });
    Object.assign(canvas, { deduction: 5, file: pdfs.poor });
    canvas.handIn(user, { submission_type: 'online_text_entry', body: `<p>Aquí: ${campus.repoUrl}.</p>` });
    const link = await course.link({ activity: '4', column: 'ec4' });
    const standing = async () => (await campus.admin.get(`${course.path}/gradebook`)).body.rows[0];
    await eventually(async () => expect((await standing()).code.counted?.points).toBe(75));
    expect(await course.sync()).toEqual([]);

    canvas.handIn(user, {
      submission_type: 'online_upload',
      attachments: [{ display_name: 'informe.pdf', url: `${canvas.baseUrl}/files/1/download` }],
    });
    await course.poll(link);
    await course.synced([{ state: 'sent', grade: { outOf: 70 } }]);
    const expected = ((0.4 * 75 + 0.3 * (await standing()).profiling.counted.points) / 70) * 20;
    expect(canvas.cells.get(user)).toMatchObject({ score: expect.closeTo(expected, 2), late_policy_status: 'none' });
    expect(canvas.files.asked.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

describe('events', () => {
  it('that the generic webhook refuses wait in the inbox, once each', async () => {
    const course = await connectedCourse(campus.admin, { kind: 'webhook', baseUrl: campus.git.origin });
    await campus.admin
      .put(course.root, { name: 'Closed', language: 'en', timeZone: 'UTC', openEnrolment: false })
      .expect(200);
    const person = await course.enrol('known');
    async function send(id: string, data: object): Promise<number> {
      const now = new Date();
      const body = JSON.stringify({ type: 'submission.created', data: { assignment: course.slug, ...data } });
      const signature = new Webhook(lmsEnv.WARPGRADE_WEBHOOK_SECRET).sign(id, now, body);
      const headers = {
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': signature,
      };
      return (await postTo(`${campus.service.url}/webhooks/generic`, body, headers)).status;
    }
    const stranger = { student: 'mistyped', repoUrl: campus.repoUrl };
    const withPassword = { student: 'known', repoUrl: 'https://known:hunter2@git.example.edu/ec4' };
    expect([await send('a', stranger), await send('a', stranger), await send('b', withPassword)]).toEqual([
      403, 403, 400,
    ]);
    const items = await course.inbox();
    expect(items).toMatchObject([{ reason: 'unknown-student', sender: 'mistyped' }, { reason: 'unusable-url' }]);
    expect(JSON.stringify(items)).not.toContain('hunter2');
    await campus.admin.post(`${course.root}/inbox/${items[0]?.id}`, { person }).expect(200);
    await campus.admin.post(`${course.root}/inbox/${items[1]?.id}`, { repoUrl: campus.repoUrl }).expect(200);
    await send('a', stranger);
    expect([await course.submissions(), await course.inbox()]).toEqual([2, []]);
  });

  it('are signed, keep their id between tries, stop when a grade is withheld, and arrive in order', async () => {
    let status = 200;
    const receiver = await startStandIn(() => ({ status }));
    onTestFinished(receiver.close);
    const course = await connectedCourse(
      campus.admin,
      { kind: 'webhook', baseUrl: `${receiver.origin}/in?from=grader` },
      { code: { release: 'held' } },
    );
    const webhook = new Webhook((await course.setUp()).hookSecret ?? '');
    const received = () =>
      receiver.asked.map(({ body, headers }) => ({
        id: headers['webhook-id'],
        ...(webhook.verify(body, headers as Record<string, string>) as { type: string; data: { points?: number } }),
      }));
    expect((await course.test()).fault).toBeNull();
    await course.link({ column: 'code' });
    const person = await course.enrol('w1');
    const { id } = await campus.admin.submit(campus.repoUrl, { assignment: course.slug, student: 'w1' });
    await campus.admin.settled(id);
    expect(await course.sync()).toEqual([]);

    status = 404;
    await course.setRules({});
    await eventually(() => expect(received().length).toBeGreaterThan(2));
    expect(
      new Set(
        received()
          .slice(1)
          .map((each) => each.id),
      ).size,
    ).toBe(1);
    await course.setRules({ code: { release: 'held' } });
    await course.synced([{ state: 'withdrawn' }]);
    await campus.admin.post(`${course.path}/sync/retry`, {}).expect(200, { queued: 0 });

    await course.setRules({});
    await course.override(person);
    status = 200;
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    expect(
      received()
        .map(({ data }) => data.points)
        .join(' '),
    ).toMatch(/^( 100)+( 90)+$/);
    expect(received().at(-1)).toMatchObject({
      type: 'submission.graded',
      data: { student: 'w1', submission: id, column: 'code', outOf: 100 },
    });
    status = 410;
    await course.override(person, 1);
    await course.synced([{ state: 'failed', fault: { code: 'not-found' } }]);
  });

  it('cannot be aimed at a host that the operator has not listed, nor be read from another course', async () => {
    const mine = await connectedCourse(campus.admin, { kind: 'lti', baseUrl: campus.git.origin });
    const theirs = await connectedCourse(campus.admin, { kind: 'webhook', baseUrl: campus.git.origin });
    await campus.admin
      .post(`${mine.root}/connections`, { kind: 'webhook', baseUrl: 'https://lms.invalid/' })
      .expect(422, /WARPGRADE_LMS_HOSTS/);
    await campus.admin.get(`${theirs.at.replace(theirs.root, mine.root)}/set-up`).expect(404);
    await campus.admin.post(`${theirs.at}/links`, { assignment: mine.slug }).expect(404);
  });
});
