// Defaults are filled in before anything is validated. So these functions pass on a value of the wrong shape as it is,
// and the schema then names it.

import { isPlainObject } from 'es-toolkit';
import { langs } from '../language.ts';

export type Table = Record<string, unknown>;

export const tableOf = (value: unknown): Table => (isPlainObject(value) ? value : {});

/** Completes a table, or makes one where the file has none. */
export function completed(given: unknown, complete: (table: Table) => Table): unknown {
  return given === undefined || given === null || isPlainObject(given) ? complete(tableOf(given)) : given;
}

export const over = (defaults: unknown, given: unknown): unknown =>
  completed(given, (table) => ({ ...tableOf(defaults), ...table }));

/** One string, or a map of any languages, as text in each of ours. */
export function inEachLanguage(given: unknown): unknown {
  const texts = typeof given === 'string' || typeof given === 'number' ? { en: String(given) } : given;
  if (!isPlainObject(texts)) return given;
  const isLanguage = (key: string): boolean => /^[a-z]{2,3}([-_][A-Za-z0-9]{2,8})*$/.test(key);
  const keys = Object.keys(texts).filter((key) => isLanguage(key) && texts[key] !== null);
  const textIn = (lang: string) => texts[keys.find((key) => key.split(/[-_]/)[0] === lang) ?? ''];
  const fallback = textIn('en') ?? textIn('es') ?? texts[keys[0] ?? ''];
  // An unquoted comma in braces cuts a text short and leaves a stray key, which has to be reported.
  const strays = Object.entries(texts).filter(([key]) => !keys.includes(key));
  return Object.fromEntries([...strays, ...langs.map((lang) => [lang, texts[lang] ?? textIn(lang) ?? fallback])]);
}

/** A list of names is short for a table in which each name has an empty entry. */
export function namesAsTable(given: unknown): unknown {
  if (!Array.isArray(given)) return given;
  return Object.fromEntries(given.flatMap((one) => (isPlainObject(one) ? Object.entries(one) : [[String(one), null]])));
}

/** Sorts entries by their `position`, else as in `usualOrder`, else as they were written, and numbers them afresh. */
export function inOrder(entries: Table, usualOrder: string[]): Table {
  const rank = ([id, entry]: [string, unknown]): number => {
    const { position } = tableOf(entry);
    if (typeof position === 'number') return position;
    return usualOrder.includes(id) ? usualOrder.indexOf(id) : Number.MAX_SAFE_INTEGER;
  };
  const sorted = Object.entries(entries).sort((a, b) => rank(a) - rank(b));
  return Object.fromEntries(
    sorted.map(([id, entry], position) => [id, completed(entry, (table) => ({ ...table, position }))]),
  );
}
