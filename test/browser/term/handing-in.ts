import { expect, it } from 'vitest';
import { eventually } from '../../support/api-client.ts';
import { pdfs } from '../../support/recorded-grader.ts';
import { phone } from '../browser.ts';
import { attach, complete, fill, press, sees } from '../steps.ts';
import { openHandIn, outcome, sendHandIn } from '../student-steps.ts';
import { api, beto, open, sara, site, stranger, workOf } from './cast.ts';

export function handingIn(): void {
  let url: string;
  let id: string;

  it('refuses a Word file at once, and charges nothing for a mistyped URL', async () => {
    const { page } = beto;
    url = await site.repositoryOf('model', { 'notas/leeme.txt': 'hola' }, 'entrega/final');
    await open(beto);
    await openHandIn(page);
    await sees(page, 'Días de retraso: 2. Descuento: 20 %.');
    await sendHandIn(page, { url, file: { name: 'informe.docx', content: 'PK' } });
    await sees(page, 'Guardar como > PDF');
    await sendHandIn(page, { url: `${site.gitOrigin}/errata.git`, file: { name: 'mío.pdf', content: pdfs.good } });
    await outcome(page, 'failed');
    await sees(page, 'El PDF adjunto está guardado');
    await open(beto);
    await sees(page, 'Repositorio por corregir');
    expect((await workOf('beto')).code.standing.attemptsUsed).toBe(0);
    await open(sara);
    await sees(sara.page, 'Repositorio por corregir: 2');
  });

  it('grades the branch of a pasted page, with the PDF that was kept, and once for two taps', async () => {
    const { page } = beto;
    await openHandIn(page);
    await fill(page, { 'URL del repositorio': `${url}/-/tree/entrega/final/notas` });
    // The first tap arrives, but the phone never hears the answer.
    await page.route(
      /\/v1\/submissions\?/,
      async (route) => {
        await route.fetch();
        await route.fulfill({ status: 408, body: '' });
      },
      { times: 1 },
    );
    await press(page, 'Entregar');
    await sees(page.getByRole('alert'), 'El servidor no responde');
    await page.getByRole('button', { name: 'Entregar', exact: true }).dblclick();
    id = await outcome(page, 'graded');
    const { code, submissions } = await workOf('carla');
    expect(code.standing.attemptsUsed).toBe(1);
    expect(submissions.map(({ status }) => status)).toEqual(['graded', 'failed']);
    await sees(beto.page, 'La URL apunta a notas, pero se califica el repositorio entero.');
    expect(await api.poll(id)).toMatchObject({ branch: 'entrega/final', reports: [{ name: 'mío.pdf' }] });
  });

  it('remembers the branch, and warns of the last attempt and of the grade that it replaces', async () => {
    const { page } = beto;
    await open(beto);
    await openHandIn(page);
    await sees(page, /último intento\. Este intento sustituirá/);
    expect(await page.getByLabel('Rama, etiqueta').inputValue()).toBe('entrega/final');
    await beto.check('student-warnings');
    await sendHandIn(page, { ref: 'entrega/final/otra' });
    await outcome(page, 'failed');
    await sees(page, 'ninguna rama, etiqueta ni commit «entrega/final/otra»');
  });

  it('revokes a status URL that got out, and warns at the new one of a late and last report', async () => {
    const { page } = beto;
    const reader = await stranger(phone);
    async function revoke(): Promise<string> {
      await press(page, 'Revocar el enlace de estado');
      await press(page.getByRole('dialog'), 'Revocar el enlace de estado');
      const link = await page.getByLabel('Enlace nuevo').inputValue();
      await press(page, 'Cerrar');
      return link;
    }
    await open(beto, `submissions/${id}`);
    await reader.page.goto(await revoke());
    await sees(reader.page, /Beto.*Carla/);
    const link = await revoke();
    await reader.page.reload();
    await sees(reader.page, 'Aquí no hay nada');

    await reader.page.goto(link);
    await press(reader.page, 'Entregar el informe');
    await sees(
      reader.page.getByRole('dialog'),
      /Descuento: 10 %\. Este es el último intento\. Este intento sustituirá/,
    );
    await reader.check('term-status-warnings');
    await attach(reader.page, 'peor.pdf', pdfs.poor);
    await complete(reader.page, 'Entregar');
    await eventually(async () => expect((await api.poll(id)).gradedReport).toBe(2));
    await reader.page.context().close();
  });

  it('says so when the report on the page is not the one that counts', async () => {
    await open(beto, `submissions/${id}?report=1`);
    await sees(beto.page, 'El informe de esta página no es el que cuenta');
    await beto.check('student-other-report');
  });
}
