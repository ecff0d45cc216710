import { expect, it } from 'vitest';
import {
  capturedRun,
  crashed,
  passed,
  playingBack,
  sanitizerVersion,
  trialOf,
} from '../../../../test/support/captured-tools.ts';
import { type Check, checks, type Inspection } from '../../lane.ts';
import { inspect } from './inspect.ts';

const gemm = '_Z11multiplicarPKfS0_Pfiii';
const dotProduct = '_Z13productoPuntoPKfS0_Pfi';
const reduction = '_Z7reducirPKfPfi';
const namesake = '_Z11multiplicarPKdS0_Pdiii';
const sharesLines = '_Z12multiplicar2PKfS0_Pfiii';
const files: Record<string, string> = {
  [gemm]: 'src/gemm.cu',
  [sharesLines]: 'src/gemm.cu',
  [namesake]: 'old/gemm.cu',
  [reduction]: 'src/reduccion.cu',
};
const cleanReport = capturedRun('initcheck-clean.xml').report;
const clean = (kernels: string[]) => ({ report: cleanReport, results: kernels.map(() => passed) });
const gemmRace = capturedRun('racecheck-gemm.xml');

/** Trials of the same kernel share a subject. */
function inspectionsOf(check: Check, kernels: string[]): Inspection[] {
  const subjects = new Map(kernels.map((kernel) => [kernel, {}]));
  return kernels.map((kernel) => ({
    check,
    subject: subjects.get(kernel) ?? {},
    trial: trialOf(kernel),
    hasCodeAt: ({ file }) => file === files[kernel],
  }));
}

it('needs one process for each check when all is clean', async () => {
  const { setup, asked } = playingBack(clean);
  const all = checks.flatMap((check) => inspectionsOf(check, [gemm, dotProduct, reduction]));
  expect(await inspect(setup, sanitizerVersion, all)).toEqual(Array(12).fill([]));
  const tools = asked.map(({ job: { command } }) => command[command.indexOf('--tool') + 1]);
  expect(tools.sort()).toEqual([...checks].sort());
});

const together = capturedRun('racecheck-gemm-among-others.xml');

it('charges a race to the only subject that it can belong to, with no second run', async () => {
  const { setup, asked } = playingBack(() => together);
  const [first, ...others] = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', together.kernels));
  expect(first).toMatchObject([22, 21].map((line) => ({ kind: 'race', at: { file: 'src/gemm.cu', line } })));
  expect(others).toEqual(Array(5).fill([]));
  expect(asked).toHaveLength(1);
});

it('runs alone the trials of several subjects that a race may belong to, and blames only the one that shows it', async () => {
  const { setup, asked } = playingBack((kernels) =>
    kernels.includes(gemm) ? { ...clean(kernels), report: gemmRace.report } : clean(kernels),
  );
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [sharesLines, gemm, reduction]));
  expect(found.map((hazards) => hazards?.length)).toEqual([0, 2, 0]);
  expect(asked).toHaveLength(3);
});

it('tells kernels of the same name apart by their lines, with no second run', async () => {
  const { setup, asked } = playingBack((kernels) => ({ ...clean(kernels), report: gemmRace.report }));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [namesake, gemm]));
  expect(found.map((hazards) => hazards?.length)).toEqual([0, 2]);
  expect(asked).toHaveLength(1);
});

it("does not charge a kernel for a race in another's helper of the same name", async () => {
  const report = gemmRace.report.replaceAll('multiplicar', 'reducir');
  const { setup } = playingBack((kernels) => ({ ...clean(kernels), ...(kernels.includes(gemm) && { report }) }));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [reduction, gemm]));
  expect(found.map((hazards) => hazards?.length)).toEqual([0, 2]);
});

it('runs racecheck again with all its room when the hazards may not have fitted', async () => {
  const crowded = gemmRace.report.replace('<count>320<', '<count>99000<');
  const reduced = capturedRun('racecheck-reduction.xml').report;
  const answers = [
    gemmRace.report.replace('</ComputeSanitizerOutput>', reduced.slice(reduced.indexOf('<record>'))),
    crowded,
  ];
  const { setup, asked } = playingBack((kernels) => ({ ...clean(kernels), report: answers.pop() }));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm, reduction]));
  expect(found.map((hazards) => hazards?.length)).toEqual([2, 1]);
  expect(asked.map(({ job }) => job.env?.NV_COMPUTE_SANITIZER_MAX_RACECHECK_HAZARDS)).toEqual(['100000', undefined]);
});

it('charges an invalid access to the trial that memcheck stopped at', async () => {
  const run = capturedRun('memcheck-vector-add.xml');
  const { setup, asked } = playingBack(() => run);
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('memcheck', run.kernels));
  expect(found.map((hazards) => hazards?.length)).toEqual([...Array(13).fill(0), 3, 0]);
  expect(found[13]?.[0]).toMatchObject({ kind: 'out-of-bounds', at: { file: 'src/suma.cu', line: 10 } });
  expect(asked).toHaveLength(1);
});

it('goes on with the other kernels after memcheck stops', async () => {
  const run = capturedRun('memcheck-gemm.xml');
  const { setup, asked } = playingBack((kernels) => (kernels.includes(gemm) ? run : clean(kernels)));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('memcheck', run.kernels));
  expect(found.map((hazards) => hazards?.length)).toEqual([0, 0, 0, 0, 3, ...Array(10).fill(0)]);
  expect(asked[1]?.kernels).toEqual(run.kernels.slice(6));
});

it('does not clear a kernel whose records had no room in a full report', async () => {
  const record = /<record>.*?<\/record>/s.exec(gemmRace.report)?.[0] ?? '';
  const full = `<ComputeSanitizerOutput>${record.repeat(200)}</ComputeSanitizerOutput>`;
  const { setup } = playingBack((kernels) => {
    const report = kernels.includes(gemm) ? full : capturedRun('racecheck-reduction.xml').report;
    return { ...clean(kernels), report };
  });
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm, reduction]));
  expect(found.map((hazards) => hazards?.[0]?.at?.file)).toEqual(['src/gemm.cu', 'src/reduccion.cu']);
});

it('tries every trial alone when a record names a function that is no kernel', async () => {
  const report = gemmRace.report.replaceAll('multiplicar', 'loadTile');
  const { setup } = playingBack((kernels) => ({ ...clean(kernels), ...(kernels.includes(gemm) && { report }) }));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [dotProduct, gemm]));
  expect(found.map((hazards) => hazards?.length)).toEqual([0, 2]);
});

it.each([
  ['saw no launch', { report: cleanReport, results: [] }],
  ['wrote no report', { results: [passed, passed] }],
  ['left an empty report', { report: '', results: [passed, passed] }],
])('does not call a kernel clean when the sanitizer %s', async (_, run) => {
  const { setup } = playingBack(() => run);
  expect(await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm, reduction]))).toEqual([null, null]);
});

it('leaves undecided a trial that crashed with no record, and decides the rest', async () => {
  const { setup } = playingBack((kernels) =>
    kernels[0] === gemm ? { report: cleanReport, results: [crashed] } : clean(kernels),
  );
  expect(await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm, reduction]))).toEqual([null, []]);
});

it('keeps the hazards of a report cut short', async () => {
  const report = gemmRace.report.slice(0, gemmRace.report.indexOf('</record>') + 200);
  const { setup } = playingBack(() => ({ report, results: [] }));
  expect(await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm]))).toMatchObject([
    [{ at: { line: 22 } }],
  ]);
});

it('does not call a kernel clean when the report is cut within its first record', async () => {
  const { setup } = playingBack(() => ({ ...gemmRace, report: gemmRace.report.slice(0, 300) }));
  expect(await inspect(setup, sanitizerVersion, inspectionsOf('racecheck', [gemm]))).toEqual([null]);
});

it('does not repeat a trial that timed out with no record, and goes on with the rest', async () => {
  const timedOut = { report: cleanReport, results: [passed, { ...passed, status: 'timeout' }] };
  const { setup, asked } = playingBack((kernels) => (kernels.includes(gemm) ? timedOut : clean(kernels)));
  const found = await inspect(setup, sanitizerVersion, inspectionsOf('initcheck', [dotProduct, gemm, reduction]));
  expect(found).toEqual([[], null, []]);
  expect(asked.map(({ kernels }) => kernels.length)).toEqual([3, 1]);
});
