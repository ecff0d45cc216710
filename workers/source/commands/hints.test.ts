import { expect, it } from 'vitest';
import { engineTasks, idsOf } from '../../../core/tasks/tasks.ts';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import { noHints, parseHints, readHints } from './hints.ts';

const sample = `run:
  - ./bin/mm 64
tasks:
  gemm:
    kernel: matMul
    arguments: { A: input, 3: output }
`;
const meaning = {
  run: [{ command: './bin/mm 64', line: 2 }],
  tasks: {
    gemm: {
      kernel: 'matMul',
      line: 5,
      arguments: [
        { parameter: 'A', role: 'input' },
        { parameter: 3, role: 'output' },
      ],
    },
  },
};

it.each([
  ['warpgrade.yml', sample],
  ['warpgrade.yml', `${sample}\`\`\`\n`],
  ['Warpgrade.YAML', `\ufeff${sample.replaceAll('\n', '\r\n')}`],
  ['ec4/warpgrade.yml.txt', Buffer.from(`\ufeff${sample}`, 'utf16le')],
  ['.warpgrade.yml', sample.replaceAll(' ', '\u00a0').replace('matMul', '“lab::matMul<float>”')],
  ['warpgrade.yaml', sample.replace('tasks', 'Tasks').replace('gemm', 'GEMM').replace('input', 'Input')],
])('reads %s as it was saved', async (file, content) => {
  expect(await readHints(await temporaryFolder({ [file]: content }), [file])).toEqual({
    hints: { file, ...meaning },
    facts: [],
  });
});

it('takes one command without a list, and an empty file', () => {
  expect(parseHints('w', 'run: ./a 1').hints.run).toEqual([{ command: './a 1', line: 1 }]);
  expect(parseHints('w', '# nothing yet\n')).toEqual({ hints: { ...noHints, file: 'w' }, facts: [] });
});

it.each([
  ['a claimed result', `${sample}    status: correct`, 'unknown-word', 7, { word: 'status' }],
  ['an unknown task', sample.replace('gemm', 'matrix'), 'unknown-word', 4, { word: 'matrix' }],
  ['an unknown role', sample.replace('output', 'correct'), 'unknown-word', 6, { word: 'correct' }],
  ['position 0', sample.replace('3:', '0:'), 'shape', 6, {}],
  ['an alias', 'run: &a [x]\ntasks: *a', 'shape', 2, {}],
  ['a tab', 'tasks:\n\tgemm: {}', 'syntax', 2, { message: expect.stringMatching(/tab/i) }],
  ['a repeated key', 'run: a\nrun: b', 'syntax', 2, {}],
  ['a key repeated in another case', 'run: a\nRun: b', 'syntax', 2, {}],
  ['too many commands', `run: [${'a,'.repeat(17)}]`, 'too-many', 1, { limit: 16 }],
  ['too much text', '#'.repeat(20_000), 'too-large', 1, {}],
  ['deep nesting', '['.repeat(16_000), 'syntax', 1, {}],
])('refuses %s, and names the cause', (_, text, variant, line, values) => {
  expect(parseHints('w', text, idsOf(engineTasks))).toMatchObject({
    hints: noHints,
    facts: [{ code: 'invalid-hints', variant, line, values }],
  });
});
