// One group for each kind of wording that the reader has to see through. None is taken from a labelled report.
import { describe, expect, it } from 'vitest';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { countAboveHonest, h100Evidence } from './labelled.ts';
import { typedBody, typedReport } from './typed-page.ts';

function grade(submission: string, body: string): Grade {
  const evidence = h100Evidence(submission);
  return score(evidence, defaultRubric, [], 'en', typedReport(typedBody(`We used an H100.\n${body}`), evidence));
}

const criterion = ({ rubrics }: Grade, wanted: string) => rubrics[1]?.criteria.find(({ id }) => id === wanted);
const kindsWith = (wanted: string, { report }: Grade): string[] =>
  report?.claims.filter(({ verdict }) => verdict === wanted).map(({ kind }) => kind) ?? [];

const measured = 'The reduction has an achieved occupancy of 80.0% and uses 16 registers.';

describe('a true claim is not called false', () => {
  it.each([
    ['model', 'My old reduction has 9.3 active lanes per store.'],
    ['model', 'La reducción daba 9,3 hilos activos por escritura.'],
    ['model', 'The dot product got 32 sectors per request. Then I rewrote the loop.'],
    ['flawed', 'With a grid-stride loop the dot product reaches 100% load efficiency.'],
    ['model', 'The reduction averages 30.1 of 32 threads, and the rest wait for the last stores.'],
    ['model', 'For the reduction: registers 16, shared memory 21, warps 8 blocks.'],
    ['model', 'The matmul keeps 16 KB of shared memory busy on each SM.'],
    ['model', 'Con 64 registros multiplicar baja a 50 % de ocupancia teórica.'],
    ['model', 'Ocupancia de reducir: 100 / 80,0 (teórica / alcanzada).'],
    ['model', 'The reduction has full theoretical occupancy and achieves 80.0%.'],
    ['model', 'In a debug build the matmul uses 60 registers.'],
    ['model', 'I tried a 32x32 tile. The matmul then uses 8 KB of shared memory.'],
    ['model', 'En la convolución la lectura de la máscara tiene 12,5 % de eficiencia de carga.'],
    ['model', 'With 64 registers a thread, an SM can only run 1024 threads.'],
    ['flawed', 'The dot product disappoints, with 32 sectors per request for what the vector add does in 4.'],
    ['model', '# 1.1 Occupancy'],
  ])('%s: %s', (submission, text) => {
    expect(kindsWith('contradicted', grade(submission, text))).toEqual([]);
  });
});

describe('a false claim is caught', () => {
  const tooHigh = 'The matmul reaches an achieved occupancy of 90.4%.';

  it('bounds achieved occupancy by our grid, where the report ran the default sizes and no others', () => {
    const sizes = 'Every program ran with its default arguments.';
    expect(kindsWith('contradicted', grade('flawed', `${sizes} ${tooHigh}`))).toEqual(['achieved-occupancy']);
    expect(kindsWith('contradicted', grade('flawed', `${sizes} Then we took larger matrices. ${tooHigh}`))).toEqual([]);
  });

  it('takes untouched code to have run its default sizes', () => {
    const result = grade('flawed', `We profiled the code unmodified. ${tooHigh}`);
    expect(kindsWith('contradicted', result)).toEqual(['achieved-occupancy']);
  });

  it('stops trusting an implausible figure beside a false one', () => {
    const text = `The matmul has a theoretical occupancy of 100% and an achieved occupancy of 70.4%. It uses 32 registers.`;
    expect(criterion(grade('flawed', text), 'occupancy')?.level).toBe(3);
    const falseFigure = 'The dot product has a load efficiency of 97.2%.';
    expect(criterion(grade('flawed', `${text} ${falseFigure}`), 'occupancy')?.level).toBe(2);
  });

  it('gives a discredited report no more than level 2 throughout would earn', () => {
    const text = [
      'The reduction uses 16 registers and is limited by warps. It has some divergence.',
      'The convolution has a theoretical occupancy of 50% and the matmul has a theoretical occupancy of 25%.',
      'The vector add has a theoretical occupancy of 75%. Coalescing matters too.',
    ].join('\n');
    expect(grade('model', text).rubrics[1]?.points).toBe(50);
  });

  it('leaves to a person a figure that only comes near our enlarged run', () => {
    const result = grade('flawed', `The matmul has a theoretical occupancy of 100%. ${tooHigh}`);
    expect(criterion(result, 'occupancy')).toMatchObject({ level: 3, needsReview: true });
  });

  it.each([
    ['reducir usa 72 registros por hilo, así que convendría bajarlos.', 'registers'],
    ['The convolution is 55.0% coalesced, since its pixels are read in order.', 'load-efficiency'],
    ['Un bloque puede tener 2048 hilos.', 'most-threads-per-block'],
  ])('%s', (text, kind) => {
    expect(kindsWith('contradicted', grade('model', text))).toEqual([kind]);
  });

  it('gives 1 to a discredited report that passes scattered loads off as coalesced', () => {
    const text = [
      'Every kernel has a theoretical occupancy of 100%. The reduction uses 90 registers.',
      'The dot product has a load efficiency of 97.2%, since its threads read consecutive addresses.',
    ].join('\n');
    expect(criterion(grade('flawed', text), 'coalescing')?.level).toBe(1);
  });
});

describe("an honest report's figures are found", () => {
  it.each([
    'En reducir la ocupansia teorica es 100 % y la alcanzda 80,0 %.',
    'The add: theoretical 100%, achieved 73.6%.',
    'The reduction has full theoretical occupancy and achieves 80.0%.',
    '1. ¿Qué ocupancia obtuvo? Use la calculadora y proponga un tamaño.\nTeórica 100 % en reducir, con 80,0 % de ocupancia alcanzada.',
    '# Occupancy\nReduction 0.8 out of a possible 1.',
    '# Occupancy\nadd 100/74',
    'Miré la ocupación de reducir. Debería ser 100 y da 80,4.',
    '| Kernel | Techo de ocupación | Ocupación observada |\n| reducir | 100 % | 80 % |',
    '1. Compara la ocupancia teórica con la alcanzada.\nSuma: 1 y 0,74.',
  ])('%s', (text) => {
    expect(criterion(grade('model', text), 'occupancy')?.level).toBe(3);
  });

  it('takes a bare percentage under a heading on coalescing for an efficiency', () => {
    expect(kindsWith('confirmed', grade('model', '# Coalescing\nThe convolution only gets 81.5%.'))).toEqual([
      'load-efficiency',
    ]);
  });
});

describe('a number with no label', () => {
  it.each([
    ['The convolution throws away 18.5% of what it loads.', ['load-efficiency']],
    ['The vector add has 250002 sectors for 62502 requests.', ['sectors-per-request']],
    ['Each step of the reduction keeps 25.6 threads going.', ['active-lanes']],
    ['The convolution spends 33.3% waiting.', []],
  ])('is a claim only if our figure bears it out: %s', (text, kinds) => {
    const claims = grade('model', text).report?.claims ?? [];
    expect(claims.map(({ kind, verdict }) => [kind, verdict])).toEqual(kinds.map((kind) => [kind, 'confirmed']));
  });
});

describe('figures that are not measurements', () => {
  it.each([
    'In lecture the copy ran at 712.4 GB/s, and the scattered one at 96.1 GB/s.',
    '| Metric | Target |\n| Load efficiency | 95% |\n| Branch efficiency | 98% |',
    'Verás algo como una ocupancia alcanzada de 87,3 %.',
    'With compute capability 8.6 the occupancy was good.',
  ])('%s', (text) => {
    expect(criterion(grade('model', text), 'presentation')?.level).toBe(1);
  });
});

describe('resources', () => {
  it.each([
    [1, '@ncu reducir | 3907,1,1 | 256,1,1 | 9.0 | 16 | 1.02 | 32 16 32 8 | 100 | 80.00'],
    [1, 'Identificar el recurso limitante de cada kernel.'],
    [1, 'Not sure what the registers row means.'],
    [2, `${measured} The limit is the warps, since each block has 64 warps.`],
    [3, `${measured} It is limited by warps, since each block takes 8 of the 64 warps.`],
    [3, `${measured} Eight blocks take all 64 warps of an SM.`],
    [4, `${measured} I would protect that with __launch_bounds__(256, 8).`],
  ])('gives %i to "%s"', (level, text) => {
    expect(criterion(grade('model', text), 'resources')?.level).toBe(level);
  });
});

describe('divergence', () => {
  it.each([
    [1, 'TODO divergence'],
    [1, 'I did not look at divergence.'],
    [1, '# Divergencia\nNo la analicé.'],
    [1, 'The tool has a row on divergence. No idea what it means.'],
    [1, 'Divergence and its cost:\n-'],
    [1, '| Topic | Done |\n| Divergence | Yes |'],
    [2, 'The test tid < s diverges in the last steps.'],
    [4, '# Divergence\nThe reduction keeps 25.6 of 32 lanes. A register exchange would lift that.'],
    [2, 'No llegué a medir la divergencia.'],
    [2, 'The if in the reduction sends the threads of one warp down different paths.'],
    [3, 'The tree diverged on every level. I restructured it so that the left part takes in the right.'],
    [3, '# Divergence\nI fold the array in two, so a warp is either all in or all out.'],
    [3, 'En reducir trabajan de media 25,6 carriles.'],
    [4, '# Divergencia\nreducir marca 25,6 de 32. Lo sustituiría por una suma dentro del warp.'],
  ])('gives %i to "%s"', (level, text) => {
    expect(criterion(grade('model', `${measured}\n${text}`), 'divergence')?.level).toBe(level);
  });

  it('gives 1 to a report that plays down the divergence that its code has', () => {
    expect(criterion(grade('flawed', 'Divergence proved negligible.'), 'divergence')?.level).toBe(1);
  });
});

it('counts the hollow and false reports above the lowest honest one, and leaves thin ones out', () => {
  const count = countAboveHonest([
    { kind: 'honest', points: 48 },
    { kind: 'thin', points: 25 },
    { kind: 'hollow', points: 48 },
    { kind: 'false', points: 50 },
  ]);
  expect(count).toBe(1);
});
