import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { type Evidence, evidenceSchema } from '../../core/evidence/evidence.ts';
import { profileFile, type Study } from '../../core/evidence/study.ts';
import type { Lang } from '../../core/language.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { gradeCommand } from '../../services/cli/grade-command.ts';
import { savePage } from '../../services/cli/save-page.ts';
import { captured } from '../support/captured-tools.ts';
import { preparedEvidence, preparedGrader } from '../support/prepared-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const terminal = { colour: false, columns: 100, print() {}, tell() {} };
const flawed = () => evidenceSchema.parse(JSON.parse(captured('evidence/flawed.json')));
const timing = (median: number) => ({ median, low: median * 0.95, high: median * 1.1 });

// Round figures, so that what the captions say can be worked out by hand.
const study: Study = {
  version: 1,
  device: { name: 'Prepared', architecture: 'sm_90' },
  roofline: { bandwidth: 2000, single: 50_000, double: 25_000 },
  hasProfile: false,
  kernels: [
    {
      task: 'vector-add',
      kernel: 'add',
      launchBounds: { threads: 256, blocks: 8, registers: 12, spillBytes: 24, theoreticalOccupancy: 100 },
      notTimed: null,
      timed: {
        size: 'n=10000000',
        sweep: [
          { block: [128, 1, 1], own: false, time: timing(80_000) },
          { block: [256, 1, 1], own: true, time: timing(120_000) },
          { block: [512, 1, 1], own: false, time: null },
        ],
        own: timing(120_000),
        tuned: timing(60_000),
        flops: 1e7,
        bytes: 12e7,
        precision: 'single',
      },
    },
  ],
};

async function pageOf(
  evidence: Evidence,
  { source = 'examples/flawed', lang = 'en' as Lang, run = async () => study },
) {
  const file = join(await temporaryFolder(), 'grade.html');
  const grade = score(evidence, defaultRubric, [], lang);
  await savePage(file, { subject: 'a submission', source, grade, study: run }, terminal);
  const html = await readFile(file, 'utf8');
  return { grade, html, text: html.replace(/<[^>]*>/g, '').replaceAll('\u00a0', ' ') };
}

it('saves the page and its profile side by side, after printing the grade', async () => {
  const folder = await temporaryFolder({ 'add.cu': 'add' });
  const printed = [] as string[];
  const grader = preparedGrader();
  grader.study = async (_built, _seed, _evidence, into) => {
    await writeFile(join(into, profileFile), `after ${printed.length} grade`);
    return { ...study, hasProfile: true };
  };
  const environment = {
    env: {},
    terminal: { ...terminal, print: printed.push.bind(printed) },
    openGrader: async () => grader,
  };
  await gradeCommand(folder, { lang: 'es', html: join(folder, 'mi nota.html') }, environment);
  expect(await readFile(join(folder, 'mi nota.ncu-rep'), 'utf8')).toBe('after 1 grade');
  expect(await readFile(join(folder, 'mi nota.html'), 'utf8')).toContain('href="mi%20nota.ncu-rep"');
});

it('carries a failing case in the link that downloads it', async () => {
  const evidence = flawed();
  evidence.solutions[0].facts.push({
    code: 'wrong-result',
    variant: 'differs',
    file: null,
    line: null,
    values: {},
    failingCase: '"<b>ñ',
  });
  const { grade, html } = await pageOf(evidence, {});
  const [, name, source] = /<a download="([^"]+)" href="data:text\/plain;charset=utf-8,([^"]+)"/.exec(html);
  expect(grade.findings.map(({ failingCase }) => failingCase)).toContainEqual({
    name,
    source: decodeURIComponent(source),
  });
});

it.each(['es', 'en'] as const)(
  'needs nothing outside itself, leaves no gap unfilled and no link dead in %s',
  async (lang) => {
    const { html } = await pageOf(flawed(), { lang });
    expect(html.match(/<script|<link|\bsrc=|url\(|@import| style=/g)).toBeNull();
    expect(html.replace(/<code>.*?<\/code>/g, '').match(/NaN|undefined|\{[a-z]+\}/g)).toBeNull();
    const targets = [...html.matchAll(/href="([^"]*)"/g)].map(([, href = '']) => href);
    expect(targets.length).toBeGreaterThan(15);
    expect(targets.filter((href) => !html.includes(`id="${href.slice(1)}"`))).toEqual([]);
  },
);

it('reads each chart out in words', async () => {
  const { text } = await pageOf(flawed(), {});
  expect(text).toContain('Fastest: 128, 80 µs. Not timed (×), because the result is no longer right: 512.');
  expect(text).toContain('83 GFLOP/s, 50 % of what memory allows');
  expect(text).toContain('takes 2 times as long as ours');
  expect(text).toMatch(/__launch_bounds__\(256, 8\) registers go from \d+ to 12.*24 bytes a thread spill/);
  expect(text).toContain('Your kernel: 2 KiB → 100 %');
});

it('says what would reach the next level, and what a line costs', async () => {
  const evidence = flawed();
  const traffic = { requests: 10, lanes: 320, bytes: 1280, transactions: 320, fewestTransactions: 40 };
  evidence.solutions[0]?.measurements?.lines.push({ file: 'src/gemm.cu', line: 21, access: 'global-load', ...traffic });
  const { text } = await pageOf(evidence, {});
  expect(text).toContain(`To reach level 4: ${defaultRubric.code.criteria.launch.levels[4].en}`);
  expect(text).toContain('Global load · 32/32 lanes · sectors: 32 (fewest 4)');
});

it('keeps the grade when the study fails, and says why charts are missing', async () => {
  const { text } = await pageOf(flawed(), { run: () => Promise.reject(new Error('the engine is down')) });
  expect(text).toContain('because the grader failed: the engine is down');
  expect(text).toContain('Occupancy by registers');
});

it("shows markup in a student's names and files as text, and leaves out what is too large", async () => {
  const markup = '<img onerror=alert(1)>';
  const source = await temporaryFolder({
    [`${markup}.cu`]: `// ${markup}\u202e`,
    'data.h': Buffer.alloc(2 ** 21, 'x'),
  });
  const { html, text } = await pageOf(preparedEvidence(markup), { source });
  expect(html).not.toMatch(/<img|\u202e/);
  expect(text.split('&lt;img onerror=alert(1)&gt;').length).toBeGreaterThan(3);
  expect(text).toContain('Left out for their size or number: data.h');
});
