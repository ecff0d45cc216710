import { afterAll, beforeAll, expect, it } from 'vitest';
import { apiClient } from '../support/api-client.ts';
import { zipOf } from '../support/archives.ts';
import { password, signedIn, testCourse } from '../support/test-course.ts';
import { newVisitor, phone } from './browser.ts';
import { openSite, type Site } from './site.ts';

let site: Site;
beforeAll(async () => {
  site = await openSite({});
});
afterAll(() => site.close());

it("takes a student's zip, and an instructor's download from Moodle", async () => {
  const { url } = site.service;
  const admin = apiClient(url);
  const course = await testCourse(admin, {}, { language: 'es' });
  await course.enrol('ana', { name: 'Ana Ríos' });
  await course.enrol('eva', { name: 'Eva Gil' });
  await course.enrol('luis', { name: 'Luis Peña' });
  async function visit(member: { login: string; role?: string }, tab: string) {
    await signedIn(url, admin, course.id, member);
    const visitor = await newVisitor(site.browser, { locale: 'es-MX', viewport: phone });
    await visitor.page.request.post(`${url}/api/v1/session`, {
      data: { login: member.login, password },
      headers: { 'x-requested-with': 'warpgrade' },
    });
    await visitor.page.goto(`${url}/assignments/${course.slug}${tab}`);
    return visitor;
  }
  const zip = (name: string, buffer: Buffer) => ({ name, mimeType: 'application/zip', buffer });

  const student = await visit({ login: 'sofia' }, '');
  await student.page.getByRole('button', { name: 'Entregar el código' }).click();
  await student.page.getByLabel('Qué entregas').selectOption('file');
  await student.page
    .getByLabel('Archivo con tu código')
    .setInputFiles(zip('práctica.zip', zipOf({ 'lab/add.cu': 'model' })));
  await student.check('upload-form-phone');
  await student.page.setViewportSize({ width: 1280, height: 860 });
  await student.check('upload-form');
  await student.page.getByRole('button', { name: 'Entregar', exact: true }).click();
  await student.page.getByText('Huella').waitFor();
  expect(await student.page.getByText('práctica.zip').count()).toBe(1);

  const { page, check } = await visit({ login: 'profe', role: 'instructor' }, '/uploads');
  const download = zipOf({
    'Ana Ríos_11_assignsubmission_file/add.cu': 'model',
    'Eva Gil_12_assignsubmission_file/lab.rar': 'Rar!',
    'Lucho Peña_13_assignsubmission_file/add.cu': 'flawed',
    'notas.txt': '',
  });
  await page.getByLabel('Archivo, de hasta').setInputFiles(zip('entregas.zip', download));
  await page.getByRole('button', { name: 'Subir y calificar' }).click();
  await page.getByText('2 de 3 terminadas').waitFor();
  await check('class-upload-phone');
  await page.setViewportSize({ width: 1280, height: 860 });
  await check('class-upload');
  await page.getByRole('button', { name: 'Elegir estudiante' }).click();
  await page.getByRole('dialog').getByLabel('Estudiante').selectOption({ label: 'Luis Peña (luis)' });
  await page.getByRole('button', { name: 'Guardar' }).click();
  await page.getByText('3 de 3 terminadas').waitFor();
  await page.getByRole('button', { name: 'Devolver al LMS' }).click();
  const [sheet] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Descargar' }).click(),
  ]);
  expect(sheet.suggestedFilename()).toMatch(/moodle-sheet\.csv$/);
});
