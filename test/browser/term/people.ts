import { expect, it } from 'vitest';
import { apiClient } from '../../support/api-client.ts';
import { password } from '../../support/test-course.ts';
import { complete, download, fill, follow, press, row, sees } from '../steps.ts';
import { api, beto, course, luis, marta, members, openCourse, refused, site, stranger, visit } from './cast.ts';

export function people(): void {
  it('keeps the last instructor, who can neither leave nor step down', async () => {
    const { page } = marta;
    await openCourse(marta, 'roster');
    await press(row(page, 'Marta'), 'Quitar');
    await refused(marta, 'Quitar', 'El curso se quedaría sin docentes');
    await press(row(page, 'Marta'), 'Editar');
    await page.getByLabel('Rol', { exact: true }).selectOption('student');
    await refused(marta, 'Guardar', 'No puedes cambiar tu propio rol');
    await sees(row(page, 'Marta'), 'Docente');
  });

  it('replaces nobody who is added again, whatever the case of the login', async () => {
    const { page } = marta;
    const before = await members();
    for (const login of ['marta', 'ANA']) {
      await press(page, 'Añadir persona');
      await fill(page.getByRole('dialog'), { Usuario: login, Nombre: 'Otra persona' });
      await refused(marta, 'Guardar', 'Esa persona ya está en el curso');
    }
    expect(await members()).toEqual(before);
  });

  it('adds the second instructor as a student, corrects the role, and invites him', async () => {
    const { page } = marta;
    await press(page, 'Añadir persona');
    await complete(page, 'Guardar', { Usuario: 'luis', Nombre: 'Luis' });
    await press(row(page, 'Luis'), 'Editar');
    await page.getByLabel('Rol', { exact: true }).selectOption('instructor');
    await complete(page, 'Guardar');
    await sees(row(page, 'Luis'), 'Docente');

    await press(page, 'Invitar a quienes faltan');
    await press(page, 'Crear enlaces');
    const link = await page.getByLabel('Luis').inputValue();
    expect(await download(page, 'Descargar todos')).toContain(`luis;Luis;;${link}\r\n`);
    await press(page, 'Cerrar');
    await luis.page.goto(link);
    await fill(luis.page, { 'Contraseña nueva': password });
    await press(luis.page, 'Entrar');
    await sees(luis.page.locator('.shelf'), 'Docente');
  });

  it('keeps a team whose name is used again, and adds its missing member by editing it', async () => {
    const { page } = marta;
    await follow(page, 'Equipos');
    await press(page, 'Nuevo equipo');
    await page.getByLabel('Beto').check();
    await complete(page, 'Guardar', { Nombre: 'Los Warps' });
    await press(page, 'Nuevo equipo');
    await page.getByLabel('Carla').check();
    await fill(page, { Nombre: 'Los Warps' });
    await refused(marta, 'Guardar', 'Ya hay un equipo con ese nombre');
    await press(row(page, 'Los Warps'), 'Editar');
    await page.getByLabel('Carla').check();
    await complete(page, 'Guardar');
    await sees(row(page, 'Los Warps'), /Beto.*Carla/);
    expect((await api.get(`/api/v1/courses/${course.id}/teams`)).body).toHaveLength(1);
  });

  it('lets the administrator reset a password, which ends the session and the tokens', async () => {
    const { page } = beto;
    await visit(beto, '/account');
    await fill(page, { Usuario: 'BETO', Contraseña: password });
    await press(page, 'Entrar');
    await press(page, 'Nuevo token');
    await fill(page, { 'Para qué es': 'portátil' });
    await press(page, 'Crear');
    const script = apiClient(site.service.url, await page.getByLabel('Token', { exact: true }).inputValue());
    await script.get('/api/v1/me').expect(200);

    const admin = await stranger();
    await admin.page.goto(/http\S+\/invitation#\S+/.exec(site.service.told.join('\n'))?.[0] ?? '');
    await follow(admin.page, 'Mi cuenta');
    await fill(admin.page, { 'Usuario de la persona': 'veto' });
    await press(admin.page, 'Restablecer');
    await sees(admin.page.getByRole('alert'), /usuario/);
    await fill(admin.page, { 'Usuario de la persona': 'Beto' });
    await press(admin.page, 'Restablecer');
    const link = await admin.page.getByLabel('Enlace para que').inputValue();
    await admin.check('term-reset');
    await admin.page.context().close();

    await script.get('/api/v1/me').expect(401);
    await page.reload();
    await fill(page, { Usuario: 'beto', Contraseña: password });
    await press(page, 'Entrar');
    await sees(page.getByRole('alert'), 'no son correctos');
    await page.goto(link);
    await fill(page, { 'Contraseña nueva': `otra ${password}` });
    await press(page, 'Entrar');
    await sees(page.locator('.shelf'), 'Cómputo paralelo');
  });
}
