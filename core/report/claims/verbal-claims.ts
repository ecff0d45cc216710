import type { Claim, ClaimKind } from '../../evidence/report.ts';
import { clauseAround, type Sentence } from '../sentences/sentence.ts';
import { subjectOf } from '../sentences/subject.ts';
import { excerpt } from '../text/folding.ts';
import { type Span, spansOf } from '../text/spans.ts';
import { occupancyWords } from '../vocabulary/occupancy.ts';
import { verbalClaimPatterns, verbalClaimWords } from '../vocabulary/verbal-claims.ts';
import { newClaim } from './new-claim.ts';

/** "Full occupancy in theory" gives the theoretical figure in words. It is too loose ever to be contradicted. */
function fullOccupancyClaims(sentence: Sentence): Claim[] {
  const { folded, text, context } = sentence;
  const [span] = spansOf(verbalClaimWords.fullOccupancy, folded);
  if (!span || !verbalClaimWords.theoryOrNumber.test(folded) || !occupancyWords.stem.test(folded)) return [];
  const figure = { quote: excerpt(text, span.start), written: text.slice(span.start, span.end), values: [100] };
  return [
    newClaim('theoretical-occupancy', context, { ...figure, ...subjectOf(sentence, span, [span]), unsure: true }),
  ];
}

function verbalClaimAt(span: Span, kind: ClaimKind, sentence: Sentence): Claim | null {
  const { folded, text, context } = sentence;
  const words = verbalClaimWords;
  const clause = clauseAround(sentence, span.start);
  const restOfClause = `${folded.slice(clause.start, span.start)} ${folded.slice(span.end, clause.end)}`;
  const isOfStores = kind === 'coalesced' && words.stores.test(restOfClause);
  const { kernels, aside } = subjectOf(sentence, span, [span]);
  if (isOfStores || aside || words.qualified.test(restOfClause)) return null;

  const hasSubject = kernels.length > 0 || words.wholeCode.test(folded);
  // A denial of divergence that names nothing is probably about all the code.
  const isSweeping = kind === 'divergence-free' && !hasSubject && !words.partOfCode.test(folded);
  if (!hasSubject && !isSweeping) return null;
  return newClaim(kind, context, { quote: excerpt(text, span.start), kernels, aside, unsure: isSweeping });
}

/** Claims with no figure, such as "the reduction does not diverge". */
export function verbalClaims(sentence: Sentence): Claim[] {
  const claims = verbalClaimPatterns.flatMap(({ kind, pattern }) =>
    spansOf(pattern, sentence.folded).flatMap((span) => verbalClaimAt(span, kind, sentence) ?? []),
  );
  return [...claims, ...fullOccupancyClaims(sentence)];
}
