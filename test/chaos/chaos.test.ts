import { expect, it, onTestFinished } from 'vitest';
import { compiledProgram } from '../support/compiled-program.ts';
import { planFaults } from './faults.ts';
import { runChaos } from './run-chaos.ts';

it('gives each acknowledged submission the grade of an undisturbed run, while everything is killed once', async () => {
  const { path: program, remove } = await compiledProgram('test/chaos/process.ts');
  onTestFinished(remove);
  const seed = 'short';
  const submissions = 10;
  const faults = planFaults(seed, 1, 800);
  const { problems, logged } = await runChaos({
    program,
    seed,
    submissions,
    grader: 'replaying',
    faults,
    patienceMs: 140_000,
  });
  expect(problems).toEqual([]);
  expect(logged.disturbed.get('worker ready')).toBe(3);
}, 360_000);
