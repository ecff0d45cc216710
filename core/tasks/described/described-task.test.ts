import { expect, it } from 'vitest';
import { describedTask } from './described-task.ts';
import { taskDescriptionSchema } from './description.ts';
import { parseFormula } from './formula.ts';
import { nameTestOf } from './names.ts';

it.each([
  ['2 + n * 3', 32],
  ['(2 + n) * 3', 36],
  ['n - 3 - 2', 5],
  ['n / 4 * 4', 8],
])('works out %s', (text, value) => {
  expect(parseFormula(text)?.valueFor({ n: 10 })).toBe(value);
});

it.each(['', 'n +', '(n', 'n n', 'n)', '2.5', 'n ^ 2', '2n'])('takes %j for no formula', (text) => {
  expect(parseFormula(text)).toBeNull();
});

it.each([
  ['nBodyStep', true],
  ['calcularFuerzas', true],
  ['matrix_times_vector', true],
  ['matvec', true],
  ['ex4MatVecMult', true],
  ['formatVector', false],
  ['sparseMatVec', false],
])('fits the name %s: %s', (name, fits) => {
  expect(nameTestOf('nbody', ['fuerza', 'mat vec', 'not sparse'])(name)).toBe(fits);
});

const product = { sizes: ['rows', 'columns'], inputs: { a: 'rows * columns', x: 'columns' }, outputs: { y: 'rows' } };
const sum = { sizes: ['rows', 'columns'], inputs: { a: 'rows * columns' }, outputs: { b: 'rows * columns' } };

function readings(described, inputs, output, launch = {}) {
  const description = taskDescriptionSchema.parse(described);
  const operands = [...inputs, output].map((count, buffer) => ({
    buffer,
    count,
    type: 'f32',
    readBack: { from: 0, to: count },
  }));
  const shape = {
    inputs: operands.slice(0, -1),
    outputs: operands.slice(-1),
    integers: [],
    reals: [],
    literals: [],
    extent: [256, 1],
  };
  return describedTask({ id: 'task', description, references: [], isFromLibrary: false }).readings({
    ...shape,
    ...launch,
  });
}

it('works the sizes out from the lengths of the buffers, in whatever order they come', () => {
  expect(readings(product, [30, 600], 20)).toMatchObject([
    { sizes: { rows: 20, columns: 30 }, data: [{ buffer: 1 }, { buffer: 0 }] },
  ]);
});

it('takes the sizes from the arguments where the buffers have room to spare', () => {
  const found = readings(product, [10_000, 100], 100, { integers: [60, 70] });
  expect(found.map(({ sizes }) => sizes)).toContainEqual({ rows: 60, columns: 70 });
});

it('reads no smaller problem where the arguments name the whole one', () => {
  const found = readings(sum, [1024], 1024, { integers: [32, 16] });
  expect(found.every(({ sizes }) => sizes.rows * sizes.columns === 1024)).toBe(true);
  expect(found).not.toEqual([]);
});

it('needs a name to take a line of threads with no sizes for a matrix', () => {
  expect(new Set(readings(sum, [1024], 1024).map(({ needsName }) => needsName))).toEqual(new Set([true]));
  expect(readings(sum, [1024], 1024, { isPlanar: true })[0]?.needsName).toBe(false);
});

it('needs a name to take the length of a chunk for the side of a matrix', () => {
  expect(readings(sum, [1024], 1024, { integers: [256] }).every(({ needsName }) => needsName)).toBe(true);
  expect(readings(sum, [1024], 1024, { integers: [256, 4] })[0]?.needsName).toBe(false);
});

it('reads only the sizes that meet the condition', () => {
  expect(readings({ ...product, where: 'columns > rows' }, [600, 30], 20)).toHaveLength(1);
  expect(readings({ ...product, where: 'rows > columns' }, [600, 30], 20)).toEqual([]);
});

it("takes a scalar from the kernel's code, and leaves a result that then differs to a person", () => {
  const scaled = { sizes: ['n'], scalars: ['a'], inputs: { x: 'n' }, outputs: { y: 'n' } };
  const [reading] = readings(scaled, [100], 100, { literals: [4.5] });
  expect([reading.at(reading.sizes).call.numbers, reading.isOpenEnded]).toEqual([[100, 4.5], true]);
  expect(readings({ ...scaled, scalars: { a: [2] } }, [100], 100)).toMatchObject([{ isOpenEnded: false }]);
  expect(readings(scaled, [100], 100, { reals: [3] })).toMatchObject([{ isOpenEnded: false }]);
});

it('has no reading for a kernel with another input', () => {
  expect(readings(product, [600, 30, 30], 20)).toEqual([]);
});

it.each([
  [{ ...product, outputs: { y: 'row' } }, 'row is not one of the sizes'],
  [{ ...product, reference: 'solution/main.cpp' }, expect.stringContaining('tasks/')],
  [{ ...product, scalars: ['x'] }, 'the name x is used twice'],
  [
    { ...product, outputs: { y: { length: 'rows', finish: 'sum' } } },
    'finish needs a task whose only output has length 1',
  ],
])('refuses a description with a mistake', (described, message) => {
  expect(taskDescriptionSchema.safeParse(described).error?.issues).toMatchObject([{ message }]);
});
