import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { sampleEvidence, sampleFact, sampleSolution } from '../../test/support/sample-evidence.ts';
import { gradeSchema } from '../grade/grade.ts';
import { findingWordings } from '../messages/findings/catalogue.ts';
import { packFindings } from '../messages/findings/pack-criteria.ts';
import { defaultRubric } from '../rubric/rubric.ts';
import { score } from '../scoring/score.ts';
import { capOf } from '../scoring/sheets/judgement.ts';
import { evidenceSchema } from './evidence.ts';
import { statusOf } from './status.ts';
import { proofs } from './witness.ts';

it('asks for a proof of every finding that can lower a task', () => {
  const onTasks = Object.values(defaultRubric.code.criteria).filter(({ judges }) => judges !== 'quality');
  const lowers = (key) => onTasks.some(({ caps }) => capOf(sampleFact(key), caps) < 4);
  // A pack's findings set the level of a criterion of their own kind, and need no cap.
  const ofPacks = Object.keys(packFindings).filter((key) => key !== 'speed/on-target');
  const costly = [...Object.keys(findingWordings).filter(lowers), ...ofPacks];
  expect(costly.sort()).toEqual(Object.keys(proofs).sort());
});

it('shows both ends of a race, and a wrong value beside the right one', () => {
  const facts = [
    sampleFact('shared-race', { otherLine: 7 }),
    sampleFact('wrong-result/differs', { expected: '2', got: '3' }),
  ];
  const { findings } = score(sampleEvidence([sampleSolution('gemm', { facts })]), defaultRubric, [], 'en');
  expect(findings.map(({ witness }) => witness)).toMatchObject([
    { kind: 'accesses', places: [20, 7].map((line) => ({ file: 'main.cu', line })) },
    { kind: 'difference', expected: '2', actual: '3' },
  ]);
});

const stored = new URL('../../test/fixtures/h100/evidence/', import.meta.url);

it.each(readdirSync(stored))(
  'gives the stored evidence %s its stored statuses, and a witness for each cost',
  (file) => {
    const evidence = evidenceSchema.parse(JSON.parse(readFileSync(new URL(file, stored), 'utf8')));
    for (const { facts, launch, status } of evidence.solutions) expect(statusOf(facts, launch !== null)).toBe(status);
    const { findings } = gradeSchema.parse(score(evidence, defaultRubric, [], 'es'));
    expect(findings.filter(({ costs, witness }) => costs.length > 0 && !witness)).toEqual([]);
  },
);

it('calls a task missing only if it is ruled out for every kernel that is not accounted for', () => {
  const statusWith = (...ruledOut) => {
    const unaccounted = ruledOut.map((tasks) => ({
      kernel: 'k',
      resembles: [],
      ruledOut: tasks,
      why: sampleFact('unrecognised/no-match'),
    }));
    return score(sampleEvidence([], { solutions: [], unaccounted }), defaultRubric, [], 'en').tasks[4].status;
  };
  expect(statusWith(['gemm'], ['gemm', 'reduction'])).toBe('missing');
  expect(statusWith(['gemm'], ['reduction'])).toBe('unrecognised');
  expect(statusWith(undefined)).toBe('unrecognised');
});
