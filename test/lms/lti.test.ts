import { execa } from 'execa';
import { generateKeyPair, type JWTPayload, SignJWT } from 'jose';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { declineMessages } from '../../core/messages/service/service.ts';
import { scopes } from '../../services/connections/systems/lti/access-tokens.ts';
import { launchChromium, newVisitor } from '../browser/browser.ts';
import { eventually } from '../support/api-client.ts';
import { signedIn, testCourse } from '../support/test-course.ts';
import { connectedCourse, openCampus } from './campus.ts';
import { startPlatform } from './stand-ins/lti-platform.ts';
import { startMoodle } from './stand-ins/moodle.ts';

const campus = openCampus();
let browser: Browser;
beforeAll(async () => {
  [browser] = await Promise.all([launchChromium(), execa('bash', ['scripts/build-pages.sh'])]);
});
afterAll(() => browser.close());

async function ltiCourse(flavour: 'moodle' | 'canvas', tag: string) {
  const platform = await startPlatform(flavour);
  onTestFinished(platform.server.close);
  platform.users.push(
    { id: '2', role: 'Instructor', email: `teacher@${tag}.example`, nonEditing: true },
    { id: '57', role: 'Learner', email: `s57@${tag}.example` },
    { id: '58', role: 'Learner', email: `s58@${tag}.example` },
    { id: '59', role: 'Learner', email: `s59@${tag}.example`, status: 'Inactive' },
  );
  const course = await connectedCourse(campus.admin, { kind: 'lti', baseUrl: platform.origin });
  const query = new URLSearchParams({
    openid_configuration: `${platform.origin}/configuration`,
    registration_token: 'registration-token',
  });
  const approve = async () =>
    campus.admin.post(`${course.at}/approval`, { context: (await course.view()).contexts[0]?.id }).expect(200);
  return { platform, course, approve, registration: `${(await course.setUp()).registrationUrl}?${query}` };
}

it.each(['moodle', 'canvas'] as const)(
  'registers with %s, deep links, launches in Chromium and passes the grade back',
  async (flavour) => {
    const { platform, course, approve, registration } = await ltiCourse(flavour, flavour);
    const person = await course.enrol(`${flavour}-57`, { email: `s57@${flavour}.example` });
    const { page } = await newVisitor(browser);
    const framed = (address: string) =>
      page.goto(`${platform.origin}/course?${new URLSearchParams({ frame: address })}`);
    const frame = page.frameLocator('iframe');

    await framed(registration);
    await page.waitForFunction(() => document.title === 'org.imsglobal.lti.close');
    expect((await fetch(registration)).status).toBe(403);
    await framed('/start?user=2');
    await frame.getByText('has to approve this course').waitFor();
    await approve();
    if (flavour === 'moodle') {
      platform.mayFetchKeys = false;
      expect((await course.test()).fault.code).toBe('no-access-token');
      platform.pastedKey = (await course.setUp()).publicKey;
    }
    expect(await course.test()).toEqual({ reached: 'Computación <b>Paralela</b>', fault: null });
    await framed('/start?user=2');
    await frame.getByRole('button', { name: 'EC4: Code' }).click();
    await frame.getByText('Activity added').waitFor();

    platform.omitsLineItem = flavour === 'moodle';
    await framed('/start?user=57&activity=0');
    const [opened] = await Promise.all([
      page.context().waitForEvent('page'),
      frame.getByRole('button', { name: 'Open Warpgrade' }).click(),
    ]);
    await opened.waitForURL(`${campus.service.url}/assignments/${course.slug}**`);
    expect(await opened.evaluate(async () => (await fetch('/api/v1/me')).json())).toMatchObject({
      id: person,
      courses: [{ id: course.id, role: 'student' }],
    });
    await opened.locator('main .button.primary').first().click();
    await opened.locator('[name=repoUrl]').fill(campus.repoUrl);

    // The platform stores the first score, and its answer is lost.
    let isLost = true;
    platform.server.meddle = async (answer, { url }) => {
      const said = await answer();
      if (!isLost || !url.pathname.endsWith('/scores')) return said;
      isLost = false;
      return null;
    };
    await opened.locator('[name=repoUrl]').press('Enter');
    await course.synced([{ state: 'sent', tries: 2 }]);
    const result = () => platform.columns[0]?.results.get('57');
    expect(result()).toMatchObject({ score: 30, comments: { length: 1 }, attempts: 0 });
    platform.tokens.clear();
    await course.override(person);
    await course.synced([{ state: 'sent', grade: { points: 90 } }]);
    expect(result()).toMatchObject({ score: 27, attempts: 0 });

    Object.assign(platform.columns[0] ?? {}, { closed: true });
    await course.override(person, 1);
    await course.synced([{ state: 'failed' }]);
    Object.assign(platform.columns[0] ?? {}, { closed: false });

    // Nothing in Moodle's roster tells its non-editing teacher from a student.
    const added = flavour === 'moodle' ? 2 : 1;
    await campus.admin.post(`${course.at}/roster`).expect(200, { added, matched: 1, doubtful: [] });
    await course.link({ column: 'profiling' });
    expect(platform.columns[1]).toMatchObject({ label: 'EC4: Profiling', scoreMaximum: 100 });

    // A teacher changes the grade. In Moodle they add to its feedback too, in an editor.
    const edited = `<p>${result()?.comments.at(-1)?.replaceAll('\n', '<br>')}</p><p>Ven a tutoría</p>`;
    Object.assign(result() ?? {}, { score: 5 }, flavour === 'moodle' && { comments: [edited] });
    await course.override(person, 3);
    await course.synced([{ state: 'failed', fault: { code: 'changed-there', found: { points: 5, outOf: 30 } } }]);
    expect(result()?.score).toBe(5);
    expect((await course.settle('replace', 5)).status).toBe(200);
    await course.synced([{ state: 'sent' }]);
    expect(result()?.score).toBe(28.5);
    if (flavour === 'moodle') expect(result()?.comments[0]).toMatch(/^[^\n]*: 95\/100\n[^<]*WG-\w+\nVen a tutoría$/);
  },
);

it('signs in only a fresh, genuine launch from the approved course, in the browser that began it', async () => {
  const { platform, course, approve, registration } = await ltiCourse('moodle', 'guards');
  expect((await fetch(registration.replace(/register\/./, 'register/x'))).status).toBe(403);
  await fetch(registration);
  async function begin() {
    const query = new URLSearchParams({ iss: platform.issuer, login_hint: '2', target_link_uri: platform.tool.launch });
    const { headers } = await fetch(`${platform.tool.login}?${query}`, { redirect: 'manual' });
    const { searchParams } = new URL(headers.get('location') ?? '');
    return {
      state: searchParams.get('state') ?? '',
      nonce: searchParams.get('nonce') ?? '',
      cookie: headers.get('set-cookie')?.split(';')[0] ?? '',
    };
  }
  async function finish({ state, cookie }: { state: string; cookie: string }, id_token: string): Promise<string> {
    const response = await fetch(platform.tool.launch, {
      method: 'POST',
      redirect: 'manual',
      headers: { cookie },
      body: new URLSearchParams({ state, id_token }),
    });
    const session = /warpgrade_session=\w+/.exec(response.headers.get('set-cookie') ?? '')?.[0];
    if (!session) return response.text();
    return (await (await fetch(`${campus.service.url}/api/v1/me`, { headers: { cookie: session } })).json()).courses[0]
      .role;
  }
  const launch = async (user: string, changes: JWTPayload = {}, activity: number | null = 0) => {
    const begun = await begin();
    return finish(begun, await platform.idToken(user, activity, begun.nonce, changes));
  };
  const claim = 'https://purl.imsglobal.org/spec/lti/claim/';
  platform.omitsLineItem = true;

  expect(await launch('2')).toContain('has to approve');
  await approve();
  expect([await launch('2'), await launch('57')]).toEqual(['instructor', 'student']);

  const closed = expect.stringContaining('is not available');
  async function launchesAfter(path: string, action: string, undo: string, users: string[]): Promise<string[]> {
    await campus.admin.post(`${path}/state`, { action }).expect(200);
    const custom = { [`${claim}custom`]: { assignment: course.slug } };
    const answers = [];
    for (const user of users) answers.push(await launch(user, custom));
    await campus.admin.post(`${path}/state`, { action: undo }).expect(200);
    return answers;
  }
  expect(await launchesAfter(course.path, 'unpublish', 'publish', ['2', '57'])).toEqual(['instructor', closed]);
  expect(await launchesAfter(course.root, 'archive', 'unarchive', ['57', '58'])).toEqual(['student', closed]);
  expect(await launchesAfter(course.root, 'delete', 'restore', ['2', '57'])).toEqual([closed, closed]);

  for (const changes of [
    { iss: 'https://other.example' },
    { aud: 'client-2' },
    { aud: ['client-1', 'x'], azp: 'x' },
    { nonce: 'old' },
    { exp: 1 },
    { [`${claim}version`]: '1.1' },
  ]) {
    expect(await launch('57', changes)).toContain('could not be verified');
  }
  const forged = await new SignJWT({})
    .setProtectedHeader({ alg: 'RS256', kid: 'platform' })
    .sign((await generateKeyPair('RS256')).privateKey);
  expect(await finish(await begin(), forged)).toContain('signature verification failed');
  const begun = await begin();
  const token = await platform.idToken('57', 0, begun.nonce);
  expect([await finish({ ...begun, cookie: '' }, token), await finish(begun, token)]).toEqual([
    expect.stringContaining('another browser'),
    expect.stringContaining('was used'),
  ]);
  expect(await launch('2', { [`${claim}context`]: { id: '13' } })).toContain('has to approve');
  expect(await launch('2', { [`${claim}deployment_id`]: '6' })).toContain('has to approve');
  expect(await launch('57', {}, null)).toContain('Only an instructor');
  expect(await launch('57', { [`${claim}custom`]: { assignment: 'ec4<script>' } })).toContain(
    'assignment=ec4&#60;script',
  );
  expect(await launch('57', { [`${claim}custom`]: { assignment: 'ec4' } })).toContain('does not have');
  expect(await launch('58', { email: 'teacher@guards.example' })).toContain('do not point at one person');

  // Once an instructor owns the connection, a launch must not open an account that is also in someone else's course.
  const { browser: instructor } = await signedIn(campus.service.url, campus.admin, course.id, {
    login: 'owner',
    role: 'instructor',
  });
  await instructor
    .put(course.at)
    .send({ settings: (await course.view()).settings })
    .expect(200);
  expect(await launch('57')).toBe('student');
  await (await testCourse(campus.admin)).enrol('s57@guards.example');
  expect(await launch('57')).toContain('opens other courses');

  platform.withheld.push(scopes.score);
  expect((await course.test()).fault).toEqual({ code: 'missing-permission', detail: scopes.score });
});

it("sets Moodle up, empties the inbox and retries a grade from the dashboard, and shows a teacher's change", async () => {
  const moodle = await startMoodle();
  onTestFinished(moodle.server.close);
  moodle.users.push({ id: 57, fullname: '<i>Student 57</i>' });
  moodle.locked.add(57);
  moodle.handIn(4, { userid: 57, html: campus.repoUrl });
  const course = await testCourse(campus.admin);
  await course.enrol('d57');
  const id = await course.enrol('dashboard-teacher', { role: 'instructor' });
  const { invitations } = (await campus.admin.post(`/api/v1/courses/${course.id}/invitations`, { people: [id] })).body;
  const { page, check } = await newVisitor(browser);
  await page.request.post(`${campus.service.url}/api/v1/invitations/redeem`, {
    data: { token: invitations[0].url.split('#')[1], password: 'a test password' },
  });
  const press = (name: string, within = 'main') =>
    page.locator(within).getByRole('button', { name, exact: true }).click();

  await page.goto(`${campus.service.url}/courses/${course.id}/connections`);
  await press('Add a connection');
  await page.getByLabel('Address').fill(moodle.baseUrl);
  await page.getByLabel('Course id').fill('12');
  await page.getByLabel('Token').fill(moodle.token);
  await press('Create', 'dialog');
  await press('Test connection');
  await page.getByText('Connected: Computación Paralela').waitFor();
  await press('Link an assignment');
  await page.getByLabel('LMS activity').selectOption('Práctica 1');
  await page.getByLabel('Grade to send').selectOption('Code');
  await press('Save', 'dialog');
  await page.getByText('Code → Práctica 1').waitFor();
  await check('connections');

  await eventually(() => campus.admin.get(`/api/v1/courses/${course.id}/inbox`).expect(/unknown-student/));
  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByText('<i>Student 57</i>').waitFor();
  await check('inbox');
  await press('Take it');
  await page.locator('dialog').getByLabel('Student').selectOption('d57');
  await press('Take it', 'dialog');

  await eventually(() => campus.admin.get(`${course.path}/sync`).expect(/cell-frozen/));
  await page.goto(`${campus.service.url}/assignments/${course.slug}/sync`);
  await page.getByText('The cell is locked or overridden').waitFor();
  await page.locator('input[type=file]').setInputFiles('test/lms/samples/worksheet.csv');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Fill and download')]);
  expect(download.suggestedFilename()).toBe(`${course.slug}-moodle.csv`);
  await check('sync');
  moodle.locked.clear();
  await press('Try again');
  await page.getByText('Sent', { exact: true }).waitFor();
  expect(moodle.grades.get('4 57')?.grade).toBe(20);

  moodle.mark(moodle.assignments[0], 57, { grade: 15.5, comment: '', workflow: '' });
  await press('Send again');
  await page.getByRole('cell', { name: '15.5/20 Keep' }).waitFor();
  await check('sync-changed');
  await press('Keep');
  await page.getByText("The LMS's is kept").waitFor();
  await press('Replace');
  await page.getByText('Sent', { exact: true }).waitFor();
  expect(moodle.grades.get('4 57')?.grade).toBe(20);

  // A colleague saves the connection while the form is open, and the page refreshes behind it.
  const connections = `/api/v1/courses/${course.id}/connections`;
  await page.goto(`${campus.service.url}/courses/${course.id}/connections`);
  await press('Edit');
  const [{ id: connection }] = (await campus.admin.get(connections)).body;
  await campus.admin.put(`${connections}/${connection}`, { settings: {}, newSecret: true }).expect(200);
  for (const _ of [1, 2]) {
    await Promise.all([page.waitForResponse(/connections\?/), press('Save', 'dialog')]);
    await page.getByText(declineMessages['changed-meanwhile'].en).waitFor();
  }
  await check('connection-stale');
});
