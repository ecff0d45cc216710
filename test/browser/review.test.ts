import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { pdfs } from '../support/recorded-grader.ts';
import { inHours, password, signedIn, testCourse } from '../support/test-course.ts';
import { newVisitor, phone, photographAll, type Visitor } from './browser.ts';
import * as review from './review-steps.ts';
import { openSite, type Site } from './site.ts';
import { follow, sees } from './steps.ts';

const laptop = { width: 1280, height: 800 };
const rules = (release: 'held' | 'reviewed') => ({
  code: { dueAt: inHours(-30), latePercentPerDay: 10, closesAt: inHours(48), release },
  profiling: { release },
});

let site: Site;
let api: ApiClient;
let course: Awaited<ReturnType<typeof testCourse>>;
let ana: Awaited<ReturnType<typeof signedIn>>;
let teacher: Visitor;
let earlier: string;
let flawed: string;

async function visitorFor(login: string): Promise<Visitor> {
  const visitor = await newVisitor(site.browser, { locale: 'es-MX', viewport: laptop });
  const options = { data: { login, password }, headers: { 'x-requested-with': 'warpgrade' } };
  expect((await visitor.page.request.post(`${site.service.url}/api/v1/session`, options)).ok()).toBe(true);
  return visitor;
}

async function handIn(example: 'model' | 'flawed', more = {}): Promise<string> {
  const { id } = await api.submit(await site.repositoryOf(example, more), { assignment: course.slug, student: 'ana' });
  return (await api.settled(id)).id;
}

const open = ({ page }: Visitor, path: string) => page.goto(`${site.service.url}/assignments/${course.slug}/${path}`);
const gradeOf = async (id: string) => (await api.poll(id)).grade;

beforeAll(async () => {
  site = await openSite({});
  api = apiClient(site.service.url);
  course = await testCourse(api, rules('held'));
  await signedIn(site.service.url, api, course.id, { login: 'profe', role: 'instructor' });
  ana = await signedIn(site.service.url, api, course.id, { login: 'ana' });
  teacher = await visitorFor('profe');
  earlier = await handIn('model');
  flawed = await handIn('flawed', { 'extra.cu': '__global__ void otro(const float *x, float *y, int n) {}' });
});
afterAll(() => site?.close());
afterEach(
  ({ task }) => task.result?.state === 'fail' && photographAll(site.browser, `failed-${task.name.slice(0, 12)}`),
);

it('says which attempt counts and how late it is, and sets no level for a report that is not there', async () => {
  const { page } = teacher;
  await open(teacher, `review/${earlier}`);
  await sees(page.locator('.attempt-summary'), 'No cuenta');
  await follow(page, 'Abrir el que cuenta');
  await sees(page.locator('.attempt-summary'), 'intento 2 de 2');
  await sees(page.locator('.attempt-summary'), 'Días de retraso: 2');
  await review.openCriterion(page, 'Ocupancia');
  await sees(page.locator('.picked'), 'no tiene informe');
  expect(await page.locator('.picked form').count()).toBe(0);
});

it('sets the level of the task in focus only, forgets the reason, and takes the level back', async () => {
  const { page } = teacher;
  const before = await gradeOf(flawed);
  await review.openCriterion(page, 'Grillas/Bloques');
  const task = await page.getByLabel('Se aplica a').inputValue();
  await review.setLevel(page, 4, 'Acordado en clase');
  const { overrides } = (await api.get(`/api/v1/submissions/${flawed}/decisions`)).body;
  expect(overrides).toMatchObject([{ criterion: 'launch', task, level: 4 }]);
  expect(await page.getByLabel('Motivo').inputValue()).toBe('');
  await teacher.check('review-level');
  await review.takeBackLevel(page, 'Era otro grupo');
  expect(await gradeOf(flawed)).toEqual(before);
});

it('dismisses a finding and restores it', async () => {
  const { page } = teacher;
  const before = await gradeOf(flawed);
  await review.openCriterion(page, 'Memoria compartida');
  await review.dismissFinding(page, 'ninguna barrera los ordena', 'Es un solo warp');
  expect((await gradeOf(flawed))?.findings.length).toBeLessThan(before?.findings.length ?? 0);
  await review.restoreFinding(page, 'Es un solo warp');
  expect(await gradeOf(flawed)).toEqual(before);
});

it('comments on lines and pages, and shows the student only what is released', async () => {
  const { page } = teacher;
  await ana.browser.post(`/api/v1/submissions/${flawed}/report`).attach('report', pdfs.good, 'informe.pdf').expect(202);
  await eventually(async () => expect((await api.poll(flawed)).gradedReport).toBe(1));
  await open(teacher, `review/${flawed}`);
  await review.commentOnLine(page, 3, 'Sobra esto');
  await review.deleteComment(page, 'Sobra esto');
  await review.commentOnLine(page, 4, 'Explica el indice');
  await review.editComment(page, 'Explica el indice', 'Explica <b>el índice</b>');
  await review.commentOnPage(page, 'Explica <b>el índice</b>', 'reuse');
  await eventually(async () => expect(await page.locator('.written').count()).toBe(2));
  await teacher.check('review-comments');
  await page.setViewportSize(phone);
  await teacher.check('review-phone');
  await page.setViewportSize(laptop);

  const seenByAna = async () => (await ana.browser.get(`/api/v1/submissions/${flawed}/comments`).expect(200)).body;
  expect(await seenByAna()).toEqual([]);
  await course.setRules(rules('reviewed'));
  await api.post(`/api/v1/submissions/${flawed}/accept`).expect(200);
  expect(await seenByAna()).toHaveLength(2);
  const student = await visitorFor('ana');
  await student.page.setViewportSize(phone);
  await open(student, `submissions/${flawed}`);
  await sees(student.page.locator('.written'), 'Explica <b>el índice</b>');
  expect(await student.page.locator('.written').getByRole('button', { name: 'Editar' }).count()).toBe(0);
  await student.check('student-comments');
  await student.page.context().close();
});

it('takes an acceptance back, and accepts again', async () => {
  const { page } = teacher;
  const state = async () => (await course.student(ana.id)).profiling.standing.state;
  await open(teacher, `review/${flawed}`);
  await review.takeBackAcceptance(page);
  expect(await state()).toBe('needs-review');
  await open(teacher, `submissions/${flawed}`);
  await sees(page, 'falta revisar los criterios marcados');
  await open(teacher, `review/${flawed}`);
  await review.accept(page);
  expect(await state()).toBe('released');
});

it('opens a request about the code on the code, whatever the report needs', async () => {
  const { page } = teacher;
  await ana.browser
    .post(`/api/v1/submissions/${flawed}/requests`)
    .send({ rubric: 'code', message: 'Revísalo' })
    .expect(201);
  await open(teacher, 'requests');
  await follow(page.locator('.remark'), 'Revisar');
  const codeCriteria = (await api.poll(flawed, 'es')).grade?.rubrics[0]?.criteria.map(({ title }) => title);
  expect(codeCriteria).toContain(await review.openCriterionTitle(page));
});

it('corrects what was recognised in a form, and keeps the correction for the next time', async () => {
  const { page } = teacher;
  await review.chooseKernel(page, 'Suma de vectores', 'otro', { x: 'input', y: 'output' });
  await teacher.check('review-correction');
  await review.confirmRegrade(page);
  const { hints } = await api.settled(flawed);
  const tasks = { 'vector-add': { kernel: 'otro', arguments: { 1: 'input', 2: 'output' } } };
  expect(parse(hints ?? '').tasks).toEqual(tasks);
  expect((await api.get(`/api/v1/submissions/${flawed}/recognition`)).body.hints.tasks).toEqual(tasks);
});

it('keeps every tab in view on a narrow laptop', async () => {
  const { page } = teacher;
  await page.setViewportSize({ width: 1200, height: 800 });
  await open(teacher, 'review');
  await teacher.check('review-tabs');
  expect(await page.locator('.tabs').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
});
