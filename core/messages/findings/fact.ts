import type { Fact, Place } from '../../evidence/evidence.ts';
import type { ValuesFor } from '../../evidence/witness.ts';
import type { FactKey } from './catalogue.ts';

/** Makes a fact about a place in the repository. `key` is a finding code, or `code/variant`. */
export function fact<Key extends FactKey>(key: Key, { file, line }: Place, ...[values = {}]: ValuesFor<Key>): Fact {
  const [code = key, variant] = key.split('/');
  return { code, ...(variant && { variant }), file, line, values };
}
