import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { fillWorksheet } from '../../services/connections/systems/moodle/worksheet.ts';

const sample = new TextDecoder().decode(readFileSync(new URL('samples/worksheet.csv', import.meta.url)));
const members = [57, 58].map((personId) => ({ personId, login: `202600${personId}`, email: null, lmsId: null }));
const fill = (text: string) =>
  fillWorksheet(text, members, async (id) => (id === 57 ? { points: 87.5, outOf: 100, lines: ['a < b', 'c'] } : null));

it('fills a grade and its feedback, and leaves out the rows that Moodle must not save again', async () => {
  const [header, filled = []]: string[][] = parse(sample);
  Object.assign(filled, { 5: '17.5', 11: '<p>a &#60; b<br>c</p>' });
  expect(parse((await fill(sample)).csv, { bom: true })).toEqual([header, filled]);
});

it('defuses a formula that a student typed', async () => {
  const { csv } = await fillWorksheet(sample, members, async () => ({ points: 1, outOf: 1, lines: [] }));
  expect(parse(csv, { bom: true })[2]?.[9]).toBe("'=1+1");
});

it("keeps a teacher's words on both sides of our earlier feedback, in a sheet that Moodle wrote", async () => {
  const text = new TextDecoder().decode(readFileSync(new URL('samples/worksheet-regrade.csv', import.meta.url)));
  const ana = { personId: 1, login: null, email: 'ana@example.edu', lmsId: null };
  const { csv, rows } = await fillWorksheet(text, [ana], async () => ({
    points: 9,
    outOf: 10,
    lines: ['Código: 90/100'],
  }));
  expect(rows[0]).toMatchObject({ grade: 18, replaces: '17,06' });
  expect(parse(csv, { bom: true })[1]?.at(-1)).toMatch(/^<p>Código: 90\/100<\/p>Ven a tutoría\.\s+Falla si i &#60;n$/);
});

const english = 'Identifier;ID number;Grade;Maximum Grade;Grade can be changed;Last modified (grade)\r\n';

it('reads English headers, semicolons and decimal points, and passes over what is locked or repeated', async () => {
  const outcomes = async (rows: string) =>
    (await fill(english + rows)).rows.map(({ outcome, grade }) => grade ?? outcome);
  expect(await outcomes('Participant 1;20260057;;10.00;Yes;-\r\n;;;;;\r\n')).toEqual([8.75]);
  expect(await outcomes('Participant 1;20260057;;10.00;No;-')).toEqual(['locked']);
  expect(await outcomes('Participant 1;20260057;;10;Yes;-\nParticipant 2;20260057;;10;Yes;-')).toEqual([
    'ambiguous',
    'ambiguous',
  ]);
});

it.each([
  [`${english}Participant 1;20260057;;1.000;Yes;-`, 'bad-maximum', '2: "1.000"'],
  [`${english}Participant 1;20260057`, 'malformed', 'line 2'],
  [`${english};20260057;;10;Yes;-`, 'malformed', 'Identifier'],
  [english.replace('ID number', 'Full name'), 'missing-column', 'Email address'],
  [english.replace('ID number', 'Grade'), 'repeated-column', 'Grade'],
])('names what is wrong with %j', async (text, code, detail) => {
  await expect(fill(text)).rejects.toMatchObject({ code, message: expect.stringContaining(detail) });
});

it("names a grade that it replaces, and keeps the teacher's feedback through a second fill", async () => {
  const marks = async () => ({ points: 50, outOf: 100, lines: ['Detalle: https://g.edu/status/1.key'] });
  const first = await fillWorksheet(sample, members, marks);
  expect(first.rows.map(({ replaces }) => replaces)).toEqual([null, '12,50', null]);
  const second = await fillWorksheet(first.csv.slice(1), members, marks);
  expect(second.rows.map(({ replaces }) => replaces)).toEqual([null, null]);
  expect(parse(second.csv, { bom: true })[2]?.[11]).toBe('<p>Detalle: https://g.edu/status/1.key</p>Revisado en clase');
});
