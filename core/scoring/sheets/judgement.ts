import type { Doubt, Fact } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';

/** The rubric's descriptors for this level and above praise the work. Those below it name a fault. */
export const lowestGoodLevel = 3;

/** A finding, and the best level that it leaves. */
export interface Cause {
  fact: Fact;
  cap: number;
}

/** How one task, or the repository, stands on one criterion. */
export interface Judgement {
  /** The level; or, if it is not `decided`, the best level still possible. */
  best: number;
  decided: boolean;
  causes: Cause[];
  /** Why a person should look. */
  reasons: Fact[];
}

export const atLevel = (level: number): Judgement => ({ best: level, decided: true, causes: [], reasons: [] });

export const levelOf = ({ best, decided }: Judgement): number | null => (decided ? best : null);

export function capOf({ code, variant }: Pick<Fact, 'code' | 'variant'>, caps: Record<string, number>): number {
  const key = [`${code}/${variant}`, code].find((candidate) => Object.hasOwn(caps, candidate));
  return (key === undefined ? undefined : caps[key]) ?? topLevel;
}

export function cappedBy(facts: readonly Fact[], caps: Record<string, number>): Judgement {
  const causes = facts.map((fact) => ({ fact, cap: capOf(fact, caps) })).filter(({ cap }) => cap < topLevel);
  return { ...atLevel(causes.reduce((level, { cap }) => Math.min(level, cap), topLevel)), causes };
}

export function doubted(doubts: readonly Pick<Doubt, 'undecided' | 'why'>[]): Judgement {
  return {
    ...atLevel(topLevel),
    decided: !doubts.some((doubt) => doubt.undecided),
    reasons: doubts.map((doubt) => doubt.why),
  };
}

export function lowestOf(...judgements: Judgement[]): Judgement {
  const best = Math.min(topLevel, ...judgements.map((judgement) => judgement.best));
  return {
    best,
    // Nothing that a missing check might have found could take a level below 1.
    decided: best <= 1 || judgements.every((judgement) => judgement.decided),
    causes: judgements.flatMap((judgement) => judgement.causes),
    reasons: judgements.flatMap((judgement) => judgement.reasons),
  };
}
