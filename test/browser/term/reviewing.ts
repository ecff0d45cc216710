import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { eventually } from '../../support/api-client.ts';
import { pdfs } from '../../support/recorded-grader.ts';
import { phone } from '../browser.ts';
import * as review from '../review-steps.ts';
import { follow, sees } from '../steps.ts';
import { ana, api, checkBothSizes, course, laptop, marta, open, rules, site, visitorFor } from './cast.ts';

async function handIn(example: 'model' | 'flawed', student: string, more = {}): Promise<string> {
  const { id } = await api.submit(await site.repositoryOf(example, more), { assignment: course.slug, student });
  return (await api.settled(id)).id;
}

const gradeOf = async (id: string) => (await api.poll(id)).grade;

export function reviewing(): void {
  let flawed: string;

  it('says which attempt counts and how late it is, and sets no level for a report that is not there', async () => {
    const { page } = marta;
    await course.setRules(rules('held'));
    const earlier = await handIn('model', 'ana');
    flawed = await handIn('flawed', 'ANA', { 'extra.cu': '__global__ void otro(const float *x, float *y, int n) {}' });
    await open(marta, `review/${earlier}`);
    await sees(page.locator('.attempt-summary'), 'No cuenta');
    await follow(page, 'Abrir el que cuenta');
    await sees(page.locator('.attempt-summary'), 'intento 2 de 2');
    await sees(page.locator('.attempt-summary'), 'Días de retraso: 2');
    await review.openCriterion(page, 'Ocupancia');
    await sees(page.locator('.picked'), 'no tiene informe');
    expect(await page.locator('.picked form').count()).toBe(0);
  });

  it('sets the level of the task in focus only, forgets the reason, and takes the level back', async () => {
    const { page } = marta;
    const before = await gradeOf(flawed);
    await review.openCriterion(page, 'Grillas/Bloques');
    const task = await page.getByLabel('Se aplica a').inputValue();
    await review.setLevel(page, 4, 'Acordado en clase');
    const { overrides } = (await api.get(`/api/v1/submissions/${flawed}/decisions`)).body;
    expect(overrides).toMatchObject([{ criterion: 'launch', task, level: 4 }]);
    expect(await page.getByLabel('Motivo').inputValue()).toBe('');
    await marta.check('review-level');
    await review.takeBackLevel(page, 'Era otro grupo');
    expect(await gradeOf(flawed)).toEqual(before);
  });

  it('dismisses a finding and restores it', async () => {
    const { page } = marta;
    const before = await gradeOf(flawed);
    await review.openCriterion(page, 'Memoria compartida');
    await review.dismissFinding(page, 'ninguna barrera los ordena', 'Es un solo warp');
    expect((await gradeOf(flawed))?.findings.length).toBeLessThan(before?.findings.length ?? 0);
    await review.restoreFinding(page, 'Es un solo warp');
    expect(await gradeOf(flawed)).toEqual(before);
  });

  it('comments on lines and pages, and shows the student only what is released', async () => {
    const { page } = marta;
    await ana.browser
      .post(`/api/v1/submissions/${flawed}/report`)
      .attach('report', pdfs.good, 'informe.pdf')
      .expect(202);
    await eventually(async () => expect((await api.poll(flawed)).gradedReport).toBe(1));
    await open(marta, `review/${flawed}`);
    await review.commentOnLine(page, 3, 'Sobra esto');
    await review.deleteComment(page, 'Sobra esto');
    await review.commentOnLine(page, 4, 'Explica el indice');
    await review.editComment(page, 'Explica el indice', 'Explica <b>el índice</b>');
    await review.commentOnPage(page, 'Explica <b>el índice</b>', 'reuse');
    await eventually(async () => expect(await page.locator('.written').count()).toBe(2));
    await marta.check('review-comments');
    await page.setViewportSize(phone);
    await marta.check('review-phone');
    await page.setViewportSize(laptop);

    const seenByAna = async () => (await ana.browser.get(`/api/v1/submissions/${flawed}/comments`).expect(200)).body;
    expect(await seenByAna()).toEqual([]);
    await course.setRules(rules('reviewed'));
    await api.post(`/api/v1/submissions/${flawed}/accept`).expect(200);
    expect(await seenByAna()).toHaveLength(2);
    const student = await visitorFor('ana', phone);
    await open(student, `submissions/${flawed}`);
    await sees(student.page.locator('.written'), 'Explica <b>el índice</b>');
    expect(await student.page.locator('.written').getByRole('button', { name: 'Editar' }).count()).toBe(0);
    await student.check('student-comments');
    await student.page.context().close();
  });

  it('takes an acceptance back, and accepts again', async () => {
    const { page } = marta;
    const state = async () => (await course.student(ana.id)).profiling.standing.state;
    await open(marta, `review/${flawed}`);
    await review.takeBackAcceptance(page);
    expect(await state()).toBe('needs-review');
    await open(marta, `submissions/${flawed}`);
    await sees(page, 'falta revisar los criterios marcados');
    await open(marta, `review/${flawed}`);
    await review.accept(page);
    expect(await state()).toBe('released');
  });

  it('opens a request about the code on the code, whatever the report needs', async () => {
    const { page } = marta;
    await ana.browser
      .post(`/api/v1/submissions/${flawed}/requests`)
      .send({ rubric: 'code', message: 'Revísalo' })
      .expect(201);
    await open(marta, 'requests');
    await follow(page.locator('.remark'), 'Revisar');
    const codeCriteria = (await api.poll(flawed, 'es')).grade?.rubrics[0]?.criteria.map(({ title }) => title);
    expect(codeCriteria).toContain(await review.openCriterionTitle(page));
  });

  it('corrects what was recognised in a form, and keeps the correction for the next time', async () => {
    const { page } = marta;
    await review.chooseKernel(page, 'Suma de vectores', 'otro', { x: 'input', y: 'output' });
    await checkBothSizes(marta, 'review-correction');
    await review.confirmRegrade(page);
    const { hints } = await api.settled(flawed);
    const tasks = { 'vector-add': { kernel: 'otro', arguments: { 1: 'input', 2: 'output' } } };
    expect(parse(hints ?? '').tasks).toEqual(tasks);
    expect((await api.get(`/api/v1/submissions/${flawed}/recognition`)).body.hints.tasks).toEqual(tasks);
  });

  it('keeps every tab in view on a narrow laptop', async () => {
    const { page } = marta;
    await page.setViewportSize({ width: 1200, height: 800 });
    await open(marta, 'review');
    await marta.check('review-tabs');
    expect(await page.locator('.tabs').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
  });
}
