import { describe, expect, it } from 'vitest';
import { evidenceSchema } from '../core/evidence/evidence.ts';
import { gradeSchema } from '../core/grade/grade.ts';
import { langs } from '../core/language.ts';
import { loadPack } from '../core/pack/load-pack.ts';
import { defaultRubric } from '../core/rubric/rubric.ts';
import { score } from '../core/scoring/score.ts';
import { captured } from './support/captured-tools.ts';
import { departures, expectations } from './support/expectations.ts';

const names = ['model', 'flawed', 'shuffle', 'double', 'print-only', 'broken', 'near-misses'];
const evidenceOf = (name: string) => evidenceSchema.parse(JSON.parse(captured(`evidence/${name}.json`)));

function labelOf(name: string) {
  const label = expectations[name];
  if (!label) throw new Error(`${name} has no label`);
  return label;
}

describe.each(names)("the H100's evidence on %s", (name) => {
  it('scores as labelled, and is not provisional', () => {
    const grade = score(evidenceOf(name), defaultRubric, [], 'en');
    expect(departures(grade, labelOf(name))).toEqual([]);
    expect(grade).toMatchObject({ lane: 'gpu', provisional: false, device: expect.stringContaining('H100') });
  });

  it.each(langs)('has every remark worded in %s, with no value left out', (lang) => {
    const { findings, notes } = gradeSchema.parse(score(evidenceOf(name), defaultRubric, [], lang));
    const unworded = [...findings, ...notes].filter(({ message, hint }) =>
      /The grader recorded|El calificador registró|(^|[\s`(])\?/.test(`${message} ${hint}`),
    );
    expect(unworded).toEqual([]);
  });
});

it("does not pass the flawed example under the model's label", () => {
  const grade = score(evidenceOf('flawed'), defaultRubric, [], 'en');
  expect(departures(grade, labelOf('model'))).toContain('convolution is wrong, not correct');
});

it.each([
  ['intro', 'correct'],
  ['intro-faulty', 'wrong'],
])("scores the H100's evidence on %s with every task %s", async (name, status) => {
  const { rubric } = await loadPack('intro');
  // The capture keeps its meaning when a description gains a name or a variant.
  const versions = Object.fromEntries(Object.entries(rubric.tasks).map(([id, { version }]) => [id, version]));
  const { tasks, notes } = score({ ...evidenceOf(name), tasks: versions }, rubric, [], 'en');
  expect([tasks.map((task) => task.status), notes]).toEqual([Array(10).fill(status), []]);
});
