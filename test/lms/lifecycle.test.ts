// Drafts, archives, the bin, copies and shared names, by every way in.
import { randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Action } from '../../core/course/lifecycle.ts';
import { eventually } from '../support/api-client.ts';
import { signedIn, testCourse } from '../support/test-course.ts';
import { connectedCourse, lmsEnv, openCampus, postTo } from './campus.ts';
import { startMoodle } from './stand-ins/moodle.ts';

const campus = openCampus();

const change = (path: string, action: Action) => campus.admin.post(`${path}/state`, { action }).expect(200);
const rootOf = ({ id }: { id: number }) => `/api/v1/courses/${id}`;

async function sendEvent(data: object, id: string = randomUUID()): Promise<{ id: string; errorCode?: string }> {
  const now = new Date();
  const body = JSON.stringify({ type: 'submission.created', data: { repoUrl: campus.repoUrl, ...data } });
  const answer = await postTo(`${campus.service.url}/webhooks/generic`, body, {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(lmsEnv.WARPGRADE_WEBHOOK_SECRET).sign(id, now, body),
  });
  return answer.json();
}

async function moodleCourse() {
  const moodle = await startMoodle();
  onTestFinished(moodle.server.close);
  moodle.users.push({ id: 57, fullname: 'Student 57', email: 's57@example.edu', group: 3 });
  const connection = { kind: 'moodle', baseUrl: moodle.baseUrl, token: moodle.token, remoteCourse: '12' };
  const course = await connectedCourse(campus.admin, connection);
  const person = await course.enrol('s57', { email: 's57@example.edu' });
  return { moodle, course, person, link: () => course.link({ activity: '4', column: 'code' }) };
}

describe.each(['assignment', 'course'])('a whole %s', (level) => {
  it.each([
    ['unpublish', 'publish', 'draft', { student: 404, staff: 200, write: 200 }],
    ['archive', 'unarchive', 'archived', { student: 200, staff: 200, write: 409 }],
    ['delete', 'restore', 'deleted', { student: 404, staff: 404, write: 404 }],
  ] as const)('takes nothing after %s, and loses nothing by %s', async (action, undo, state, gets) => {
    const { admin } = campus;
    const course = await testCourse(admin);
    const path = level === 'course' ? rootOf(course) : course.path;
    const { browser, login } = await signedIn(campus.service.url, admin, course.id, { login: randomUUID() });
    const handIn = { assignment: course.slug, student: login, repoUrl: campus.repoUrl };
    const { id, statusUrl } = await admin.submit(campus.repoUrl, handIn);
    await admin.settled(id);
    const grades = (await admin.get(`${course.path}/grades.csv`)).text;

    await change(path, action);
    await browser.get(course.path).expect(gets.student);
    await browser.get(`/api/v1/submissions/${id}`).expect(gets.student);
    await admin.anonymous.get(new URL(statusUrl).pathname).expect(gets.student);
    await admin.anonymous.post(`${new URL(statusUrl).pathname}/report`).expect(state === 'archived' ? 409 : 404);
    await browser
      .post('/api/v1/submissions')
      .send(handIn)
      .expect(state === 'archived' ? 409 : 404);
    expect((await browser.get('/api/v1/courses')).text.includes(course.slug)).toBe(state === 'archived');
    await admin.get(`${course.path}/grades.csv`).expect(gets.staff);
    await admin.put(course.path, { title: 'EC4', rules: {} }).expect(gets.write);
    expect((await admin.post('/api/v1/submissions', handIn)).body.errorCode).toBe(state);
    expect((await sendEvent(handIn)).errorCode).toBe(state);

    await change(path, undo);
    expect((await admin.get(`${course.path}/grades.csv`)).text).toBe(grades);
    const [kept] = (await admin.get(`${rootOf(course)}/inbox`)).body;
    await admin.post(`${rootOf(course)}/inbox/${kept.id}`, {}).expect(200);
    expect((await admin.get(`${course.path}/overview`)).body.submissions).toBe(2);
  });
});

describe('an LMS', () => {
  it('has its pasted URL read as the API reads it', async () => {
    const { moodle, course, person, link } = await moodleCourse();
    const repository = await campus.git.repository({ branch: 'entrega' });
    await repository.commit({ 'add.cu': 'model' });
    moodle.handIn(4, { userid: 57, html: `${repository.url}/-/tree/entrega` });
    await link();
    await course.synced([{ state: 'sent' }]);
    const id = (await course.student(person)).code.standing.counted?.submission ?? '';
    expect(await campus.admin.poll(id)).toMatchObject({ repoUrl: repository.url, ref: 'entrega' });
  });

  it('is neither polled nor sent to for a draft, and catches up afterwards', async () => {
    const { moodle, course, link } = await moodleCourse();
    await campus.admin.settled(
      (await campus.admin.submit(campus.repoUrl, { assignment: course.slug, student: 's57' })).id,
    );
    await change(course.path, 'unpublish');
    moodle.handIn(4, { userid: 57, html: campus.repoUrl });
    await link();

    // A later link of another course has been through both loops, so this one was passed over.
    const other = await moodleCourse();
    other.moodle.handIn(4, { userid: 57, html: campus.repoUrl });
    await other.link();
    await other.course.synced([{ state: 'sent' }]);
    expect((await course.view()).links).toMatchObject([{ polledAt: null }]);
    await course.synced([{ state: 'pending' }]);

    await change(course.path, 'publish');
    await eventually(async () => expect(await course.submissions()).toBe(2));
    await course.synced([{ state: 'sent' }]);
  });
});

it('never guesses between two courses that share a name', async () => {
  const { admin } = campus;
  const [first, second] = [await testCourse(admin), await testCourse(admin)];
  const name = first.slug;
  const create = () => admin.post(`${rootOf(second)}/assignments`, { slug: name, title: 'Again' });
  const { slug } = (await create().expect(201)).body;
  await create().expect(409);
  await Promise.all([first.enrol('old'), first.enrol('both')]);
  await second.enrol('both');
  const { browser } = await signedIn(campus.service.url, admin, second.id, { login: 'new' });
  expect((await browser.get(`/api/v1/assignments/${name}`)).body).toMatchObject({ slug, name });
  expect((await admin.get(first.path)).body.course.id).toBe(first.id);

  const landsIn = async (data: object, eventId?: string) => {
    const { id, errorCode } = await sendEvent({ assignment: name, ...data }, eventId);
    return errorCode ?? (await admin.poll(id)).assignment.course;
  };
  expect(await landsIn({ student: 'old' })).toBe(first.id);
  expect(await landsIn({ student: 'new' })).toBe(second.id);
  expect(await landsIn({ student: 'both', course: first.id })).toBe(first.id);
  expect(await landsIn({ student: 'both', assignment: slug })).toBe(second.id);
  await admin.post('/api/v1/submissions', { assignment: name, student: 'both', repoUrl: campus.repoUrl }).expect(409);

  expect(await landsIn({ student: 'both' }, 'unclear')).toBe('ambiguous-assignment');
  const [kept] = (await admin.get(`${rootOf(second)}/inbox`)).body;
  await admin.post(`${rootOf(second)}/inbox/${kept.id}`, {}).expect(200);
  expect(await landsIn({ student: 'both' }, 'unclear')).toBe(second.id);
});

it('copies an archived course across a change of clocks, without its people, work or connections', async () => {
  const { admin } = campus;
  const { course } = await moodleCourse();
  await admin.put(course.root, { name: 'Old', language: 'es', timeZone: 'Europe/Madrid', openEnrolment: true });
  await course.setRules({ code: { dueAt: '2027-03-01T23:59', attempts: 3 } });
  const { rubric } = (await admin.get(`${course.path}/rubric`)).body;
  await admin.put(`${course.path}/rubric`, { rubric: { ...rubric, courseShare: 7 } });
  await change(course.root, 'archive');

  const copy = (await admin.post(`${course.root}/copy`, { name: 'New', shiftDays: 182 }).expect(201)).body;
  expect(copy).toMatchObject({ state: 'draft', students: 0, assignments: [{ state: 'draft' }] });
  const path = `/api/v1/assignments/${copy.assignments[0].slug}`;
  expect((await admin.get(path)).body.rules.code).toMatchObject({ dueAt: '2027-08-30T23:59+02:00', attempts: 3 });
  expect((await admin.get(`${path}/rubric`)).body.rubric.courseShare).toBe(7);
  await admin.get(`${rootOf(copy)}/connections`).expect(200, []);
  await admin.post(`${path}/copy`, { course: course.id, slug: 'back', shiftDays: 0 }).expect(409);

  const { browser } = await signedIn(campus.service.url, admin, copy.id, { login: 'copier', role: 'instructor' });
  await browser.post(`${path}/copy`).send({ course: course.id, shiftDays: 0 }).expect(404);
  await change(course.root, 'delete');
  await browser.get('/api/v1/bin').expect(200, { courses: [], assignments: [] });
});
