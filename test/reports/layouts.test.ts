// The same finding may come in a table's cell, a form, a list or a run-on paragraph. None is taken from a labelled report.
import { describe, expect, it } from 'vitest';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { h100Evidence } from './labelled.ts';
import { typedBody, typedReport } from './typed-page.ts';

function grade(lines: string[], submission = 'model'): Grade {
  const evidence = h100Evidence(submission);
  const page = typedBody(['We used an H100.', ...lines].join('\n'));
  return score(evidence, defaultRubric, [], 'en', typedReport(page, evidence));
}

const levelOf = (wanted: string, lines: string[], submission?: string) =>
  grade(lines, submission).rubrics[1]?.criteria.find(({ id }) => id === wanted)?.level;
const claimsOf = (lines: string[]): string[] =>
  grade(lines).report?.claims.map(({ verdict, kind, stated }) => `${verdict} ${kind} ${stated}`) ?? [];

const measured = 'The reduction has an achieved occupancy of 80.0% and uses 16 registers.';

describe('a cell with words around its figures', () => {
  it("is read with its row's label", () => {
    const table = ['| Topic | Finding |', '| Occupancy | theoretical 100%, achieved 80.0% |', '| Time | short |'];
    expect(levelOf('occupancy', ['# The reduction', ...table])).toBe(3);
  });

  it("is checked against its row's kernel", () => {
    const table = ['| Kernel | Remarks |', '| reducir | needs 90 registers |', '| multiplicar | needs 32 registers |'];
    expect(claimsOf(table)).toEqual(['contradicted registers 90', 'confirmed registers 32']);
  });

  it('is not held against the code in a table of the card', () => {
    const table = ['| Resource | Amount |', '| Registers | 255 per thread |', '| Shared memory | 48 KB per block |'];
    expect(claimsOf(table).join()).not.toContain('contradicted');
  });

  it('is no claim in a column of targets', () => {
    const table = ['| Kernel | Target |', '| reducir | needs 90 registers |', '| multiplicar | needs 80 registers |'];
    expect(claimsOf(table)).toEqual([]);
  });
});

describe("a profiler's output with no opening line", () => {
  const section = (byRegisters: number, byWarps: number): string[] => [
    '# The vector add',
    `| Block Limit Registers | block | ${byRegisters} |`,
    `| Block Limit Warps | block | ${byWarps} |`,
    '| Achieved Occupancy | % | 73.57 |',
  ];
  const falseClaims = (lines: string[]) => claimsOf(lines).filter((claim) => claim.startsWith('contradicted'));

  it('is no discussion of resources', () => {
    expect(levelOf('resources', section(16, 8))).toBe(1);
  });

  it('may be of another block size, which its limit by warps shows', () => {
    expect(falseClaims(section(4, 2))).toEqual([]);
    expect(falseClaims(section(2, 8))).toEqual(['contradicted block-limit 2']);
  });

  it('has no figures in its progress line', () => {
    expect(claimsOf(['# Occupancy', '==PROF== Profiling "reducir": 0%....50%....100% - 9 passes'])).toEqual([]);
  });
});

describe('a supposition reaches no further than its own clause', () => {
  it.each([
    'the vector add has a theoretical occupancy of 100% and achieves 73.6%. i would like more.',
    'The vector add has a theoretical occupancy of 100% and achieves 73.6%, and I assume that is fine.',
  ])('%s', (text) => {
    expect(levelOf('occupancy', [text])).toBe(3);
  });
});

describe('a finding in other words', () => {
  it.each([
    'En teoría reducir llena el 100 % del SM, pero su ocupancia medida es 80,0 %.',
    'El valor teórico es el cien por ciento y sumarVectores tiene una ocupancia de 73,6 %.',
  ])('gives the theoretical occupancy: %s', (text) => {
    expect(levelOf('occupancy', [text])).toBe(3);
  });

  it('rules out both resources with no word of limiting', () => {
    expect(levelOf('resources', [`${measured} It's not the 16 registers.`])).toBe(2);
    expect(levelOf('resources', [`${measured} It is not registers (16) and it is not shared memory.`])).toBe(3);
  });

  it('names the warps as the limit under any heading', () => {
    expect(levelOf('resources', [measured, '# Experiment 2', 'The limiting factor is the number of warps.'])).toBe(3);
  });

  it('relates wasted bytes to bandwidth in a sentence with no figure', () => {
    const loads = 'The dot product takes 32 sectors per request, because its threads read addresses far apart.';
    const worked = `${loads} A request moves 32 * 32 = 1024 bytes.`;
    expect(levelOf('coalescing', [measured, worked], 'flawed')).toBe(3);
    expect(levelOf('coalescing', [measured, `${worked} Most of the bandwidth is thrown away.`], 'flawed')).toBe(4);
  });

  it('takes a remedy from the item after the one that names divergence', () => {
    const items = ['- Problem: the tree had divergence', '- Now: sequential addressing'];
    expect(levelOf('divergence', [measured, ...items])).toBe(3);
  });

  it('reads 16*16 as one block size', () => {
    expect(claimsOf(['The matmul uses 256 threads per block (16*16).']).join()).not.toMatch(/block-size 16(,|$)/);
  });
});

describe('what a report names and does not say', () => {
  it('takes only the ticked option of a form', () => {
    expect(levelOf('resources', [measured, 'Limiting resource: ( ) registers ( ) warps'])).toBe(2);
    expect(levelOf('resources', [measured, 'Limiting resource: ( ) registers (x) warps'])).toBe(3);
  });

  it('keeps an item that has a box for its bullet', () => {
    expect(claimsOf(['☐ reducir uses 16 registers'])).toEqual(['confirmed registers 16']);
  });

  it('gives nothing for a list of what is left to do', () => {
    expect(levelOf('divergence', [measured, 'Still to do: coalescing and divergence.'])).toBe(1);
  });

  it('sees a denial through an aside', () => {
    const denial = 'None of the kernels, not even the longest, has divergence.';
    expect(levelOf('divergence', [measured, denial], 'flawed')).toBe(1);
  });
});
