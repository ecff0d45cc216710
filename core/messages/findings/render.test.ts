import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { sampleFact } from '../../../test/support/sample-evidence.ts';
import { catalogue, findingWordings } from './catalogue.ts';
import { renderFact } from './render.ts';

const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();

it.each(Object.entries(catalogue))('words %s in both languages, with the same values', (_key, { es, en }) => {
  for (const part of ['message', 'hint'] as const) {
    expect(es[part]).not.toBe(en[part]);
    expect(placeholders(es[part])).toEqual(placeholders(en[part]));
  }
});

it('has every finding in the manual', () => {
  const manual = readFileSync(new URL('../../../docs/rubric.md', import.meta.url), 'utf8');
  expect(Object.keys(findingWordings).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});

it('puts identifiers into words', () => {
  const fact = sampleFact('out-of-bounds/global', { size: 1001, access: 'write' });
  expect(renderFact(fact, 'es').message).toContain('1001, un hilo escribe fuera');
  expect(renderFact(sampleFact('unchecked-call/some', { call: '<<<>>>' }), 'en').message).toContain(
    'the kernel launch',
  );
});

it('says in words that an element was never written', () => {
  const fact = sampleFact('wrong-result/differs', { size: 8, index: 7, expected: 6, got: '—' });
  expect(renderFact(fact, 'en').message).toContain('is "never written" and should be 6');
});

it('keeps enough digits to tell two floats apart', () => {
  const fact = sampleFact('imprecise-result', { size: 8, index: 0, expected: 1, got: Math.fround(1 + 2 ** -23) });
  expect(renderFact(fact, 'en').message).toContain('1.00000012 rather than 1:');
});

it("strips control characters from a student's text, and does not expand it", () => {
  const fact = sampleFact('build-failed', { message: '\u001b[2J{message}\0\n$&\u202e' });
  expect(renderFact(fact, 'en').message).toBe('The build fails: [2J{message} $&');
});

it.each(['new-code/new-variant', 'constructor'])('renders the unknown key %s', (key) => {
  expect(renderFact(sampleFact(key, { n: 3 }), 'en').message).toBe(`The grader recorded: ${key} n=3.`);
});
