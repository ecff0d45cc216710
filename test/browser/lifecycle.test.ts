import { afterAll, beforeAll, expect, it } from 'vitest';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { password, signedIn, testCourse } from '../support/test-course.ts';
import { newVisitor, phone, type Visitor } from './browser.ts';
import {
  copyAssignment,
  copyCourse,
  createDraft,
  proposeRubricOf,
  putAway,
  reopen,
  restoreFromBin,
} from './lifecycle-steps.ts';
import { openSite, type Site } from './site.ts';
import { sees } from './steps.ts';
import { handInCode } from './student-steps.ts';

let site: Site;
let api: ApiClient;
let course: Awaited<ReturnType<typeof testCourse>>;
let teacher: Visitor;
let ana: Visitor;
let slug: string;

const open = ({ page }: Visitor, path: string) => page.goto(site.service.url + path);

async function visitor(login: string, role: string, viewport: typeof phone): Promise<Visitor> {
  await signedIn(site.service.url, api, course.id, { login, role });
  const visiting = await newVisitor(site.browser, { locale: 'es-MX', viewport });
  const options = { data: { login, password }, headers: { 'x-requested-with': 'warpgrade' } };
  await visiting.page.request.post(`${site.service.url}/api/v1/session`, options);
  return visiting;
}

beforeAll(async () => {
  site = await openSite({});
  api = apiClient(site.service.url);
  course = await testCourse(api, { code: { dueAt: '2027-03-01T23:59' } });
  teacher = await visitor('profe', 'instructor', { width: 1280, height: 800 });
  ana = await visitor('ana', 'student', phone);
});
afterAll(() => site?.close());

it('hides a draft until it is published, under a name that another course has', async () => {
  await open(teacher, `/courses/${course.id}/assignments`);
  slug = await createDraft(teacher.page, 'Práctica', 'ec4');
  await sees(teacher.page, 'Copiar, archivar o borrar');
  await teacher.check('lifecycle-draft');
  await open(ana, `/assignments/${slug}`);
  await sees(ana.page, 'Aquí no hay nada');

  await reopen(teacher.page, 'publish');
  await open(ana, '/assignments/ec4');
  const id = await handInCode(ana.page, { url: await site.repositoryOf('model') });
  expect((await api.poll(id)).assignment).toMatchObject({ slug, course: course.id });
});

it('archives and deletes an assignment, and brings it back as it was', async () => {
  const { page } = teacher;
  await putAway(page, 'archive');
  await open(ana, `/assignments/${slug}`);
  await sees(ana.page, 'Esta actividad está archivada');
  await ana.page.locator('.columns').waitFor();
  expect(await ana.page.getByRole('button', { name: /Entregar/, disabled: false }).count()).toBe(0);
  await ana.check('lifecycle-archived');

  await page.setViewportSize(phone);
  await putAway(page, 'delete');
  await sees(page, 'Entregas: 1');
  await teacher.check('lifecycle-bin');
  await restoreFromBin(page, 'Práctica');
  await open(teacher, `/assignments/${slug}/settings`);
  await reopen(page, 'unarchive');
  expect((await api.get(`/api/v1/assignments/${slug}/overview`)).body.submissions).toBe(1);
});

it('reuses a rubric, and copies an assignment and a course to the next term', async () => {
  const { page } = teacher;
  const { rubric } = (await api.get(`${course.path}/rubric`)).body;
  await api.put(`${course.path}/rubric`, { rubric: { ...rubric, courseShare: 7 } });
  await open(teacher, `/assignments/${slug}/rubric`);
  await proposeRubricOf(page, course.slug);
  await teacher.check('lifecycle-rubric');
  await page.getByRole('dialog').locator('[type=submit]').click();
  await eventually(async () =>
    expect((await api.get(`/api/v1/assignments/${slug}/rubric`)).body.rubric.courseShare).toBe(7),
  );

  await open(teacher, `/courses/${course.id}/settings`);
  const next = await copyCourse(page, 'Otoño', 182);
  await reopen(page, 'publishCourse');
  await open(teacher, `/assignments/${course.slug}/settings`);
  const copy = await copyAssignment(page, { course: 'Otoño', name: 'repaso', shiftDays: 7 });
  expect((await api.get(`/api/v1/assignments/${copy}`)).body).toMatchObject({
    state: 'draft',
    course: { id: next },
    rules: { code: { dueAt: '2027-03-08T23:59-06:00' } },
  });

  await open(teacher, `/courses/${course.id}/settings`);
  await putAway(page, 'delete');
  await restoreFromBin(page, 'Test');
});
