import { afterAll, beforeAll, expect, it } from 'vitest';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { pdfs } from '../support/recorded-grader.ts';
import { inHours, password, signedIn, testCourse } from '../support/test-course.ts';
import { newVisitor, phone, type Visitor } from './browser.ts';
import { openSite, type Site } from './site.ts';
import { sees } from './steps.ts';
import { handInCode, openHandIn, outcome, sendHandIn } from './student-steps.ts';

let site: Site;
let api: ApiClient;
let course: Awaited<ReturnType<typeof testCourse>>;
let anaId: number;
let ana: Visitor;
let url: string;

const goHome = () => ana.page.goto(`${site.service.url}/assignments/${course.slug}`);

beforeAll(async () => {
  site = await openSite({});
  api = apiClient(site.service.url);
  course = await testCourse(api, { code: { dueAt: inHours(-30), latePercentPerDay: 10, attempts: 2 } });
  anaId = (await signedIn(site.service.url, api, course.id, { login: 'ana' })).id;
  ana = await newVisitor(site.browser, { locale: 'es-MX', viewport: phone });
  const options = { data: { login: 'ana', password }, headers: { 'x-requested-with': 'warpgrade' } };
  await ana.page.request.post(`${site.service.url}/api/v1/session`, options);
  url = await site.repositoryOf('model', { 'notas/leeme.txt': 'hola' }, 'entrega/final');
});
afterAll(() => site?.close());

it('refuses a Word file at once, and charges nothing for a mistyped URL', async () => {
  const { page } = ana;
  await goHome();
  await openHandIn(page);
  await sees(page, 'Días de retraso: 2. Descuento: 20 %.');
  await sendHandIn(page, { url, file: { name: 'informe.docx', content: 'PK' } });
  await sees(page, 'Guardar como > PDF');
  await sendHandIn(page, { url: `${site.gitOrigin}/errata.git`, file: { name: 'mío.pdf', content: pdfs.good } });
  await outcome(page, 'failed');
  await sees(page, 'El PDF adjunto está guardado');
  await goHome();
  await sees(page, 'Repositorio por corregir');
  expect((await course.student(anaId)).code.standing.attemptsUsed).toBe(0);
});

it('grades the branch of a pasted page, with the PDF that was kept', async () => {
  const id = await handInCode(ana.page, { url: `${url}/-/tree/entrega/final/notas` });
  await sees(ana.page, 'La URL apunta a notas, pero se califica el repositorio entero.');
  expect(await api.poll(id)).toMatchObject({ branch: 'entrega/final', reports: [{ name: 'mío.pdf' }] });
});

it('remembers the branch, and warns of the last attempt and of the grade that it replaces', async () => {
  const { page } = ana;
  await goHome();
  await openHandIn(page);
  await sees(page, /último intento\. Este intento sustituirá/);
  expect(await page.getByLabel('Rama, etiqueta').inputValue()).toBe('entrega/final');
  await ana.check('student-warnings');
  await sendHandIn(page, { ref: 'entrega/final/otra' });
  await outcome(page, 'failed');
  await sees(page, 'ninguna rama, etiqueta ni commit «entrega/final/otra»');
});

it('says so when the report on the page is not the one that counts', async () => {
  const id = (await course.student(anaId)).code.standing.counted?.submission ?? '';
  await api.post(`/api/v1/submissions/${id}/report`).attach('report', pdfs.poor, 'peor.pdf').expect(202);
  await api.settled(id);
  await ana.page.goto(`${site.service.url}/assignments/${course.slug}/submissions/${id}?report=1`);
  await sees(ana.page, 'El informe de esta página no es el que cuenta');
  await ana.page.setViewportSize({ width: 1280, height: 800 });
  await ana.check('student-other-report');
});
