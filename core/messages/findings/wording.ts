import type { Localised } from '../../language.ts';

/** What was seen, and the next step. `{name}` stands for one of the fact's values. */
export interface Wording {
  message: string;
  hint: string;
}

/** Keyed by `code` or `code/variant`. */
export type Area = Record<string, Localised<Wording>>;
