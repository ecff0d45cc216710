import type { Localised } from '../../language.ts';

/** What was seen, and the next step. `{name}` stands for one of the fact's values. */
export interface Wording {
  message: string;
  hint: string;
}

/** One file's part of the catalogue, keyed by `code` or `code/variant`. */
export type Wordings = Record<string, Localised<Wording>>;
