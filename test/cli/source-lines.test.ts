import { join } from 'node:path';
import { expect, it } from 'vitest';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { readSourceLines } from '../../services/cli/display/source-lines.ts';
import { preparedEvidence } from '../support/prepared-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

it('reads lines of the submission, and nothing beside it', async () => {
  const folder = await temporaryFolder({ 'source/a.cu': 'one\r\ntwo\r\n', 'source-other/b.cu': 'one\ntwo' });
  const files = ['a.cu', 'generated.cu', '../source-other/b.cu', join(folder, 'source-other/b.cu')];
  const facts = files.map((file) => ({ code: 'no-readme', values: {}, file, line: 2 }));
  const grade = score({ ...preparedEvidence('add'), facts }, defaultRubric, [], 'en');
  expect(grade.findings.map(({ file }) => file)).toEqual(expect.arrayContaining(files));

  const source = await readSourceLines(join(folder, 'source'), grade);
  expect(facts.map(source)).toEqual(['two', undefined, undefined, undefined]);
  expect(source({ file: 'a.cu', line: 99 })).toBeUndefined();
});
