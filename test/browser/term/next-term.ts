import { expect, it } from 'vitest';
import { lifecycleWords } from '../../../core/messages/pages/lifecycle.ts';
import { eventually } from '../../support/api-client.ts';
import { phone } from '../browser.ts';
import {
  copyAssignment,
  copyCourse,
  createDraft,
  proposeRubricOf,
  putAway,
  reopen,
  restoreFromBin,
} from '../lifecycle-steps.ts';
import { openTab, press, sees } from '../steps.ts';
import { handInCode } from '../student-steps.ts';
import { api, beto, course, marta, site, visit } from './cast.ts';

async function checkDialog(button: string, name: string): Promise<void> {
  await press(marta.page, button);
  await marta.check(name);
  await press(marta.page, 'Cancelar');
}

export function nextTerm(): void {
  let slug: string;

  it('hides a draft until it is published, under a name that another course has', async () => {
    await visit(marta, `/courses/${course.id}/assignments`);
    slug = await createDraft(marta.page, 'Práctica', 'ec4');
    await sees(marta.page, 'Copiar, archivar o borrar');
    await marta.check('lifecycle-draft');
    await visit(beto, `/assignments/${slug}`);
    await sees(beto.page, 'Aquí no hay nada');

    await reopen(marta.page, 'publish');
    await visit(beto, '/assignments/ec4');
    const id = await handInCode(beto.page, { url: await site.repositoryOf('model') });
    expect((await api.poll(id)).assignment).toMatchObject({ slug, course: course.id });
  });

  it('archives and deletes an assignment, and brings it back as it was', async () => {
    const { page } = marta;
    await putAway(page, 'archive');
    await visit(beto, `/assignments/${slug}`);
    await sees(beto.page, 'Esta actividad está archivada');
    await beto.page.locator('.columns').waitFor();
    expect(await beto.page.getByRole('button', { name: /Entregar/, disabled: false }).count()).toBe(0);
    await beto.check('lifecycle-archived');

    await visit(marta, `/assignments/${slug}/regrades`);
    await page.getByRole('button', { name: 'Recalificar a toda la clase', disabled: true }).waitFor();
    await openTab(page, 'Notas');
    await page.getByRole('button', { name: 'Exportar', disabled: false }).waitFor();
    await openTab(page, 'Ajustes');
    await page.setViewportSize(phone);
    await putAway(page, 'delete');
    await sees(page, 'Entregas: 1');
    await marta.check('lifecycle-bin');
    await restoreFromBin(page, 'Práctica');
    await visit(marta, `/assignments/${slug}/settings`);
    await reopen(page, 'unarchive');
    expect((await api.get(`/api/v1/assignments/${slug}/overview`)).body.submissions).toBe(1);
  });

  it('reuses a rubric, and copies an assignment and a course to the next term', async () => {
    const { page } = marta;
    await course.setRules({ code: { dueAt: '2027-03-01T23:59' } });
    const { rubric } = (await api.get(`${course.path}/rubric`)).body;
    await api.put(`${course.path}/rubric`, { rubric: { ...rubric, courseShare: 7 } });
    await visit(marta, `/assignments/${slug}/rubric`);
    await checkDialog(lifecycleWords.reuseRubric.es, 'lifecycle-reuse');
    await proposeRubricOf(page, course.slug);
    await marta.check('lifecycle-rubric');
    await page.getByRole('dialog').locator('[type=submit]').click();
    await eventually(async () =>
      expect((await api.get(`/api/v1/assignments/${slug}/rubric`)).body.rubric.courseShare).toBe(7),
    );

    await visit(marta, `/courses/${course.id}/settings`);
    const next = await copyCourse(page, 'Otoño', 182);
    await reopen(page, 'publishCourse');
    await visit(marta, `/assignments/${course.slug}/settings`);
    await checkDialog(lifecycleWords.copy.es, 'lifecycle-copy');
    const copy = await copyAssignment(page, { course: 'Otoño', name: 'repaso', shiftDays: 7 });
    expect((await api.get(`/api/v1/assignments/${copy}`)).body).toMatchObject({
      state: 'draft',
      course: { id: next },
      rules: { code: { dueAt: '2027-03-08T23:59-06:00' } },
    });

    await visit(marta, `/courses/${course.id}/settings`);
    await putAway(page, 'delete');
    await restoreFromBin(page, 'Cómputo paralelo');
  });
}
