import { appendFile, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence, Solution } from '../../core/evidence/evidence.ts';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { type Submitted, submitToCpuLane } from './submit-to-cpu-lane.ts';

const levelOf = (grade: Grade | null, criterion: string, task: string) =>
  grade?.rubrics[0]?.criteria.find(({ id }) => id === criterion)?.tasks.find((each) => each.task === task)?.level;
const codesOf = ({ facts }: Pick<Solution, 'facts'>) => facts.map(({ code }) => code);
const latin1 = (text: string) => Buffer.from(text, 'latin1');

describe('a submission full of pitfalls', () => {
  let submitted: Submitted;

  beforeAll(async () => {
    submitted = await submitToCpuLane({}, async (folder) => {
      await cp(join(import.meta.dirname, 'programs'), folder, { recursive: true });
      await appendFile(join(folder, 'handled-errors.cu'), latin1('// A\xf1o \0 \xff\n'));
      await appendFile(join(folder, 'garbled.cu'), latin1('#error a\xf1o\0\x1b[2J\nint main() {}\n'));
      const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 90000\n`;
      await appendFile(join(folder, 'informe.pdf'), pointer);
      await appendFile(join(folder, '.gitattributes'), '*.pdf filter=lfs diff=lfs merge=lfs -text\n');
    });
  });

  function solution(kernel: string): Solution {
    const found = submitted.evidence.solutions.find((each) => each.kernel === kernel);
    if (!found) throw new Error(`${kernel} was not recognised`);
    return found;
  }

  /** The grade that the submission would get if this were its only kernel. */
  function gradeOf(kernel: string): Grade {
    const evidence: Evidence = { ...submitted.evidence, solutions: [solution(kernel)], unaccounted: [] };
    return score(evidence, defaultRubric, [], 'en');
  }

  it('is graded at the first try, though its report is an LFS pointer', () => {
    expect(submitted).toMatchObject({ view: { status: 'graded', error: null }, examinations: 1 });
  });

  it('accepts a tree sum of 2^25 values', () => {
    expect(solution('longSum')).toMatchObject({
      task: 'reduction',
      status: 'correct',
      launch: { grid: [2 ** 17, 1, 1] },
    });
  });

  it('rejects an empty kernel on tiny inputs', () => {
    expect(solution('vectorAddEmpty').status).toBe('wrong');
    expect(levelOf(gradeOf('vectorAddEmpty'), 'correctness', 'vector-add')).toBe(1);
  });

  it.each(['vectorAddNan', 'vectorAddLastNan'])('rejects the NaN of %s, and keeps it out of the points', (kernel) => {
    const grade = gradeOf(kernel);
    expect(grade.tasks[0]).toMatchObject({ kernel, status: 'wrong' });
    expect(grade.findings).toContainEqual(
      expect.objectContaining({ code: 'wrong-result', message: expect.stringContaining('NaN') }),
    );
    expect(Object.values(grade.ec4).filter((value) => !Number.isFinite(value))).toEqual([]);
  });

  it('remarks on a volatile warp tail, and charges only for a race between warps', () => {
    expect(codesOf(solution('volatileTail'))).toContain('shared-race-warning');
    expect(levelOf(gradeOf('volatileTail'), 'shared-memory', 'reduction')).toBe(4);
    expect(codesOf(solution('volatileThroughout'))).toContain('shared-race');
    expect(levelOf(gradeOf('volatileThroughout'), 'shared-memory', 'reduction')).toBe(2);
  });

  it('does not charge for API errors that the program handled', () => {
    const grade = gradeOf('addAfterErrors');
    expect(['launch', 'memory'].map((id) => levelOf(grade, id, 'vector-add'))).toEqual([4, 4]);
  });

  it('grades a program with NUL and Latin-1 in its source and output, and quotes such an error safely', () => {
    const { grade } = submitted.view;
    expect(grade?.tasks[0]).toMatchObject({ kernel: 'addAfterErrors', status: 'correct' });
    const failure = grade?.findings.find(({ code }) => code === 'build-failed');
    expect(failure).toMatchObject({ file: 'garbled.cu', line: 1, message: expect.stringMatching(/a\ufffdo/) });
    expect(failure?.message).not.toMatch(/\p{Cc}/u);
  });
});

it("makes an endless kernel the student's timeout, and does not try again", async () => {
  const { view, examinations } = await submitToCpuLane({ WARPGRADE_KERNEL_SECONDS: '1' }, (folder) =>
    cp(join(import.meta.dirname, 'endless'), folder, { recursive: true }),
  );
  expect([view.status, examinations]).toEqual(['graded', 1]);
  expect(view.grade?.tasks[0]).toMatchObject({ kernel: 'vectorAdd', status: 'crashed' });
  expect(view.grade?.findings).toContainEqual(expect.objectContaining({ code: 'timeout', task: 'vector-add' }));
  expect(levelOf(view.grade, 'correctness', 'vector-add')).toBe(1);
});
