import { utils, write } from '@e965/xlsx';
import { expect, it } from 'vitest';
import { attach, complete, download, fill, press, row, sees } from '../steps.ts';
import { checkBothSizes, luis, open, openCourse, workOf } from './cast.ts';

export function rosterFile(): void {
  it('imports a workbook, with the sheet and a column chosen in the preview', async () => {
    const { page } = luis;
    const header = ['Quién', 'Dirección de correo', 'Carrera'];
    const students = [header, ['Ana Ríos', 'ana@example.edu', 'Física'], ['Iñaki Peña', 'ipena@example.edu', 'Física']];
    const book = utils.book_new(utils.aoa_to_sheet([header, ['Otra', 'otra@example.edu', '']]), 'Año pasado');
    utils.book_append_sheet(book, utils.aoa_to_sheet(students), 'Este año');

    await openCourse(luis, 'roster');
    await page.getByRole('button', { name: 'Importar' }).click();
    await attach(page, 'lista.xlsx', write(book, { type: 'buffer' }));
    await sees(page, 'Varias hojas tienen estudiantes');
    await page.getByLabel('Hoja').selectOption('Este año');
    await sees(page, 'En el archivo: ana@example.edu');
    await sees(page, 'Columnas que no se importan: Quién, Carrera');
    await page.getByText('Elegir las columnas').click();
    await page.getByLabel('Nombre', { exact: true }).selectOption('Quién');
    await sees(page, 'Nombre: era «Ana»');
    await checkBothSizes(luis, 'roster-columns');
    await page.getByText('Elegir las columnas').click();
    await checkBothSizes(luis, 'roster-workbook');
    await complete(page, 'Importar filas: 2');
    await sees(row(page, 'Ana Ríos'), /^ana$/);
    await sees(page, 'Iñaki Peña');
  });
}

export function marksAndExports(): void {
  it('asks for the scale of marks that could be out of 10', async () => {
    const { page } = luis;
    await open(luis, 'gradebook');
    await press(page, 'Importar el resto de EC4');
    await attach(page, 'notas.csv', Buffer.from('Número de ID;Calificación\r\nANA;8,5\r\n', 'latin1'));
    await sees(page, 'Ninguna nota pasa de 20');
    expect(await page.locator('input:invalid').getAttribute('name')).toBe('outOf');
    await fill(page, { 'Escala del archivo': '10' });
    await sees(page.getByRole('dialog'), '85');
    await checkBothSizes(luis, 'marks');
    await complete(page, 'Importar filas: 1');
  });

  it('lists who an export leaves out, and gives them 0 on request', async () => {
    const { page } = luis;
    await press(page, 'Exportar');
    await sees(row(page.getByRole('dialog'), 'Iñaki Peña'), 'Código: Sin entrega');
    await checkBothSizes(luis, 'export');
    await page.getByLabel('Poner 0').check();
    await sees(page, /hasta que tengan la nota del resto de EC4: .*Iñaki Peña/);
    await page.getByLabel('Columna').selectOption('code');
    await sees(page, 'Estudiantes en el archivo: 4 de 4');
    const forMoodle = await download(page, 'Moodle CSV');
    expect(forMoodle).toContain('ipena@example.edu,Iñaki Peña,0\n');
    expect(forMoodle).toContain(`Carla,${(await workOf('carla')).code.standing.counted?.points}\n`);
    expect(await download(page, 'CSV para Excel')).toMatch(/Ana Ríos;.*;85;\d+,\d+;100;/);
    expect(await download(page, 'Excel (.xlsx)')).toMatch(/^PK/);
  });
}
