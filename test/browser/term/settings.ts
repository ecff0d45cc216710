import { expect, it } from 'vitest';
import { complete, fill, openTab, panel, press, sees } from '../steps.ts';
import { api, course, luis, marta, open, openCourse, registryUrl } from './cast.ts';

const assignment = async () => (await api.get(course.path)).body;

async function moveCourseTo(zone: string): Promise<void> {
  await openCourse(marta, 'settings');
  await marta.page.getByLabel('Zona horaria').selectOption(zone);
  await sees(marta.page, 'Al cambiar de zona, los plazos conservan');
  await press(marta.page, 'Guardar');
  await sees(marta.page, 'Cambios guardados');
}

export function settings(): void {
  it("asks before it drops unsaved edits, and does not save them over a colleague's", async () => {
    const { page, answering } = marta;
    await open(marta, 'settings');
    await fill(page, { Título: 'EC4: CUDA' });
    await answering(false, () => openTab(page, 'Notas'));

    await open(luis, 'settings');
    await fill(panel(luis.page, 'Código'), { 'Minutos de tolerancia': '15' });
    await press(luis.page, 'Guardar');
    await sees(luis.page, 'Cambios guardados');

    await press(page, 'Guardar');
    await sees(page.getByRole('alert'), /mientras/);
    expect(await page.getByLabel('Título').inputValue()).toBe('EC4: CUDA');
    await marta.check('term-stale');
    await answering(true, () => page.reload());
    await fill(page, { Título: 'EC4: CUDA' });
    await press(page, 'Guardar');
    await sees(page, 'Cambios guardados');
    expect(await assignment()).toMatchObject({ title: 'EC4: CUDA', rules: { code: { graceMinutes: 15 } } });
  });

  it('keeps the written deadlines through a wrong time zone and back', async () => {
    const dueField = () => panel(marta.page, 'Código').getByLabel('Plazo', { exact: true }).inputValue();
    const written = await dueField();
    const { rules } = await assignment();
    await moveCourseTo('Europe/Madrid');
    await open(marta, 'settings');
    await sees(marta.page, 'Horas de Europe/Madrid');
    expect(await dueField()).toBe(written);
    await moveCourseTo('America/Mexico_City');
    expect((await assignment()).rules).toEqual(rules);
  });

  it('names the fault of a mistyped connection, and corrects it in place', async () => {
    const { page } = luis;
    await openCourse(luis, 'connections');
    await press(page, 'Añadir conexión');
    await page.getByLabel('Sistema').selectOption('webhook');
    await complete(page, 'Crear', { Dirección: registryUrl('/nota') });
    await press(page, 'Vincular una actividad');
    await page.getByLabel('Nota que se envía').selectOption('code');
    await complete(page, 'Guardar');
    await press(page, 'Probar conexión');
    await sees(page.locator('.notice.bad'), /Revisa la dirección.*404/);
    await luis.check('term-connection');

    await press(page, 'Editar');
    await complete(page, 'Guardar', { Dirección: registryUrl('/notas') });
    await page.locator('.notice.bad').waitFor({ state: 'detached' });
    await press(page, 'Probar conexión');
    await sees(page, 'Conexión correcta');
    await sees(page.getByRole('table'), 'EC4: CUDA');
  });
}
