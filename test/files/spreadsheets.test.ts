import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { recordedGrader } from '../support/recorded-grader.ts';
import { inHours, signedIn, testCourse } from '../support/test-course.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

type Course = Awaited<ReturnType<typeof testCourse>>;

let api: ApiClient;
let url: string;
let repoUrl: string;
let close: () => Promise<unknown>;

beforeAll(async () => {
  const [storage, git] = await Promise.all([createTestStorage('servers'), startGitServer()]);
  const service = await startWholeService(storage.env, recordedGrader({}));
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'model' });
  repoUrl = repository.url;
  url = service.url;
  api = apiClient(url);
  close = () => Promise.all([git.close(), service.close().then(storage.close)]);
});
afterAll(() => close());

const json = async (path: string) => (await api.get(path).expect(200)).body;
const upload = (path: string, text: string, fields: Record<string, string | boolean> = { apply: true }) =>
  api.post(path).field(fields).attach('file', Buffer.from(text, 'latin1'), 'lista.csv');
const rosterPath = ({ id }: Course) => `/api/v1/courses/${id}/roster`;
const members = ({ id }: Course) => json(`/api/v1/courses/${id}/members`);
const moodleHeader = 'Nombre;Apellido(s);Número de ID;Dirección de correo;Grupos\r\n';

describe('importing a roster', () => {
  it('makes no second account, changes no role and empties no field', async () => {
    const course = await testCourse(api);
    await course.enrol('0042', { name: 'Ana', email: 'ana@example.edu', section: 'A' });
    await course.enrol('ipena');
    await course.enrol('tutor', { role: 'assistant', name: 'Tutor', email: 'tutor@example.edu' });
    const rows = 'Ana;Ríos;;ana@example.edu;-\r\nIñaki;Peña;;ipena@example.edu;B\r\nOtro;Nombre;;tutor@example.edu;B';
    const { body } = await upload(rosterPath(course), moodleHeader + rows).expect(200);
    expect(body.rows[0]).toMatchObject({
      loginInFile: 'ana@example.edu',
      replaces: [{ field: 'name', before: 'Ana' }],
    });
    expect(body.skipped).toMatchObject([{ line: 4 }]);
    expect(await members(course)).toMatchObject([
      { login: '0042', name: 'Ana Ríos', section: 'A' },
      { login: 'ipena', name: 'Iñaki Peña', email: 'ipena@example.edu' },
      { login: 'tutor', name: 'Tutor', role: 'assistant', section: null },
    ]);
  });

  it('reuses an account from another course, if the importer teaches that course', async () => {
    const [earlier, own, foreign] = [await testCourse(api), await testCourse(api), await testCourse(api)];
    const id = await earlier.enrol('e77', { email: 'eva@example.edu' });
    const file = `${moodleHeader}Eva;Paz;;eva@example.edu;`;
    const { browser } = await signedIn(url, api, foreign.id, { login: 'colleague', role: 'instructor' });
    const byStranger = await browser.post(rosterPath(foreign)).attach('file', Buffer.from(file), 'a.csv').expect(200);
    expect(byStranger.body.rows).toMatchObject([{ login: 'eva@example.edu' }]);
    await upload(rosterPath(own), file).expect(200);
    expect(await members(own)).toMatchObject([{ id, login: 'e77', name: 'Eva Paz' }]);
  });

  it('does not replace what a colleague saved after the preview', async () => {
    const course = await testCourse(api);
    await course.enrol('e1');
    const file = 'login;grupo\ne1;A';
    const { revision } = (await upload(rosterPath(course), file, { apply: false }).expect(200)).body;
    await course.enrol('e1', { section: 'B' });
    await upload(rosterPath(course), file, { apply: true, revision }).expect(409, /changed-meanwhile/);
    expect(await members(course)).toMatchObject([{ section: 'B' }]);
  });
});

describe('the mark for the rest', () => {
  it('takes only one of several saves that were made from one revision', async () => {
    const course = await testCourse(api);
    const student = `${course.path}/students/${await course.enrol('e1')}`;
    const { revision } = await json(student);
    const saves = [60, 70, 80, 90].map((points) => api.put(`${student}/other-mark`, { points, revision }));
    expect((await Promise.all(saves)).map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  });

  it('takes only one of several imports that were previewed at the same time', async () => {
    const course = await testCourse(api);
    await course.enrol('e1');
    const send = (mark: number, fields: Record<string, string | boolean>) =>
      upload(`${course.path}/other-marks`, `login;nota\ne1;${mark}`, fields);
    const marks = [60, 70, 80, 90];
    const previews = await Promise.all(marks.map((mark) => send(mark, { apply: false })));
    const answers = await Promise.all(
      marks.map((mark, index) => send(mark, { apply: true, revision: previews[index].body.revision })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  });
});

describe('exports', () => {
  const past = { code: { dueAt: inHours(-2) }, profiling: { dueAt: inHours(-1) } };
  const name = '=1+1;@Peña';
  let course: Course;
  const moodle = async (query: string) =>
    parse((await api.get(`${course.path}/moodle.csv?${query}`).expect(200)).text, { from: 2 }).map((row) => [
      row[0],
      row[3],
    ]);

  beforeAll(async () => {
    course = await testCourse(api, past);
    await course.enrol('0042', { name });
    await course.enrol('absent');
    const extended = await course.enrol('extended');
    const extension = { rubric: 'code', dueAt: inHours(48), extraAttempts: 0, reason: 'Ill' };
    await api.put(`${course.path}/students/${extended}/extension`, extension).expect(200);
    await api.settled((await api.submit(repoUrl, { assignment: course.slug, student: '0042' })).id);
    await api.settled((await api.submit(repoUrl, { assignment: course.slug, student: 'failed', ref: 'nope' })).id);
    await upload(`${course.path}/other-marks`, 'login;nota\n0042;90,5\nabsent;50').expect(200);
  });

  const leftOut = async (query: string) =>
    (await json(`${course.path}/export-preview?${query}`)).leftOut.map(({ student, reasons }) =>
      [student.login, ...reasons.map(({ rubric, reason }) => `${rubric} ${reason}`)].join(', '),
    );

  it('say who is left out and why', async () => {
    expect(await moodle('')).toEqual([['0042', '67.15']]);
    expect(await leftOut('')).toEqual([
      'absent, code missing, profiling missing',
      'extended, code not-due, profiling missing',
      'failed, code failed, profiling failed',
    ]);
  });

  it('give 0 only to work that is due and was not handed in, and store nothing', async () => {
    expect(await moodle('missing=zero')).toEqual([
      ['0042', '67.15'],
      ['absent', '15'],
    ]);
    expect(await leftOut('missing=zero&column=code')).toEqual(['extended, code not-due', 'failed, code failed']);
    const own = async (query: string) =>
      parse((await api.get(`${course.path}/grades.csv?${query}`)).text, { columns: true })[1];
    expect(await own('missing=zero')).toMatchObject({ student: 'absent', state: 'missing', code: '0', ec4: '15' });
    expect(await own('')).toMatchObject({ student: 'absent', code: '', ec4: '' });
  });

  it('give a workbook with ids and formulas as text, and totals as numbers', async () => {
    const { body } = await api.get(`${course.path}/grades.xlsx?lang=es&missing=zero`).responseType('blob').expect(200);
    const sheet = read(body).Sheets.Notas;
    expect(utils.sheet_to_json(sheet).slice(0, 2)).toMatchObject([
      { Usuario: '0042', Nombre: name, Total: 67.15, 'Total sobre': 100, 'Estado del total': 'Publicada' },
      { Usuario: 'absent', Total: 15, 'Estado del código': 'Sin entrega: cuenta como 0' },
    ]);
    expect(sheet.B2.f).toBeUndefined();
  });

  it('give a CSV file in the form that a Spanish Excel opens', async () => {
    const { text } = await api.get(`${course.path}/grades.csv?for=excel&lang=es`).expect(200);
    expect(text).toMatch(/^\ufeffUsuario;Nombre;/);
    expect(parse(text, { bom: true, delimiter: ';', columns: true })[0]).toMatchObject({
      Usuario: '="0042"',
      Nombre: "'=1+1;'@Peña",
      Total: '67,15',
    });
    const again = api.post(`${course.path}/other-marks`).attach('file', Buffer.from(text), 'notas.csv');
    expect((await again.expect(200)).body).toMatchObject({ problems: [], rows: [{ after: 90.5 }, { after: 50 }] });
  });

  it('hold a 0 back while the release rule holds every grade', async () => {
    await course.setRules({ ...past, code: { ...past.code, release: 'held' } });
    expect(await leftOut('missing=zero&column=code')).toContain('absent, code held');
  });
});
