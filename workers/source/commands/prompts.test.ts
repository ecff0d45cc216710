import { expect, it } from 'vitest';
import { guessInputs } from './prompts.ts';

const kernels = `__global__ void line() {} __global__ void grid() { threadIdx.y; }
  void vectors() { int n; printf("Size: "); scanf("%d", &n); line<<<1, n>>>(); }
  void matrices() { int side, tile; std::cin >> side >> tile; grid<<<1, tile>>>(); }`;
const starts = async (body: string, length: number) =>
  (await guessInputs(`${kernels} int main() { ${body} }`)).map((input) => input.split('\n', length).join(' '));

it('has nothing to type for a program that asks for nothing', async () => {
  expect(await starts('line<<<1, 1>>>();', 1)).toEqual([]);
});

it('answers in running order, by what each prompt is for', async () => {
  expect(await starts('int x; puts("Repeticiones:"); scanf("%d", &x); vectors();', 2)).toEqual(['1 4096']);
  expect(await starts('matrices();', 2)).toEqual(['64 16']);
});

it('takes each choice that launches a kernel, answers its own prompts, and leaves', async () => {
  const menu = `int op; do { puts("1. Vectores\\n2. Matrices\\n3. Ayuda\\n9. Salir"); scanf("%d", &op);
    switch (op) { case 1: vectors(); break; case 2: matrices(); break; case 3: puts("?"); } } while (op < 9);`;
  expect(await starts(menu, 4)).toEqual(['1 4096 9 9', '2 64 16 9']);
});

it('finds a menu by its text when another function reads the choice', async () => {
  const ask = 'int ask() { int k; cout << "[1] one" << "[2] two"; cin >> k; return k; }';
  const source = `${kernels} ${ask} int main() { switch (ask()) { case 1: vectors(); case 2: matrices(); } }`;
  expect((await guessInputs(source)).map((input) => input.split('\n', 2))).toEqual([
    ['1', '4096'],
    ['2', '64'],
  ]);
});

it('types enough elements for the size that it gave', async () => {
  const [input] = await guessInputs('int main() { scanf("%d", &n); for (;;) scanf("%f", &a[i]); }');
  const [size, ...elements] = input.trim().split('\n');
  expect(elements.length).toBeGreaterThanOrEqual(2 * Number(size));
});

it('ends on functions that call each other without end', async () => {
  const functions = Array.from({ length: 40 }, (_, i) => `void f${i}() { f${i + 1}(); f${i + 1}(); f0(); }`);
  expect(await guessInputs(`${functions.join('\n')} int main() { scanf("%d", &n); f0(); }`)).toHaveLength(1);
});
