import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { wordsOfCode } from '../../core/messages/refusal-words.ts';
import { declineMessages } from '../../core/messages/service/service.ts';
import { tryLaterMessages } from '../../core/messages/service/try-later.ts';
import { fieldFaultsInSpanish } from '../../core/messages/service/validation.ts';
import { parseRubric } from '../../core/rubric/rubric.ts';
import { listFiles } from '../../workers/system/list-files.ts';

const paths = (await listFiles('services')).filter((path) => /(?<!\.test)\.ts$/.test(path) && !/generated/.test(path));
const sourceOf = (path: string) => readFileSync(join('services', path), 'utf8');
const found = (pattern: RegExp, among = paths) => among.flatMap((path) => [...sourceOf(path).matchAll(pattern)]);

it('has Spanish for every code that the API refuses with in English only', () => {
  // A sentence that starts with a value is made of words that were already chosen by language.
  const inEnglish = found(/new Refusal\(\s*\d+,\s*'([\w-]+)',\s*['"`][A-Z"]/g).map(([, code = '']) => code);
  const madeElsewhere = ['internal-error', 'secret-key', 'already-final', 'not-provisional', 'unknown-page'];
  expect(inEnglish.length).toBeGreaterThan(10);
  expect([...inEnglish, ...madeElsewhere].filter((code) => !wordsOfCode(code)?.es)).toEqual([]);
});

it('words every refusal by the rules of a course in two different languages', () => {
  const wordings = Object.entries({ ...declineMessages, ...tryLaterMessages });
  expect(wordings.filter(([, { es, en }]) => !es || !en || es === en)).toEqual([]);
});

it('has Spanish for every message of a refused field', () => {
  const schemas = paths.filter((path) => /(contract|schemas)\.ts$/.test(path));
  const messages = found(/'((?:must|has) [^']+)'/g, schemas).map(([, message = '']) => message);
  expect(messages.length).toBeGreaterThan(5);
  expect(messages.filter((message) => !fieldFaultsInSpanish[message])).toEqual([]);
});

it('words the mistakes of a rubric in Spanish', () => {
  expect(() => parseRubric('a: 1\na: 2', 'es')).toThrow('línea 2: esta clave está repetida');
  expect(() => parseRubric('a: 1', 'es')).toThrow('línea 1: a: no es una clave que vaya aquí');
});
