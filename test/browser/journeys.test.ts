import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { savePage } from '../../services/cli/save-page.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { captured } from '../support/captured-tools.ts';
import { gate } from '../support/gate.ts';
import { pdfs, type RecordedHooks } from '../support/recorded-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { desktop, newVisitor, phone, photographAll, type Visitor } from './browser.ts';
import { modelStudy, openSite, type Site } from './site.ts';
import { attach, complete, download, fill, follow, openTab, panel, press, row, sees } from './steps.ts';

const markup = '<img src=x onerror=alert(1)>';
const formula = '=1+1';
const password = 'a long enough password';
const roster = `Nombre;Usuario;Correo;Grupo\nEstudiante Uno;e1;e1@example.edu;A\n${markup};e2;e2@example.edu;A\n${formula};e3;;B\n`;

const hooks: RecordedHooks = {};
let site: Site;
let instructor: Visitor;
let student: Visitor;

beforeAll(async () => {
  site = await openSite(hooks);
  instructor = await newVisitor(site.browser);
  student = await newVisitor(site.browser, { locale: 'es-MX', viewport: phone });
});
afterAll(() => site?.close());
afterEach(
  ({ task }) => task.result?.state === 'fail' && photographAll(site.browser, `failed-${task.name.slice(0, 12)}`),
);

const visit = ({ page }: Visitor, path: string) => page.goto(site.service.url + path);

describe('the grade as one file', () => {
  it('is styled under its own policy, draws every chart, and asks for nothing else', async () => {
    const file = join(await temporaryFolder(), 'grade.html');
    const grade = score(evidenceSchema.parse(JSON.parse(captured('evidence/model.json'))), defaultRubric, [], 'en');
    const study = async () => ({ ...modelStudy, hasProfile: false });
    await savePage(
      file,
      { subject: 'examples/model', source: 'examples/model', grade, study },
      { colour: false, columns: 80, print() {}, tell() {} },
    );
    const { page, check } = await newVisitor(site.browser, { offline: true });
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    expect(await page.locator('.chart svg').count()).toBe(5 * 6);
    expect(await page.evaluate(() => document.styleSheets.length)).toBe(1);
    // The listings are checked in the dashboard, and axe is slow on this many tokens.
    for (const summary of await page.locator('#source summary').all()) await summary.click();
    await check('grade-file');
    expect(requests).toEqual([pathToFileURL(file).href]);
    await page.context().close();
  });
});

describe('a status URL', () => {
  it('opens as a page with no account, shows markup as text, and takes a report', async () => {
    const reader = await newVisitor(site.browser, { colorScheme: 'dark' });
    const { page, check } = reader;
    const repoUrl = await site.repositoryOf('model', { [`${markup}.cu`]: `// </code><script>alert(2)</script>` });
    const api = apiClient(site.service.url);
    const { id, statusUrl } = await api.submit(repoUrl, { student: markup });
    await eventually(async () => expect((await api.poll(id)).studyStatus).toBe('done'));
    const response = await page.goto(statusUrl);
    expect(response?.headers()['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    await sees(page, 'To reach level');
    await check('status-levels');

    await openTab(page, 'Source');
    await press(page, `${markup}.cu`);
    await sees(page, '</code><script>alert(2)</script>');
    await openTab(page, 'Measurements');
    await page
      .getByRole('img', { name: /^Roofline/ })
      .first()
      .waitFor();
    expect(await download(page, 'profile.ncu-rep')).toBe('profile of model');
    await check('status-measurements');

    await press(page, 'Submit the report');
    await attach(page, `${markup}.pdf`, pdfs.good);
    await complete(page, 'Submit');
    await openTab(page, 'Report');
    await sees(page, 'Confirmed');
    await sees(page, `${markup}.pdf`);
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>('.pdf-page')?.naturalWidth);
    expect(await page.locator('img').count()).toBe(1);
    await check('status-report');

    await page.goto(`${statusUrl}x`);
    await sees(page, 'There is nothing here');
    await page.context().close();
  });
});

// Each step goes on from where the one before left off.
describe('a course, from its creation to the export of its grades', () => {
  let invitation = '';

  it('signs the instructor in by the link that the service prints, and sets the course up', async () => {
    const { page, check } = instructor;
    await page.goto(/http\S+\/invitation#\S+/.exec(site.service.told.join('\n'))?.[0] ?? '');
    await sees(page, 'Load the sample class');
    await check('courses');
    await press(page, 'New course');
    await page.getByLabel('Time zone').selectOption('America/Mexico_City');
    await check('new-course');
    await complete(page, 'Create', { Name: 'Cómputo paralelo' });
    await sees(page, 'No assignments yet');
    await press(page, 'New assignment');
    await fill(page, { Title: 'EC4: CUDA', Identifier: 'cuda' });
    await complete(page, 'Create');
    await press(page, 'Publish assignment');
    await page.locator('.state-notices').waitFor({ state: 'detached' });

    await fill(panel(page, 'Code'), {
      Due: '2020-03-01T23:59',
      Attempts: '2',
      'Penalty per day (%)': '5',
      'Largest penalty (%)': '10',
    });
    await fill(panel(page, 'Profiling'), { Due: '2099-03-15T23:59' });
    await press(page, 'Save');
    await sees(page, 'Code: 1 Mar 2020, 23:59');
    await check('assignment-settings');
    await openTab(page, 'Overview');
    await sees(page, 'No submissions yet');
  });

  it('previews and imports a roster, makes a team, and invites', async () => {
    const { page, check } = instructor;
    await follow(page, 'Roster');
    await press(page, 'Import CSV');
    await attach(page, 'lista.csv', roster);
    await sees(page.getByRole('dialog'), markup);
    await check('roster-preview');
    await complete(page, 'Import rows: 3');
    await sees(page, 'e1@example.edu');
    await check('roster');

    await press(page, 'Invite the rest');
    await press(page, 'Make links');
    invitation = await page.getByLabel('Estudiante Uno').inputValue();
    expect(await download(page, 'Download them all')).toContain(`e3,'${formula},`);
    await press(page, 'Close');

    await follow(page, 'Teams');
    await press(page, 'New team');
    await page.getByLabel(formula).check();
    await check('new-team');
    await complete(page, 'Save', { Name: 'Equipo 1' });
    await sees(row(page, 'Equipo 1'), formula);

    await follow(page, 'Course settings');
    await press(page, 'Add a credential');
    await complete(page, 'Save', { 'Git server': site.gitOrigin, 'Access token': 'not-a-real-token' });
    await sees(page, site.gitOrigin);
    await check('course-settings');
  });

  it('lets a student join on a phone, submit, and watch the grading', async () => {
    const { page, check } = student;
    await page.goto(invitation);
    await fill(page, { 'Contraseña nueva': password });
    await check('phone-invitation');
    await press(page, 'Entrar');
    await follow(page, /Cómputo paralelo/);
    await press(page, 'Entregar el código');
    await fill(page, { 'URL del repositorio': 'mi repositorio' });
    await press(page, 'Entregar');
    await page.getByRole('alert').waitFor();
    await check('phone-submit');

    const held = gate();
    hooks.examine = held.wait;
    await complete(page, 'Entregar', { 'URL del repositorio': await site.repositoryOf('flawed') });
    await page.getByRole('heading', { name: 'Probando los kernels con datos nuevos' }).waitFor();
    await check('phone-progress');
    await follow(instructor.page, 'Queue and workers');
    await sees(row(instructor.page, 'Estudiante Uno'), 'Testing the kernels');
    await instructor.check('queue');
    held.open();
    await sees(page, 'Para llegar al nivel 4');
    await check('phone-levels');
  });

  it('leads the student from a finding to its line, and takes a report and a regrade request', async () => {
    const { page, check } = student;
    await openTab(page, 'Hallazgos');
    await check('phone-findings');
    await press(page, 'src/gemm.cu:22');
    await sees(page.locator('.listing .current'), 'ninguna barrera los ordena');
    await check('phone-source');
    await openTab(page, 'Mediciones');
    await check('phone-measurements');
    await press(page, 'Pedir una revisión');
    await page.getByLabel('Sobre qué').selectOption({ label: 'Código: Grillas/Bloques' });
    await complete(page, 'Enviar', {
      'Qué crees que está mal, y por qué': `El tamaño siempre es múltiplo del bloque. ${markup}`,
    });

    await follow(page, 'EC4: CUDA');
    await press(page, 'Entregar el informe');
    await attach(page, 'informe.pdf', pdfs.good);
    await complete(page, 'Entregar');
    await openTab(page, 'Informe');
    await sees(page, 'Confirmado');
    await follow(page, 'EC4: CUDA');
    await sees(panel(page, 'Código'), '1 de 2');
    await sees(panel(page, 'Código'), '76.78');
    await check('phone-assignment');

    await visit(student, '/assignments/cuda/students/1');
    await sees(page, 'Aquí no hay nada');
  });

  it('reviews from the keyboard, and answers the request', async () => {
    const { page, check } = instructor;
    await visit(instructor, '/assignments/cuda/review');
    await sees(page, 'regrade request');
    await check('review-queue');
    await follow(page, 'Start reviewing');
    await sees(page.locator('.listing .current'), 'reads outside');
    await page.keyboard.press('j');
    await sees(page.locator('.listing .current'), 'never freed');
    await page.keyboard.press('k');
    await page.keyboard.press('4');
    await page.keyboard.type('Agreed in class: a 1 or 2 block margin');
    await page.keyboard.press('Enter');
    await sees(page.locator('.picked'), 'Level set by the instructor: Agreed in class: a 1 or 2 block margin');
    await page.keyboard.press('.');
    await sees(page, /^Page 2 of/);
    await check('review-override');
    await press(page, 'Reply');
    await complete(page, 'Send', { Answer: 'Tienes razón.' });
    await page.keyboard.press('a');
    await sees(page, 'Nothing to review');
    await openTab(page, 'Requests');
    await sees(page, 'Answered');
    await check('requests');

    await visit(student, '/assignments/cuda');
    await sees(student.page, 'Tienes razón.');
  });

  it('grants an extension, previews a change of rubric, and regrades the class', async () => {
    const { page, check } = instructor;
    await openTab(page, 'Gradebook');
    await follow(page, 'Estudiante Uno');
    await press(panel(page, 'Code'), 'Extension');
    await complete(page, 'Save', {
      'New deadline (America/Mexico_City)': '2099-01-01T10:00',
      Reason: 'The laboratory was closed',
    });
    await sees(page.locator('.panel .score'), '86.56');
    await check('student');

    await visit(instructor, '/assignments/cuda/rubric');
    await fill(page, { Correctness: '30' });
    await press(page, 'See who moves');
    await sees(page, 'add up to 105');
    await fill(page, { Quality: '10' });
    await check('rubric');
    await press(page, 'See who moves');
    await sees(page.getByRole('dialog'), /86\.56 → 85\.6/);
    await check('rubric-preview');
    await complete(page, 'Apply the rubric');
    await sees(page.getByRole('status'), 'Done');

    const held = gate();
    hooks.examine = held.wait;
    await follow(page, 'Bulk regrades');
    await press(page, 'Regrade the class');
    await complete(page, 'Regrade the class', { 'Reason (optional)': 'New driver' });
    await page.getByRole('button', { name: 'Cancel what is left' }).waitFor();
    await check('regrade');
    held.open();
    await sees(page.getByRole('status'), 'Done');
    await sees(row(page, 'Estudiante Uno'), /85\.6/);
  });

  it('imports the other marks, prints a record, and exports the grades', async () => {
    const { page, check } = instructor;
    await visit(instructor, '/assignments/cuda/regrades');
    await sees(page, /86\.56 → 85\.6/);
    await check('successors');
    await press(page, 'Release all');
    await complete(page, 'Release all');
    await visit(instructor, '/assignments/cuda/review');
    await sees(page, 'Nothing to review');
    await openTab(page, 'Gradebook');
    await press(page, 'Import the rest of EC4');
    await fill(page, { "The file's scale": '10' });
    await attach(page, 'examen.csv', 'Usuario,Nota\ne1,9\n');
    await sees(page.getByRole('dialog'), '90');
    await complete(page, 'Import rows: 1');
    await sees(row(page, 'Estudiante Uno'), '/ 100');
    await sees(page, markup);

    await press(page, 'Export');
    await check('export');
    const own = await download(page, 'Warpgrade CSV');
    expect(parse(own, { columns: true, bom: true })).toMatchObject([
      { student: 'e1', out_of: '100' },
      { student: 'e2' },
      { student: 'e3' },
    ]);
    expect(own).toContain(`,'${formula},`);
    await page.getByLabel('Column').selectOption('code');
    expect(await download(page, 'Moodle CSV')).toMatch(/e1.*85\.6/);
    expect(await download(page, 'Canvas CSV')).toMatch(/e1.*85\.6/);
    await press(page, 'Close');

    await openTab(page, 'Audit trail');
    await sees(row(page, 'Agreed in class'), 'Criterion: Grids and blocks');
    await check('audit');
    await follow(page, 'Estudiante Uno');
    await follow(page, 'Record of the grade');
    await page.emulateMedia({ media: 'print' });
    for (const shown of [/^[0-9a-f]{40}$/, 'The laboratory was closed', markup, /EC4: [\d.]+ of 100/]) {
      await sees(page, shown);
    }
    await check('record');
    await page.emulateMedia({ media: null });
    expect(await page.locator('img').count()).toBe(0);
  });

  it('makes and revokes a token, changes language, and signs out and in at the same address', async () => {
    const { page, check } = student;
    await page.setViewportSize(desktop);
    await follow(page, 'Mi cuenta');
    await press(page, 'Nuevo token');
    await fill(page, { 'Para qué es': 'portátil' });
    await press(page, 'Crear');
    const api = apiClient(site.service.url, await page.getByLabel('Token', { exact: true }).inputValue());
    await api.get('/api/v1/me').expect(200);
    await press(page, 'Cerrar');
    await check('account');
    await press(page, 'Revocar');
    await complete(page, 'Revocar');
    await api.get('/api/v1/me').expect(401);

    await press(page, 'Salir');
    await page.getByLabel('Usuario').waitFor();
    await visit(student, '/assignments/cuda');
    await fill(page, { Usuario: 'e1', Contraseña: 'not the password' });
    await press(page, 'Entrar');
    await sees(page.getByRole('alert'), /contraseña/);
    await check('sign-in');
    await press(page, 'English');
    await fill(page, { Password: password });
    await press(page, 'Sign in');
    await sees(panel(page, 'Code'), 'See the feedback');
  });

  it('hides a held grade, and says so when a repository or the service cannot be reached', async () => {
    await visit(instructor, '/assignments/cuda/settings');
    await panel(instructor.page, 'Code').getByRole('combobox', { name: 'Release' }).selectOption('held');
    await press(instructor.page, 'Save');
    await sees(instructor.page, 'Changes saved');

    const { page, check } = student;
    await page.reload();
    await sees(panel(page, 'Code'), 'Not released');
    await follow(panel(page, 'Profiling'), 'See the feedback');
    await sees(page, 'The grade for the code has not been released yet');
    expect(await page.locator('main').textContent()).not.toMatch(/85\.6|Correctness|Needs review/);
    await check('held');

    await follow(page, 'EC4: CUDA');
    await press(page, 'Submit code');
    await complete(page, 'Submit', { 'Repository URL': `${site.gitOrigin}/absent.git` });
    await sees(page, 'Could not be graded');
    await check('not-fetched');

    await page.context().setOffline(true);
    await follow(page, 'My account');
    await sees(page.getByRole('alert'), 'The server does not answer');
    await page.context().setOffline(false);
    await page.reload();
    await sees(page, 'You have no tokens');
  });
});

describe('the sample class', () => {
  it('fills the overview, the gradebook, the review screen and the comparison of code', async () => {
    const { page, check } = instructor;
    await visit(instructor, '/');
    await press(page, 'Load the sample class');
    await sees(page, 'Commonest findings');
    await check('overview');

    await openTab(page, 'Gradebook');
    await press(page, 'EC4');
    const totals = (await page.locator('tbody td:last-child b').allTextContents()).map(Number);
    expect(new Set(totals).size).toBeGreaterThan(3);
    expect(totals).toEqual(totals.toSorted((a, b) => a - b));
    await press(page, 'EC4');
    await check('gradebook');

    await openTab(page, 'Similarity');
    await press(page, 'Compare the code');
    await follow(page, 'See side by side');
    await page.locator('.pair .panel').last().locator('.current').first().waitFor();
    await check('similarity');
    await follow(page, 'Code similarity');
    await openTab(page, 'Review');
    await follow(page, 'Start reviewing');
    await sees(page, /^1 of \d+$/);
    await page.keyboard.press('n');
    await sees(page, /^2 of \d+$/);
    await check('review');

    await page.setViewportSize(phone);
    await check('phone-review');
    await follow(page, 'Review queue');
    await openTab(page, 'Gradebook');
    await press(page, 'Menu');
    await check('phone-gradebook');
  });
});
