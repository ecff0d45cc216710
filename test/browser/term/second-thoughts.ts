import { expect, it } from 'vitest';
import { eventually } from '../../support/api-client.ts';
import { phone } from '../browser.ts';
import { complete, fill, press, row, sees } from '../steps.ts';
import { api, checkBothSizes, course, hooks, luis, marta, open, sara, workOf } from './cast.ts';

export function secondThoughts(): void {
  it('keeps the first answer to a request, and leaves the second with its writer', async () => {
    const dialog = luis.page.getByRole('dialog');
    await open(luis, 'requests');
    await press(luis.page, 'Responder');
    await fill(dialog, { Respuesta: 'No procede.' });
    await open(sara, 'requests');
    await press(sara.page, 'Responder');
    await complete(sara.page, 'Enviar', { Respuesta: 'Tienes razón.' });

    await press(dialog, 'Enviar');
    await sees(luis.page.locator('.remark'), 'Tienes razón.');
    await sees(dialog, 'Otra persona ya respondió');
    expect(await dialog.getByRole('textbox').inputValue()).toBe('No procede.');
    await press(dialog, 'Cancelar');
    expect((await api.get(`${course.path}/requests`)).body).toMatchObject([{ answer: 'Tienes razón.' }]);
  });

  it('keeps a released grade through a bulk regrade, until an instructor releases its successor', async () => {
    const { page } = marta;
    const standing = async () => (await workOf('carla')).code.standing;
    const regradeAll = async () => {
      await open(marta, 'regrades');
      await press(page, 'Recalificar a toda la clase');
      await complete(page, 'Recalificar a toda la clase');
      await sees(page.getByRole('status'), 'Terminada');
      // The new grades are polled apart from the progress, so the list on screen may not have them all yet.
      await page.reload();
    };
    const before = await standing();
    expect(before.state).toBe('released');

    hooks.recording = 'flawed';
    await regradeAll();
    const successor = (visitor = marta) => row(visitor.page.locator('.panel', { hasText: 'Notas nuevas' }), 'Código');
    await open(sara, 'regrades');
    await sees(successor(sara), '→');
    expect(await sara.page.getByRole('button', { name: 'Publicar' }).count()).toBe(0);
    expect(await standing()).toMatchObject({ state: 'released', counted: { points: before.counted?.points } });

    await sees(successor(), '→');
    await checkBothSizes(marta, 'term-successors');
    await press(page, 'Publicar todas');
    await complete(page, 'Publicar todas');
    await eventually(async () => expect((await standing()).counted?.points).toBeLessThan(before.counted?.points ?? 0));

    delete hooks.recording;
    await regradeAll();
    await press(page, 'Publicar todas');
    await complete(page, 'Publicar todas');
    expect(await standing()).toMatchObject({ state: 'released', counted: { points: before.counted?.points } });
  });

  it('shows what was sent to the corrected connection, whole on a phone', async () => {
    const { page } = marta;
    await open(marta, 'sync');
    await sees(row(page, 'Carla'), 'Enviada');
    await page.setViewportSize(phone);
    const table = page.getByRole('group', { name: 'Notas enviadas' });
    expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await checkBothSizes(marta, 'term-sync');
  });
}
