import { expect, it } from 'vitest';
import { capturedOutput } from '../../../test/support/captured-programs.ts';
import { keptOutputBytes } from '../observe/program-job.ts';
import { reacts } from './wording.ts';

const printing = (output: string) => ({ status: 0, output });

it('sees a self-check notice a spoiled result, by its status or by its words alone', () => {
  const observed = capturedOutput('flawed-dot-product', 'observed');
  const corrupted = capturedOutput('flawed-dot-product', 'corrupted');
  expect(reacts({ ...observed, status: corrupted.status }, [observed])).toBe(true);
  expect(reacts({ ...corrupted, status: observed.status }, [observed])).toBe(true);
  expect(reacts(observed, [observed])).toBe(false);
});

it('sees no reaction in a program that prints the spoiled result', () => {
  const corrupted = capturedOutput('print-only-vector-add', 'corrupted');
  const observed = capturedOutput('print-only-vector-add', 'observed');
  expect(corrupted.output).not.toBe(observed.output);
  expect(reacts(corrupted, [observed])).toBe(false);
});

it.each(['-1.5e+06', '1.000,25', '.5', 'nan', '-inf', 'Infinity', '0x7ffe'])('masks %s as a number', (number) => {
  expect(reacts(printing(`sum = ${number}`), [printing('sum = 3')])).toBe(false);
});

it.each([
  ['✓', '✗'],
  ['válido', 'inválido'],
  ['ok ok', 'ok'],
  ['', 'error'],
])('tells "%s" from "%s"', (before, after) => {
  expect(reacts(printing(after), [printing(before)])).toBe(true);
});

it('ignores words that vary between undisturbed runs', () => {
  const controls = [printing('ok, fastest: naive'), printing('ok, fastest: tiled')];
  expect(reacts(printing('ok, fastest: tiled'), controls)).toBe(false);
  expect(reacts(printing('wrong, fastest: tiled'), controls)).toBe(true);
});

it('ignores where long output was cut, but not its verdict', () => {
  const kept = (number: string, verdict: string) => {
    const whole = `${`elemento ${number}\n`.repeat(20_000)}${verdict}`;
    return printing(`${whole.slice(0, keptOutputBytes)}\n${whole.slice(-keptOutputBytes)}`);
  };
  expect(reacts(kept('1003.25', 'fin'), [kept('2.5', 'fin')])).toBe(false);
  expect(reacts(kept('1003.25', 'mal'), [kept('2.5', 'fin')])).toBe(true);
});
