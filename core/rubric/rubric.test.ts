import { isPlainObject } from 'es-toolkit';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { defaultRubric, defaultRubricText, parseRubric, RubricError, storedRubric } from './rubric.ts';

const lineOf = (text: string) => defaultRubricText.slice(0, defaultRubricText.indexOf(text)).split('\n').length;

/** Postgres gives back an object's keys in another order. */
const throughDatabase = (rubric: object, without: string[] = []): unknown =>
  JSON.parse(JSON.stringify(rubric), (key, value) => {
    if (without.includes(key)) return undefined;
    return isPlainObject(value) ? Object.fromEntries(Object.entries(value).reverse()) : value;
  });

it('survives being stored, with its tasks and criteria in their order', () => {
  const rubric = parseRubric('tasks: [gemm, vector-add]\ncode: { criteria: [quality, correctness] }');
  const stored = storedRubric(throughDatabase(rubric));
  expect(stored).toEqual(rubric);
  expect(Object.keys({ ...stored.tasks, ...stored.code.criteria }).join()).toBe('gemm,vector-add,quality,correctness');
  expect(parseRubric(stringify(rubric))).toEqual(rubric);
});

it('reads a rubric that was stored before there were packs', () => {
  const released = throughDatabase(parse(defaultRubricText), ['sharedMemory']);
  expect(storedRubric(released)).toEqual(defaultRubric);
  expect(parseRubric(stringify(released))).toEqual(defaultRubric);
});

it('reads a file saved on Windows', () => {
  expect(parseRubric(`\uFEFF${defaultRubricText.replaceAll('\n', '\r\n')}`)).toEqual(defaultRubric);
});

it.each([
  ['carriage returns alone', defaultRubricText.replaceAll('\n', '\r')],
  ['a code fence', `\`\`\`yaml\n${defaultRubricText}\`\`\`\n`],
  ['no-break spaces', defaultRubricText.replaceAll(' ', '\u00a0')],
])('reads a file pasted with %s', (_, text) => {
  expect(parseRubric(text)).toEqual(defaultRubric);
});

it.each([
  ['device-leak: 2', 'device-leek: 2', 'code.criteria.memory.caps.device-leek: no finding has this code'],
  ['device-leak: 2', 'device-leak: 5', 'code.criteria.memory.caps.device-leak: '],
  ['weight: 0.5', 'weight: 0,500', 'tasks.vector-add.weight: '],
  ['acceptCmake: false', 'acceptCMake: true', 'settings.acceptCMake: is not a key'],
  ['{ es: Reducción, en: Reduction }', '{ es: Reducción, suma }', 'tasks.reduction.title.suma: is not a key'],
  ['  sharedReuse: 2', '\tsharedReuse: 2', ''],
])('names the place when %j becomes %j', (from, to, message) => {
  expect(() => parseRubric(defaultRubricText.replace(from, to))).toThrow(`line ${lineOf(from)}: ${message}`);
});

it.each(['weight: 0,5', 'weight: "0.5"'])('reads %s as a number', (typed) => {
  expect(parseRubric(defaultRubricText.replace('weight: 0.5', typed))).toEqual(parseRubric(defaultRubricText));
});

it('refuses points that do not add up', () => {
  expect(() => parseRubric(defaultRubricText.replace('points: 25', 'points: 30'))).toThrow(/code.criteria: .* 105/);
});

it('refuses text that was not saved as UTF-8', () => {
  const text = Buffer.from(defaultRubricText, 'latin1').toString('utf8');
  expect(() => parseRubric(text)).toThrow(`line ${lineOf('Convolución 2D')}: save the file as UTF-8`);
});

it('refuses an empty file', () => {
  expect(() => parseRubric('# Later\n')).toThrow('the file is empty');
});

it.each(['', '- 1', 'version: *nothing', 'version: 1\nversion: 1'])('refuses %j', (text) => {
  expect(() => parseRubric(text)).toThrow(RubricError);
});
