import type { Claim, ClaimKind } from '../evidence/report.ts';
import { anyOf } from './text.ts';

/** The writer changed the code, so a figure nearby may be from before the change, or from a copy that has it. */
const changed = anyOf(
  '\\b(fixed|corrected|rewrote|rewritten|reworked|switched|replaced|changed|swapped|until i|until we)\\b(?! (size|block|at|number))',
  '\\b(the|my|our|this|that) (fix|change|rewrite)\\b(?! (is|would)\\b)',
  '\\b(arregl|cambi|reemplaz|modific)(e|amos|ad[oa])\\b|\\b(corregi|reescribi|sustitui)(mos|d[oa])?\\b',
  '\\b(al|tras|despues de|luego de) (l?[ae]l? )?(arregl|cambi|correg|correcc|reescrib)|\\b(ahora|now)\\b',
);

/** "With sequential addressing" says which version a figure is of, and we cannot tell if that one was handed in. */
const namesVersion = anyOf(
  '\\b(con|usando|with|using) (\\w+ ){0,3}(secuencial|sequential|grid stride|salto de grilla|shuffle|shfl|modulo|padding|relleno)',
);

/** The figures that students improve and then show before and after. */
const improvable: ClaimKind[] = ['load-efficiency', 'store-efficiency', 'sectors-per-request', 'lanes-per-store'];

/** In a folded paragraph that tells of a change, these figures may agree with the kernel and are never held against it. */
export function withChangesAside(claims: Claim[], paragraph: string): Claim[] {
  if (!changed.test(paragraph) && !namesVersion.test(paragraph)) return claims;
  const isOfAVersion = ({ kind, kernels }: Claim): boolean => improvable.includes(kind) && kernels.length > 0;
  return claims.map((claim) => (isOfAVersion(claim) ? { ...claim, aside: true } : claim));
}
