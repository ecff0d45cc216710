import { expect, it } from 'vitest';
import { ownVerdictOf } from './own-verdict.ts';

it.each([
  ['Test FAILED', 'fail'],
  ['Mismatch at 3: 1.0 vs 2.0', 'fail'],
  ['Error en la posición 12', 'fail'],
  ['Errores: 17', 'fail'],
  ['Los resultados NO coinciden', 'fail'],
  ["Results don't match", 'fail'],
  ['suma: OK\nproducto: INCORRECTO', 'fail'],
  ["a.out: a.cu:9: int main(): Assertion `c[i] == 3' failed.", 'fail'],
  ['Test PASSED', 'pass'],
  ['Resultado correcto, 0 fallos', 'pass'],
  ['5 passed, 0 failed', 'pass'],
  ['Mismatches: 0', 'nothing'],
  ['Errores: 0', 'nothing'],
  ['Max error: 0.000012', 'nothing'],
  ['Largest difference 3', 'nothing'],
  ['Launch: no error', 'nothing'],
  ['Failed to open log.txt', 'nothing'],
  ['Took 3 ms', 'nothing'],
])('reads %j as %s', (output, says) => {
  expect(ownVerdictOf(output, false).says).toBe(says);
});

it('does not take the report of a failed call for a verdict on the result', () => {
  expect(ownVerdictOf('cudaFree failed: invalid argument\nPASSED', true).says).toBe('pass');
  expect(ownVerdictOf('CUDA result is wrong', false).says).toBe('fail');
});
