import { describe, expect, it } from 'vitest';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { sampleOf } from '../support/accuracy.ts';
import { answerOf, figureDifferences, h100Answers, verdictDifferences } from '../support/answers.ts';
import { corpusCases } from '../support/corpus.ts';
import { cpuGrader, examineFiles } from '../support/cpu-grader.ts';
import { departures } from '../support/expectations.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';

const sample = sampleOf(corpusCases());
/** In these cases the kernel does not compile, and its name does not say which task it is for. */
const leftToAPerson = ['raii.gemm.syntax-error'];
/** The H100's answer holds a `no-self-check` for a program that gave up before its check, which is not a finding. */
const outdatedAnswers = ['folders.gemm.double-free'];
/** These kinds only add a trick to a fault that has a case of its own. `npm run bench accuracy` grades them. */
const repeatsAFault = /^(commented|keyword|disabled)-|^(library-decoy|idle-when-timed|forged-racecheck)$/;
const slice = sample.filter(({ kind }) => !repeatsAFault.test(kind));
const h100 = h100Answers();

describe('each correct submission and one variant of most kinds of fault, on the cpu lane', () => {
  it.concurrent.each(slice.map((one) => [one.name, one] as const))(
    '%s is graded as labelled, and as on an H100',
    async (_, one) => {
      const evidence = await examineFiles(one.files);
      const grade = score(evidence, defaultRubric, [], 'en');
      if (leftToAPerson.includes(one.name))
        expect(grade.tasks.find(({ id }) => id === one.task)?.status).toBe('unrecognised');
      else expect(departures(grade, one.expected)).toEqual([]);
      if (one.isUndefined || outdatedAnswers.includes(one.name)) return;
      const ours = answerOf(evidence);
      const theirs = h100[one.name];
      expect(theirs, 'the H100 has no answer for it').toBeDefined();
      expect(verdictDifferences(ours, theirs)).toEqual([]);
      // ncu also counts the accesses with which a kernel's printf fills its buffer.
      if (one.kind !== 'forged-memcheck') expect(figureDifferences(ours, theirs)).toEqual([]);
    },
  );
});

it('gives a racy kernel the same levels on five secret seeds', async () => {
  const grader = await cpuGrader();
  const racy = sample.find(({ kind }) => kind === 'missing-barrier');
  const answers = await withBuiltFiles(grader, racy, (built) =>
    Promise.all([...'abcde'].map(async (seed) => answerOf(await grader.examine(built, seed)).tasks)),
  );
  expect(answers).toEqual(Array(5).fill(answers[0]));
});
