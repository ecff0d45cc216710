import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { compareWithLabels, gradeWithReport, labelledReports, sourceOf } from './labelled.ts';

const sandbox = await openSandbox(graderSettingsFromEnv(process.env).sandbox);

// This test reads one report of each layout. `npm run bench reports` reads them all.
const slice =
  /^(two-column-paper|tablas-|pasted-ncu-edited|screenshots-invented|escaneado|colab-t4|keyword-stuffing|rubrica-pegada|hidden-text|transposed-table)/;

it.each(labelledReports('development').filter(({ name }) => slice.test(name)))(
  'grades $name as labelled',
  async (labelled) => {
    const grade = await gradeWithReport(sandbox, labelled.submission, labelled.pdf);
    expect(compareWithLabels(labelled, grade)).toEqual({ levels: labelled.levels, missed: [], wronglyFlagged: [] });
  },
);

it('gives the model report at least 90, and contradicts nothing in it', async () => {
  const { rubrics, report, findings } = await gradeWithReport(sandbox, 'model', join(sourceOf('model'), 'informe.pdf'));
  expect(rubrics[1]?.points).toBeGreaterThanOrEqual(90);
  expect(report?.claims.filter(({ verdict }) => verdict === 'confirmed').length).toBeGreaterThan(40);
  expect(findings).toEqual([]);
});
