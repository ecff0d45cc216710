import { expect, it } from 'vitest';
import type { Sandbox } from '../../../sandbox/job/sandbox.ts';
import { sanitizerOptions, sanitizerProblem } from './sanitizer-options.ts';

const lineFor = (version: string): string => sanitizerOptions(version, 'racecheck', '/out/report', 200).join(' ');

it.each(['2022.4.1', '2023.1.1', '2023.2.2.0'])('gives --xml a value for %s', (version) => {
  expect(lineFor(version)).toContain('--xml yes --save');
});

it.each(['2023.3.0.0', '2023.10.0', '2024.1.1.0', '2025.3.1.0', 'unknown'])('leaves --xml bare for %s', (version) => {
  expect(lineFor(version)).toContain('--xml --save');
});

it('pads allocations and hides API errors under memcheck only', () => {
  const common = '--xml --save /out/report --print-limit 200 --show-backtrace device';
  expect(lineFor('2025.3.1.0')).toBe(`--tool racecheck ${common}`);
  expect(sanitizerOptions('2025.3.1.0', 'memcheck', '/out/report', 200).join(' ')).toBe(
    `--tool memcheck ${common} --report-api-errors no --padding 65536`,
  );
});

/** Answers as 2024.1.1 does, which takes only a bare `--xml`. */
const withNewSanitizer: Sandbox = {
  name: 'bubblewrap',
  async run({ command }) {
    const isRefused = command.includes('yes');
    const stderr = isRefused ? 'compute-sanitizer: extra yes detected on the input command line\nUsage' : '';
    return { exitCode: isRefused ? 255 : 0, stoppedBy: null, stdout: '', stderr, truncated: false };
  },
};

it('finds no problem with a tool that takes its options', async () => {
  expect(await sanitizerProblem(withNewSanitizer, '2024.1.1.0')).toBeNull();
});

it('passes on the complaint of a tool that refuses them', async () => {
  expect(await sanitizerProblem(withNewSanitizer, '2023.2.2.0')).toMatch(/refuses .*extra yes .* command line\)\.$/);
});

it('names the oldest version that will do', async () => {
  expect(await sanitizerProblem(withNewSanitizer, '2021.3.1')).toContain('2021.3.1 is too old: 2022.3 or later');
});
