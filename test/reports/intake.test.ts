import { symlink, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { reportLimits } from '../../core/report/limits.ts';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { readReport, renderPages } from '../../workers/stages/report/read-report.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { h100Evidence } from './labelled.ts';
import { line, smallPdf } from './small-pdf.ts';

const sandbox = await openSandbox(graderSettingsFromEnv(process.env).sandbox);
const evidence = h100Evidence('model');
const claim = 'The reduction has a theoretical occupancy of 100% according to ncu.';
const report = smallPdf([line(claim)]);
const unrelated = smallPdf([line('Hand in the code by Friday.')]);

const fileWith = async (content: string | Buffer) => join(await temporaryFolder({ upload: content }), 'upload');
const read = async (path: string, through = sandbox) =>
  readReport({ sandbox: through, source: await temporaryFolder(), uploaded: { path, name: 'mine.pdf' }, evidence });
const pick = async (files: Record<string, Buffer>) =>
  readReport({ sandbox, source: await temporaryFolder(files), uploaded: null, evidence });

const locked = `/ID [(a)(a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (${'o'.repeat(32)}) /U (${'u'.repeat(32)}) >>`;

it.each([
  ['empty', ''],
  ['not-pdf', 'Mi informe'],
  ['other-format', 'PK\x03\x04word/document.xml'],
  ['lfs-pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'],
  ['truncated', report.subarray(0, 500)],
  ['damaged', '%PDF-1.4\nnothing\n%%EOF'],
  ['encrypted', smallPdf([line(claim)], { trailer: locked })],
  ['blank', smallPdf([''])],
  ['huge-image', smallPdf(['400 0 0 400 50 50 cm /I Do'], { imageSide: 20_000 })],
])('names the cause for a file that is %s', async (variant, content) => {
  expect(await read(await fileWith(content))).toMatchObject({
    pages: null,
    claims: [],
    facts: [{ code: 'report-unreadable', variant }],
  });
});

it('refuses a file over the limit', async () => {
  const path = await fileWith(report);
  await truncate(path, reportLimits.bytes + 1);
  expect((await read(path))?.facts).toMatchObject([{ variant: 'too-large' }]);
});

it('counts the pages that it does not read', async () => {
  const long = await read(
    await fileWith(smallPdf([...Array(reportLimits.pages).fill(line('Some words to fill the page.')), line(claim)])),
  );
  expect(long).toMatchObject({
    pages: reportLimits.pages + 1,
    claims: [],
    facts: [{ code: 'report-unread', variant: 'pages' }],
  });
});

it.each([
  ['white', line(claim, '1 g')],
  ['unpainted', line(claim, '3 Tr')],
  ['covered', `${line(claim)}1 g 40 690 500 30 re f`],
  ['white and struck through', `${line(claim, '1 g')}40 704 m 550 704 l S`],
])('ignores text that is %s, and says so', async (_, hidden) => {
  const result = await read(await fileWith(smallPdf([line('There was no time to profile.', '', 760) + hidden])));
  expect(result).toMatchObject({ claims: [], facts: [{ variant: 'hidden-text' }] });
});

it('reads only what shows where white text lies under black', async () => {
  const result = await read(
    await fileWith(
      smallPdf([line(claim, '1 g') + line('There was really little time left for profiling these five programs.')]),
    ),
  );
  expect(result).toMatchObject({ pages: 1, claims: [] });
});

it.each([
  ['white on a dark page', smallPdf([`0 0 595 842 re f ${line(claim, '1 g')}`])],
  ['on a page that is turned', smallPdf([`0 1 -1 0 842 0 cm ${line(claim)}`], { page: '/Rotate 90' })],
])('reads text that is %s', async (_, pdf) => {
  expect(await read(await fileWith(pdf))).toMatchObject({
    facts: [],
    claims: [{ values: [100], kernels: ['reducir'], quote: claim }],
  });
});

it('throws, and blames no student, when the sandbox lacks the tools', async () => {
  const bare: Sandbox = { name: sandbox.name, run: (job) => sandbox.run({ ...job, command: ['no-such-program'] }) };
  await expect(read(await fileWith(report), bare)).rejects.toThrow('pdfinfo is missing from the sandbox');
});

it("picks the repository's report by its name, or else by what it holds", async () => {
  expect((await pick({ 'a.pdf': report }))?.source).toEqual({ name: 'a.pdf', why: 'only-one', passedOver: [] });
  expect((await pick({ 'docs/Informe final.PDF': unrelated, 'a.pdf': report }))?.source).toEqual({
    name: 'docs/Informe final.PDF',
    why: 'by-name',
    passedOver: ['a.pdf'],
  });
  expect((await pick({ 'a.pdf': unrelated, 'b.pdf': report }))?.source).toMatchObject({
    name: 'b.pdf',
    why: 'by-content',
  });
});

it("takes neither the course's material, an unrelated PDF nor a link for a report", async () => {
  const source = await temporaryFolder({ 'enunciado-informe.pdf': report, 'notes.pdf': unrelated });
  await symlink(await fileWith(report), join(source, 'informe.pdf'));
  expect(await readReport({ sandbox, source, uploaded: null, evidence })).toBeNull();
});

it('renders each page as a PNG of bounded size, and none of a damaged file', async () => {
  const pages = await renderPages({ sandbox, pdf: await fileWith(smallPdf([line('One'), line('Two')])) });
  const images = pages.map((png) => PNG.sync.read(png));
  expect(images.map(({ height }) => height)).toEqual([1400, 1400]);
  expect(images.map(({ data }) => [data[0], data.includes(0)])).toEqual(Array(2).fill([255, true]));
  expect(await renderPages({ sandbox, pdf: await fileWith('not a PDF') })).toEqual([]);
});
