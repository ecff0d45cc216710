import { utils, write } from '@e965/xlsx';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { apiClient } from '../support/api-client.ts';
import { inHours, testCourse } from '../support/test-course.ts';
import { desktop, newVisitor, phone, type Visitor } from './browser.ts';
import { openSite, type Site } from './site.ts';
import { attach, complete, download, fill, press, row, sees } from './steps.ts';

let site: Site;
let instructor: Visitor;
let course: Awaited<ReturnType<typeof testCourse>>;

beforeAll(async () => {
  site = await openSite({});
  course = await testCourse(apiClient(site.service.url), { code: { dueAt: inHours(-1) } });
  await course.enrol('0042', { name: 'Ana', email: 'ana@example.edu' });
  instructor = await newVisitor(site.browser, { locale: 'es-ES' });
  await instructor.page.goto(/http\S+\/invitation#\S+/.exec(site.service.told.join('\n'))?.[0] ?? '');
  await sees(instructor.page, 'Nuevo curso');
});
afterAll(() => site?.close());

async function checkBothSizes(name: string): Promise<void> {
  for (const size of [phone, desktop]) {
    await instructor.page.setViewportSize(size);
    await instructor.check(`${name}-${size.width}`);
  }
}

it('imports a workbook, with the sheet and a column chosen in the preview', async () => {
  const { page } = instructor;
  const header = ['Quién', 'Dirección de correo', 'Carrera'];
  const students = [header, ['Ana Ríos', 'ana@example.edu', 'Física'], ['Iñaki Peña', 'ipena@example.edu', 'Física']];
  const book = utils.book_new(utils.aoa_to_sheet([header, ['Otra', 'otra@example.edu', '']]), 'Año pasado');
  utils.book_append_sheet(book, utils.aoa_to_sheet(students), 'Este año');

  await page.goto(`${site.service.url}/courses/${course.id}/roster`);
  await page.getByRole('button', { name: 'Importar' }).click();
  await attach(page, 'lista.xlsx', write(book, { type: 'buffer' }));
  await sees(page, 'Varias hojas tienen estudiantes');
  await page.getByLabel('Hoja').selectOption('Este año');
  await sees(page, 'En el archivo: ana@example.edu');
  await sees(page, 'Columnas que no se importan: Quién, Carrera');
  await page.getByText('Elegir las columnas').click();
  await page.getByLabel('Nombre', { exact: true }).selectOption('Quién');
  await sees(page, 'Nombre: era «Ana»');
  await checkBothSizes('roster-columns');
  await page.getByText('Elegir las columnas').click();
  await checkBothSizes('roster-workbook');
  await complete(page, 'Importar filas: 2');
  await sees(row(page, 'Ana Ríos'), '0042');
  await sees(page, 'Iñaki Peña');
});

it('asks for the scale of marks that could be out of 10', async () => {
  const { page } = instructor;
  await page.goto(`${site.service.url}/assignments/${course.slug}/gradebook`);
  await press(page, 'Importar el resto de EC4');
  await attach(page, 'notas.csv', Buffer.from('Número de ID;Calificación\r\n42;8,5\r\n', 'latin1'));
  await sees(page, 'Ninguna nota pasa de 20');
  expect(await page.locator('input:invalid').getAttribute('name')).toBe('outOf');
  await fill(page, { 'Escala del archivo': '10' });
  await sees(page.getByRole('dialog'), '85');
  await checkBothSizes('marks');
  await complete(page, 'Importar filas: 1');
});

it('lists who an export leaves out, and gives them 0 on request', async () => {
  const { page } = instructor;
  await press(page, 'Exportar');
  await sees(row(page.getByRole('dialog'), 'Iñaki Peña'), 'Código: Sin entrega');
  await checkBothSizes('export');
  await page.getByLabel('Poner 0').check();
  await sees(page, /hasta que tengan la nota del resto de EC4: Iñaki Peña/);
  await page.getByLabel('Columna').selectOption('code');
  await sees(page, 'Estudiantes en el archivo: 2 de 2');
  expect(await download(page, 'Moodle CSV')).toContain('0042,ana@example.edu,Ana Ríos,0\n');
  expect(await download(page, 'CSV para Excel')).toContain(';0;0;85;25,5;100;');
  expect(await download(page, 'Excel (.xlsx)')).toMatch(/^PK/);
});
