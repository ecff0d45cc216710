import type { Evidence, Fact } from '../../evidence/evidence.ts';
import { extentOf, isAboutTidiness } from '../../evidence/tidiness.ts';
import type { Override } from '../../grade/override.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { cappedBy, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import { onlyRow, type Sheet } from '../sheets/sheet.ts';
import { lowestPraise, wordsForQuality } from '../true-words.ts';
import { factAt } from './derived-facts.ts';
import { handedInShare } from './handed-in-share.ts';
import type { TaskWork } from './task-work.ts';

type Caps = Rubric['code']['criteria']['quality']['caps'];

const isListed = ({ code, variant }: Fact, caps: Caps): boolean =>
  Object.hasOwn(caps, code) || Object.hasOwn(caps, `${code}/${variant}`);

/** Asks a person about untidiness that cost nothing, though it might deserve to. */
function tidinessDoubts(facts: Fact[], caps: Caps, level: number): Judgement {
  const reasons = facts.filter(isAboutTidiness).flatMap((fact) => {
    const extent = extentOf(fact);
    if (extent === 'isolated') return [];
    if (!isListed(fact, caps)) {
      // A rubric file that does not list the finding gives no cap, and must not pass the code as clean in silence.
      return level >= lowestPraise ? [factAt(fact, 'instructor-decides/tidiness')] : [];
    }
    const couldLowerLevel = extent === 'borderline' && cappedBy([fact], caps).best < level;
    return couldLowerLevel ? [factAt(fact, 'instructor-decides/tidiness')] : [];
  });
  return doubted(reasons.slice(0, 1).map((why) => ({ undecided: false, why })));
}

/** `quality` has one level for the repository, and earns its points for as much of the assignment as was handed in. */
export function qualitySheet(
  works: TaskWork[],
  facts: Fact[],
  evidence: Evidence,
  rubric: Rubric,
  overrides: readonly Override[],
): Sheet {
  const { title, points, levels, caps } = rubric.code.criteria.quality;
  const graded = works.flatMap((work) => work.graded ?? []);
  const uncommented = graded.flatMap((attempt) => attempt.facts).filter(({ code }) => code === 'uncommented-kernel');
  const proven = [...facts, ...uncommented].filter((fact) => !isAboutTidiness(fact) || extentOf(fact) === 'widespread');
  const isAccepted = ({ code, variant }: Fact): boolean =>
    rubric.settings.acceptCmake && code === 'no-makefile' && variant === 'cmake';
  const charged = proven.filter((fact) => !isAccepted(fact));
  const capped = cappedBy(charged, caps);

  const doubts = [evidence, ...graded].flatMap((source) => source.doubts);
  const judgement = lowestOf(
    capped,
    doubted(doubts.filter(({ criterion }) => criterion === 'quality')),
    tidinessDoubts(facts, caps, capped.best),
  );
  const share = handedInShare(works, overrides, rubric);
  const rows = onlyRow({
    ...judgement,
    reasons: [...judgement.reasons, ...share.reasons],
    words: wordsForQuality(judgement, proven),
  });
  return { rubric: 'code', id: 'quality', title, points, levels, rows, share };
}
