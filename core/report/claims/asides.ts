// Marks the claims that a whole passage makes asides. An aside may be confirmed, but is never contradicted.

import type { Claim, ClaimKind } from '../../evidence/report.ts';
import { versionWords } from '../vocabulary/suppositions.ts';

/** What goes into the occupancy calculator, and what comes out. It cannot give a figure that takes a run. */
const calculated: ClaimKind[] = [
  'block-size',
  'registers',
  'shared-memory',
  'theoretical-occupancy',
  'occupancy',
  'block-limit',
  'limiter',
  'not-limiter',
];

export function withWhatIfsAside(claims: Claim[]): Claim[] {
  return claims.map((claim) => (calculated.includes(claim.kind) ? { ...claim, aside: true } : claim));
}

/** A table that gives one kernel several register counts, or several amounts of shared memory, is trying them out. */
export function variesResources(claims: Claim[]): boolean {
  const resources = claims.filter(({ kind, aside }) => !aside && (kind === 'registers' || kind === 'shared-memory'));
  return resources.some((claim) =>
    resources.some(
      (other) =>
        other.kind === claim.kind &&
        other.kernels.join() === claim.kernels.join() &&
        other.values[0] !== claim.values[0],
    ),
  );
}

/** The figures that students improve and then show before and after. */
const improvable: ClaimKind[] = ['load-efficiency', 'store-efficiency', 'sectors-per-request', 'lanes-per-store'];

/** In a folded paragraph that tells of a change to the code, an improvable figure may be of either version. */
export function withChangesAside(claims: Claim[], paragraph: string): Claim[] {
  if (!versionWords.changed.test(paragraph) && !versionWords.named.test(paragraph)) return claims;
  const isOfAVersion = ({ kind, kernels }: Claim): boolean => improvable.includes(kind) && kernels.length > 0;
  return claims.map((claim) => (isOfAVersion(claim) ? { ...claim, aside: true } : claim));
}
