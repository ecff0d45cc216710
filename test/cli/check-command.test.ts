import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { filesOf } from '../../core/pack/pack.ts';
import { checkCommand } from '../../services/cli/check-command.ts';
import { openSandbox, sandboxSettingsFromEnv } from '../../workers/sandbox/open-sandbox.ts';
import { openUnconfined } from '../../workers/sandbox/unconfined/unconfined.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { sampleSolution } from '../support/sample-evidence.ts';
import { evidenceFor } from '../support/sample-pack.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const examplePack = join(packageRoot, 'examples/new-pack');
const warpgrade = (cwd: string, ...args: string[]) =>
  execa('node', [join(packageRoot, 'dist/services/cli/main.js'), ...args], { cwd, reject: false });

it('shows findings on their lines and no grade, on a machine with no sandbox', async () => {
  const right = await readFile(join(examplePack, 'solution/main.cu'), 'utf8');
  const top = await temporaryFolder({ 'lab 1/main.cu': right.replace('i < n) {', 'i <= n) {') });
  const options = ['--pack', examplePack, '--lang', 'en', '--sarif', 'out.sarif', '--no-sandbox'];
  const { exitCode, stdout } = await warpgrade(top, 'check', 'lab 1', ...options);
  expect(stdout).toMatch(/What to fix\n +main\.cu:15 .* out-of-bounds\n +15 │ float difference/);
  expect(stdout).not.toMatch(/\/100|level|at most|Total/);
  expect(exitCode).toBe(1);
  const [{ results }] = JSON.parse(await readFile(join(top, 'out.sarif'), 'utf8')).runs;
  const physicalLocation = { artifactLocation: { uri: 'lab%201/main.cu' }, region: { startLine: 15 } };
  expect(results[0]).toMatchObject({ ruleId: 'out-of-bounds', level: 'error', locations: [{ physicalLocation }] });
});

it('runs the visible tests and leaves the task undecided, when the pack comes without its reference', async () => {
  const description = (await readFile(join(examplePack, 'pack.yml'), 'utf8')).replace('quality', 'tests');
  const top = await temporaryFolder({
    'main.cu': await readFile(join(examplePack, 'solution/main.cu')),
    'lab.zip': Buffer.from(zipSync({ 'pack.yml': Buffer.from(description), 'tests/a.out': Buffer.from('DONE') })),
  });
  const { stdout } = await warpgrade(top, 'check', '--pack', 'lab.zip', '--lang', 'en', '--lane', 'cpu');
  expect(stdout).toMatch(
    /Squared difference +unrecognised.*test-failed.*without their reference: squared-difference$/s,
  );
});

it.each([['--pack=no-such-pack'], ['--no-such-option']])(
  'exits with 2 when %s keeps it from checking',
  async (option) => {
    expect(await warpgrade(await temporaryFolder(), 'check', option)).toMatchObject({ exitCode: 2, stdout: '' });
  },
);

async function checkWith(changes: object, solutions = [sampleSolution('vector-add')]) {
  const folder = await temporaryFolder({
    'add.cu': 'add',
    'pack/pack.yml': 'tasks: { vector-add: , gemm: { weight: 0 } }\ncode: { criteria: [correctness, speed, hand] }',
    'pack/solution/main.cu': 'canary',
    'pack/tests/hidden/a.out': 'canary',
  });
  const seen = { work: [], ofPack: [], seed: '' };
  const grader = {
    ...preparedGrader(),
    build: async (source) => seen.work.push(...(await listFiles(source))),
    async examine(_built, seed, { pack }) {
      Object.assign(seen, { seed, ofPack: [...filesOf(pack).keys()] });
      return evidenceFor(pack, solutions, changes);
    },
  };
  const terminal = { colour: false, columns: 100, print() {}, tell() {} };
  const environment = { env: {}, terminal, openGrader: async () => grader };
  return { verdict: await checkCommand(folder, { lang: 'es', pack: join(folder, 'pack') }, environment), ...seen };
}

it('uses only the public part and a new seed, and does not take the pack for the work', async () => {
  const [first, second] = [await checkWith({}), await checkWith({})];
  expect(first).toMatchObject({ verdict: 'clean', work: ['add.cu'], ofPack: ['pack.yml'] });
  expect(first.seed).not.toBe(second.seed);
});

it('tells a task that is missing from one that is undecided', async () => {
  const why = { code: 'unrecognised', variant: 'no-match', values: {}, file: 'add.cu', line: 1 };
  const unaccounted = [{ kernel: 'add', resembles: ['vector-add'], why }];
  expect(await checkWith({}, [])).toMatchObject({ verdict: 'faulty' });
  expect(await checkWith({ unaccounted }, [])).toMatchObject({ verdict: 'undecided' });
});

it('ends an unconfined job with all that it started, at its end or at its time limit', async () => {
  const sandbox = await openUnconfined(sandboxSettingsFromEnv(process.env), await temporaryFolder());
  const collectInto = await temporaryFolder();
  const leaving = '(setsid sleep 600 &); echo 1 >/out/a; stat -c %s /out/a; exit 7';
  expect(await sandbox.run({ command: ['bash', '-c', leaving], collectInto })).toMatchObject({
    exitCode: 7,
    stdout: '2\n',
  });
  expect(await listFiles(collectInto)).toEqual(['a']);
  expect(await sandbox.run({ command: ['sleep', '600'], limits: { timeMs: 300 } })).toMatchObject({
    stoppedBy: 'time',
  });
});

it('lets no setting and no other command do without a sandbox', async () => {
  expect(() => sandboxSettingsFromEnv({ WARPGRADE_SANDBOX: 'none' })).toThrow('Invalid sandbox settings');
  await expect(openSandbox(sandboxSettingsFromEnv({ PATH: await temporaryFolder() }))).rejects.toThrow('there is none');
  expect((await warpgrade(packageRoot, 'grade', '.', '--no-sandbox')).stderr).toContain('unknown option');
});
