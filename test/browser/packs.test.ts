import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { apiClient, eventually } from '../support/api-client.ts';
import { packGrader } from '../support/pack-grader.ts';
import { password, signedIn, testCourse } from '../support/test-course.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';
import { launchChromium, newVisitor, phone, type Visitor } from './browser.ts';

async function checkBothSizes({ page, check }: Visitor, name: string): Promise<void> {
  await page.setViewportSize(phone);
  await check(`${name}-phone`);
  await page.setViewportSize({ width: 1280, height: 860 });
  await check(name);
}

it('sets two tasks and no report, takes a hand-in, marks it by hand and releases it', async () => {
  await execa('bash', ['scripts/build-pages.sh']);
  const storage = await createTestStorage('embedded');
  const service = await startWholeService({ ...storage.env, WARPGRADE_RATE_LIMIT: '100000' }, packGrader());
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    await service.close();
    await storage.close();
  });
  const admin = apiClient(service.url);
  const course = await testCourse(admin, {}, { language: 'es' });
  async function visit(member: { login: string; role?: string }, path: string) {
    await signedIn(service.url, admin, course.id, member);
    const visitor = await newVisitor(browser, { locale: 'es-MX', baseURL: service.url });
    const data = { login: member.login, password };
    await visitor.page.request.post('/api/v1/session', { data, headers: { 'x-requested-with': 'warpgrade' } });
    await visitor.page.goto(path);
    return visitor;
  }

  const teacher = await visit({ login: 'profe', role: 'instructor' }, `/courses/${course.id}`);
  const { page } = teacher;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  await press('Nueva actividad');
  await page.locator('[name=title]').fill('Práctica 2');
  await page.locator('[name=slug]').fill('lab2');
  await page.getByLabel('Tareas y criterios').selectOption('tasks');
  for (const task of ['saxpy', 'transpose']) await page.locator(`[value=${task}]`).check();
  await page.locator('[name=draft]').uncheck();
  await checkBothSizes(teacher, 'pack-new');
  await press('Crear');
  await page.locator('[name="code.dueAt"]').waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/perfilado|informe|EC4/i);

  await page.goto('/assignments/lab2/rubric');
  await press('Editar como archivo');
  const text = page.getByLabel('pack.yml');
  const tasks = await text.inputValue();
  await text.fill(`${tasks}code:\n  criterio: {}`);
  await press('Ver a quién afecta');
  await page.getByRole('alert').getByText('pack.yml: línea 5').waitFor();
  const criteria = 'code:\n  criteria: { correctness: 60, style: { judges: hand, title: Estilo, points: 40 } }\n';
  await text.fill(tasks + criteria);
  await press('Ver a quién afecta');
  await press('Aplicar la rúbrica');
  await page.waitForURL(/regrades/);

  const student = await visit({ login: 'sofia' }, '/assignments/lab2');
  await student.page.getByRole('button', { name: 'Entregar el código' }).click();
  await student.page.getByLabel('Qué entregas').selectOption('file');
  const file = { name: 'add.cu', mimeType: 'text/plain', buffer: Buffer.from('__global__ void add() {}\n') };
  await student.page.getByLabel('Archivo con tu código').setInputFiles(file);
  expect(await student.page.getByRole('dialog').innerText()).not.toMatch(/perfilado|informe|EC4/i);
  await student.page.getByRole('button', { name: 'Entregar', exact: true }).click();
  const row = async () => (await admin.get('/api/v1/assignments/lab2/gradebook')).body.rows[0];
  await eventually(async () => expect((await row()).code.state).toBe('needs-review'));

  await page.goto('/assignments/lab2/review');
  await page.getByRole('link', { name: 'sofia' }).click();
  await page.getByLabel('Comentario', { exact: true }).waitFor();
  await checkBothSizes(teacher, 'pack-marking');
  await page.keyboard.press('3');
  await page.keyboard.press('Enter');
  await eventually(async () => expect((await row()).total).toMatchObject({ points: 90, released: true }));
  await student.page.goto('/assignments/lab2');
  await student.page.getByText('Publicada').first().waitFor();
  await checkBothSizes(student, 'pack-student');
  await page.goto('/assignments/lab2/gradebook');
  await page.getByRole('cell', { name: '90 / 100' }).waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/perfilado|EC4/i);

  await page.goto('/assignments/lab2/rubric');
  await press('Cambiar de paquete');
  await page.getByLabel('Paquete', { exact: true }).selectOption('intro');
  await press('Ver a quién afecta');
  await press('Probar');
  await page.getByText('Con este paquete: 100 / 100').waitFor();
  await checkBothSizes(teacher, 'pack-trial');
  await press('Aplicar la rúbrica');
  await page.getByRole('button', { name: 'Recalificarlas' }).waitFor();
  await page.goto('/assignments/lab2/rubric');
  await page.getByRole('button', { name: 'Recalificarlas' }).waitFor();
  await checkBothSizes(teacher, 'pack-editor');
});
