import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Localised } from '../../language.ts';

const files = readdirSync(new URL('.', import.meta.url)).filter((name) => !name.endsWith('.test.ts'));
// `{detail}` is ignored, because the English of a refusal is often nothing but the API's own sentence.
const gaps = (text: string) => [...new Set(text.match(/\{(?!detail)\w+\}/g))].sort().join();

it.each(files)('words everything in %s in both languages, with the same values', async (name) => {
  const tables: Record<string, Record<string, Localised>> = await import(new URL(name, import.meta.url).href);
  const entries = Object.values(tables).flatMap((table) => Object.entries(table));
  expect(entries.length).toBeGreaterThan(0);
  expect(entries.filter(([, { es, en }]) => !es || !en || gaps(es) !== gaps(en))).toEqual([]);
});
