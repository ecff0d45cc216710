import { type Context, createContext, useContext } from 'react';
import type { Lang, Localised } from '../../core/language.ts';

export const LangContext: Context<Lang> = createContext<Lang>('es');
export const useLang = (): Lang => useContext(LangContext);

export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** Looks words up in one table of the catalogue, in the reader's language, and fills their `{name}` gaps. */
export function useWords<Key extends string | number>(table: Record<Key, Localised>): Translate<Key> {
  const lang = useLang();
  return (key, values = {}) =>
    table[key][lang].replace(/\{(\w+)\}/g, (gap, name: string) => String(values[name] ?? gap));
}
