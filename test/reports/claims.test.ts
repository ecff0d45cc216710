import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Report, reportSchema } from '../../core/evidence/report.ts';
import { gradeSchema } from '../../core/grade/grade.ts';
import { checkClaims } from '../../core/report/checks/check-claims.ts';
import { possibleValuesOf } from '../../core/report/terms/quantities.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { h100Evidence } from './labelled.ts';
import { typedReport } from './typed-page.ts';

const model = h100Evidence('model');
const marks = { confirmed: '+', contradicted: '!', 'not-checkable': '?' };

/** Each claim as its verdict's mark, its kind, its figure or resource, and its kernel. */
function read(text: string, gpu = 'H100', changes: Partial<Report> = {}): string {
  return checkClaims(typedReport(`GPU: ${gpu}.\n\n${text}`, model, changes), model, ['reduction'])
    .map(({ check, kind, values, resource, kernels }) =>
      `${marks[check.verdict]}${kind} ${values[0] ?? resource ?? ''} ${kernels.length === 1 ? kernels[0] : ''}`.trim(),
    )
    .join(', ');
}

it.each([
  ['73,5', [73.5]],
  ['0.125', [0.125]],
  ['1.024', [1024, 1.024]],
  ['1,024.5', [1024.5]],
  ['1.000.003', [1000003]],
  ['65 536', [65536]],
  ['2025.3.1', []],
])('reads the number %s', (written, values) => {
  expect(possibleValuesOf(written)).toEqual(values);
});

it.each([
  [
    'La ocupancia alcanzada es del 80 % en la reducción y del 28,4 % en el producto de matrices.',
    '+achieved-occupancy 80 reducir, +achieved-occupancy 28.4 multiplicar',
  ],
  [
    'The reduction uses 16 registers and the convolution uses 32 registers.',
    '+registers 16 reducir, +registers 32 convolucion',
  ],
  [
    'reducir: 100% theoretical, 80% achieved occupancy.',
    '+theoretical-occupancy 100 reducir, +achieved-occupancy 80 reducir',
  ],
  [
    'The reduction achieves an occupancy of 0.80 out of a theoretical 1.00.',
    '+achieved-occupancy 80 reducir, +theoretical-occupancy 100 reducir',
  ],
  ['En reducir,laocupanciateóricaesdel100% según ncu.', '+theoretical-occupancy 100 reducir'],
  ['En la reduccio´n la ocupancia teo´rica es del 100 %.', '+theoretical-occupancy 100 reducir'],
  ['En la reducción medimos una ocu-\npancia teórica del 100 % con ncu.', '+theoretical-occupancy 100 reducir'],
  [
    'En la suma de vectores la ocupancia teórica es del 100 % con 256 hilos y del 50 % con 32 hilos.',
    '+theoretical-occupancy 100 sumarVectores, +block-size 256 sumarVectores, +theoretical-occupancy 50 sumarVectores, ?block-size 32 sumarVectores',
  ],
  [
    'The convolution needs 4.78 sectors per request against the ideal 4 sectors per request.',
    '+sectors-per-request 4.78 convolucion, ?sectors-per-request 4 convolucion',
  ],
  ['En la convolución limitan los registros.', '+limiter registers convolucion'],
  [
    'Ni los registros ni la memoria compartida limitan a la reducción.',
    '+not-limiter registers reducir, +not-limiter shared-memory reducir',
  ],
  ['The GEMM grid is too small.', '+limiter grid multiplicar'],
  ['The reduction is register-limited.', '!limiter registers reducir'],
  ['La reducción usa 64 registros por hilo.', '!registers 64 reducir'],
  ['La reducción usa 20 registros por hilo.', '?registers 20 reducir'],
  ['The reduction is launched with 512 threads per block.', '!block-size 512 reducir'],
  ['The convolution has a load efficiency of 100%.', '!load-efficiency 100 convolucion'],
  ['Each SM holds at most 1024 threads.', '!most-threads-per-sm 1024'],
  ['Average active threads per warp: 35.2', '!active-lanes 35.2'],
  [
    'El ancho de banda de la suma es (3 × 4 B × 1.000.003) / 5,92 µs = 2 TB/s.',
    '+bandwidth 2000 sumarVectores, +calculation 2 sumarVectores',
  ],
])('reads and checks: %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

it.each([
  'La diferencia entre la ocupancia teórica y la alcanzada de la reducción es del 20 %.',
  'In the reduction, theoretical occupancy is 20% higher than achieved occupancy.',
  'The reduction has a theoretical occupancy above 50%.',
  'Si la reducción usara 64 registros, su ocupancia teórica sería del 50 %.',
  'La versión ingenua del producto de matrices usa 0 bytes de memoria compartida.',
  'The histogram kernel uses 90 registers per thread.',
  'The reduction may use up to 255 registers per thread.',
  'Cada SM tiene 228 KB de memoria compartida, y la reducción usa muy poca.',
  'La reducción usa 4096 registros por bloque.',
  'El producto de matrices está limitado por el ancho de banda de la memoria compartida.',
  'In the reduction, registers limit the SM to 16 blocks.',
  'Los registros de la reducción permiten 16 bloques, los warps solo 8, y ese es el límite.',
  'The reduction has a theoretical occupancy of 100%, and spends 35% of its time waiting at barriers.',
  'La convolución tiene una ocupancia teórica del 100 % y usa el 40 % de la caché L1.',
  'Gracias al coalescing, la suma de vectores alcanza un 60 % del ancho de banda pico.',
  'With coalescing the vector addition runs in 30% of the time.',
  'El producto de matrices carga 2 mosaicos en memoria compartida de 16 filas.',
  'El producto de matrices guarda en memoria compartida 512 floats.',
  'The GEMM reads 7.6 MB through shared memory.',
  'La reducción escribe 8 MB en memoria compartida.',
  'El ancho de banda es 4 B × 2 20 / 7,7 µs = 545 GB/s.',
  'The bandwidth is 3 × N × 4 B / 5.92 µs = 2027 GB/s.',
  'El producto de matrices usa 2 KB de memoria compartida.\n\nCon mosaicos mayores, el producto de matrices usa 8 KB de memoria compartida.',
  'A diferencia de la reducción, usa 32 registros.',
  'La convolución usa 32 registros, el doble que la reducción.',
  'Kernel      Shared loads     Register spills\nreducir     97675            0',
  'reducir\n\nShared Memory Configuration Size    Kbyte    32.77\nDriver Shared Memory Per Block      Kbyte    1.02',
])('contradicts nothing in: %s', (text) => {
  expect(read(text)).not.toContain('!');
});

it("judges the limiter by the student's architecture", () => {
  const text = 'La convolución está limitada por los registros.';
  const recompiled = [{ architecture: 'sm_75', kernel: 'convolucion', registers: 25 }];
  expect(read(text)).toBe('+limiter registers convolucion');
  expect(read(text, 'Tesla T4', { recompiled })).toBe('!limiter registers convolucion');
  expect(read(text, 'GTX 1050')).toBe('?limiter registers convolucion');
  expect(read(text, 'la del laboratorio')).toBe('?limiter registers convolucion');
});

it("accepts ncu's shared-memory block limit for any carve-out that holds the resident blocks", () => {
  const table = (blocks: number): string => `reducir\n\nBlock Limit Shared Mem    block    ${blocks}`;
  expect(read(table(16))).toBe('+block-limit 16 reducir');
  expect(read(table(32))).toBe('+block-limit 32 reducir');
  expect(read(table(114))).toBe('+block-limit 114 reducir');
  expect(read(table(4))).toBe('?block-limit 4 reducir');
  expect(read(table(8), 'RTX 3060')).toBe('?block-limit 8 reducir');
});

it("holds another GPU's achieved occupancy only to what is possible", () => {
  const at = (percent: number) =>
    read(`Con 1024 hilos, la suma de vectores da una ocupancia alcanzada del ${percent} %.`, 'RTX 3060');
  expect(at(31)).toContain('?achieved-occupancy 31');
  expect(at(90)).toContain('!achieved-occupancy 90');
});

it('does not hold a figure that OCR was unsure of against the student', () => {
  const report = typedReport('La reducción usa 96 registros por hilo.', model);
  const claims = report.claims.map((claim) => ({ ...claim, unsure: true }));
  expect(checkClaims(report, model, ['reduction'])[0]?.check.verdict).toBe('contradicted');
  expect(checkClaims({ ...report, claims }, model, ['reduction'])[0]?.check).toMatchObject({
    verdict: 'not-checkable',
    reason: 'unsure',
  });
});

it('gives a valid report and grade for any jumble of its own words', () => {
  const pieces =
    'ocupancia teórica,achieved,reducir,gemm,registros,limited by,warps,hilos por bloque,con,GB/s,%,=,/,×,^,(,),0,32,1.024,99999999999999,0x0,(0, 0, 0)x(0, 0, 0),RTX 3060,CC 5.2,.,\n,\n\n,    ,\0,\ud800'.split(
      /,(?! 0)/,
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (words) => {
      const report = reportSchema.parse(JSON.parse(JSON.stringify(typedReport(words.join(' '), model))));
      expect(gradeSchema.safeParse(score(model, defaultRubric, [], 'es', report)).error).toBeUndefined();
    }),
    { numRuns: 200 },
  );
});

it('takes a GPU that the report used, and not one that it lists', () => {
  const names = (text: string) => typedReport(text, model).gpus.map(({ name }) => name);
  expect(names('Machine      Maker      Accelerator\nBig One      NVIDIA     A100\n\nWe ran it on a T4.')).toEqual([
    'T4',
  ]);
  expect(names('Compilamos con -arch=sm_75.')).toEqual([]);
});

it.each([
  ['T4', 'La T4 tiene 64 KB de memoria compartida y 65536 registros; la reducción usa 1 KB.'],
  ['T4', 'The GEMM has headroom: 64 registers per thread is the threshold.'],
  ['H100', "Going from 32 to 40 registers drops the convolution's theoretical occupancy to 75%."],
  ['H100', 'Al pasar a 64 registros, la ocupancia teórica de la reducción cae al 50 %.'],
  ['H100', 'Forzando 64 registros en la reducción la ocupancia teórica es del 50 %.'],
  ['H100', 'With a 32×32 tile the GEMM needs 8 KB of shared memory.'],
  ['H100', 'Doubling the tile takes the GEMM to 8 KB of shared memory.'],
  ['H100', 'La reducción ocupa 8 KB de memoria compartida entre sus 8 bloques residentes.'],
  [
    'H100',
    'Con acceso con stride 2, la suma de vectores da 8 sectores por petición y una eficiencia de carga del 50 %.',
  ],
  [
    'H100',
    'As an experiment I offset the vector add by one element and got 5 sectors per request and 80% load efficiency.',
  ],
  ['H100', 'Desalineando el puntero, la eficiencia de carga de la suma de vectores baja al 80 %.'],
  ['H100', 'A strided variant of the vector add shows 32 sectors per request.'],
  ['H100', 'La reducción usa bloques de 8 warps.'],
  ['H100', 'The reduction is bound by shared memory latency.'],
  ['H100', 'In the GEMM the bottleneck is the shared memory pipeline.'],
  ['H100', 'El producto de matrices está limitado por los accesos a memoria compartida.'],
  ['H100', 'Entre registros y compartida, el más limitante de la reducción son los registros.'],
  ['H100', 'After warps, the next limiter of the reduction is registers.'],
  ['RTX 3060', 'Con bloques de 1024 solo hay 1024 hilos por SM como máximo.'],
  ['H100', 'Los sectores son 1 - 4/5 = 20 % de más.'],
  ['H100', 'Por registros: 64K / 4096 = 16 bloques.'],
])('on a %s, contradicts no trial, threshold or total in: %s', (gpu, text) => {
  expect(read(text, gpu)).not.toContain('!');
});

it("holds the calculator's figures against nobody, and a measurement beside them as ever", () => {
  const trial = 'The reduction with 64 registers has a theoretical occupancy of 50%.';
  expect(read(trial)).toBe('!registers 64 reducir, !theoretical-occupancy 50 reducir');
  const withCalculator = `I opened the occupancy calculator. ${trial}`;
  expect(read(withCalculator)).toBe('?registers 64 reducir, ?theoretical-occupancy 50 reducir');
  expect(read(`${withCalculator} Its achieved occupancy is 120%.`)).toContain('!achieved-occupancy 120');
});

it.each([
  ['What achieved occupancy does your reduction get?\n\n0.80', '+achieved-occupancy 80 reducir'],
  ['¿Cuántos registros usa la reducción?\n\n16', '+registers 16 reducir'],
  [
    '¿Cuál es la ocupancia teórica y la alcanzada de la reducción? R: 1 y 0,8',
    '+theoretical-occupancy 100 reducir, +achieved-occupancy 80 reducir',
  ],
  ['Give the load efficiency of the convolution.\n\n0.30', '!load-efficiency 30 convolucion'],
  ['How long does the reduction take?\n\n0.80', ''],
  ['Is an achieved occupancy of 0.80 enough?', ''],
])('reads a bare answer by its question: %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

it("tells the student's own past tense from an instruction", () => {
  expect(read('Calculé para la reducción una ocupancia teórica del 100 %.')).toBe('+theoretical-occupancy 100 reducir');
  expect(read('Calcule si la reducción tiene una ocupancia teórica del 100 %.')).toBe('');
});
