import type { Claim, ClaimKind } from '../evidence/report.ts';
import { anyOf } from './text.ts';

export const calculatorWords = anyOf(
  'calculadora|calculator|cudaoccupancy|occupancy api|api de (la )?(ocupa|occupa)',
  'hoja de (calculo de )?ocupa|occupancy (spread)?sheet|(planilla|excel|hoja de calculo) de (ocupa|nvidia)|nvidia.s (spread)?sheet',
);
const trialWords = anyOf(
  'what if|que pasa(ria)? si|hipotetic|hypothetical|escenario|scenario|\\bsimul',
  '\\b(probe|probamos|tried) (con )?((una?|otr[oa]s?|an?|another|other)\\b|\\d)',
);

/** Folded text that tries out figures which the kernel need not have. */
export const speaksOfWhatIf = (folded: string): boolean => calculatorWords.test(folded) || trialWords.test(folded);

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

/** A table that gives one kernel several register counts, or several amounts of shared memory, tries them out. */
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

/** A what-if figure may agree with the kernel, and is never held against it. */
export function withWhatIfsAside(claims: Claim[], isWhatIf: boolean): Claim[] {
  return claims.map((claim) => (isWhatIf && calculated.includes(claim.kind) ? { ...claim, aside: true } : claim));
}
