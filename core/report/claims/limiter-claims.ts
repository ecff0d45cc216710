import type { Claim, Resource } from '../../evidence/report.ts';
import { latestTopicIn } from '../sentences/latest-topic.ts';
import { clauseAround, partAround, type Sentence } from '../sentences/sentence.ts';
import { subjectOf } from '../sentences/subject.ts';
import { type ResourceMention, resourcesIn } from '../terms/resources.ts';
import { excerpt } from '../text/folding.ts';
import { overlaps, type Span, spansOf, withoutOverlaps } from '../text/spans.ts';
import { limiterHints, limiterWords, smallGrid } from '../vocabulary/limiters.ts';
import { newClaim } from './new-claim.ts';

/** A resource that a sentence says is, or is not, the limit. */
interface Limiter extends ResourceMention {
  denied: boolean;
  /** The resource is one of several that the writer does not choose among. */
  undecided: boolean;
}

const affirmed = (mention: ResourceMention): Limiter => ({ ...mention, denied: false, undecided: false });
const shifted = ({ start, end, resource }: ResourceMention, by: number): ResourceMention => ({
  start: start + by,
  end: end + by,
  resource,
});

/** The resources listed after words such as "limited by". */
function limitersAfter(sentence: Sentence, cue: Span): Limiter[] {
  const { folded } = sentence;
  const { endOfList, aboutSpeed, negation, butRather, or } = limiterWords;
  const clause = clauseAround(sentence, cue.start);
  const rest = folded.slice(cue.end, clause.end);
  const listEnd = rest.search(endOfList);
  const list = rest.slice(0, listEnd < 3 ? 120 : listEnd);
  const all = resourcesIn(list);
  const firstUnlisted = all.findIndex(
    ({ start }, i) => i > 0 && !/^[a-z, ]{0,30}$/.test(list.slice(all[i - 1]?.end, start)),
  );
  const listed = firstUnlisted < 0 ? all : all.slice(0, firstUnlisted);
  const [first] = listed;
  if (!first || first.start > 50 || aboutSpeed.test(list.slice(0, first.start))) return [];

  const isCueNegated = negation.test(folded.slice(Math.max(clause.start, cue.start - 14), cue.end));
  const offersChoice = or.test(list.split(negation)[0] ?? '');
  return listed.map((mention) => {
    const before = list.slice(0, mention.start);
    const denied = !butRather.test(before) && (isCueNegated || negation.test(before));
    return { ...shifted(mention, cue.end), denied, undecided: !denied && offersChoice };
  });
}

/** The resources that are the subject of words such as "are the limit". */
function limitersBefore(sentence: Sentence, cue: Span): Limiter[] {
  const { folded } = sentence;
  const { blockCountAfter, aboutSpeed, negation, or } = limiterWords;
  const from = Math.max(
    clauseAround(sentence, cue.start).start,
    cue.start - 70,
    folded.lastIndexOf(',', cue.start) + 1,
    folded.lastIndexOf(':', cue.start) + 1,
  );
  const subject = folded.slice(from, cue.start);
  if (blockCountAfter.test(folded.slice(cue.end)) || aboutSpeed.test(subject)) return [];
  const found = resourcesIn(subject);
  const distanceToCue = subject.length - (found.at(-1)?.end ?? 0);
  if (distanceToCue > 25) return [];
  const denied = negation.test(folded.slice(from, cue.end));
  return found.map((mention) => ({ ...shifted(mention, from), denied, undecided: !denied && or.test(subject) }));
}

function statedLimiters(sentence: Sentence): Limiter[] {
  const { folded } = sentence;
  return withoutOverlaps([
    ...spansOf(smallGrid, folded).map((span) => affirmed({ ...span, resource: 'grid' })),
    ...spansOf(limiterWords.leadsToResource, folded).flatMap((cue) => limitersAfter(sentence, cue)),
    ...spansOf(limiterWords.followsResource, folded).flatMap((cue) => limitersBefore(sentence, cue)),
  ]);
}

/** The resources that are named in a part of the sentence that does not rule them out. */
function resourcesNotDismissed(folded: string): ResourceMention[] {
  const dismissals = [limiterWords.negation, limiterHints.plentiful, limiterWords.aboutSpeed];
  return resourcesIn(folded).filter((mention) => {
    const { start, end } = partAround(folded, mention.start, limiterHints.partBreak);
    return !dismissals.some((pattern) => pattern.test(folded.slice(start, end)));
  });
}

/** "It isn't registers and it isn't shared memory" rules both out, and needs no word of limiting. */
function bothRuledOut({ folded }: Sentence): Limiter[] {
  const denied = resourcesIn(folded).filter(({ start }) => limiterWords.isNotBefore.test(folded.slice(0, start)));
  const has = (wanted: Resource): boolean => denied.some(({ resource }) => resource === wanted);
  if (!has('registers') || !has('shared-memory') || !/\d/.test(folded)) return [];
  return denied.map((each) => ({ ...each, denied: true, undecided: false }));
}

const isOffTopic = (folded: string): boolean =>
  limiterHints.definition.test(folded) || limiterHints.otherTopic.test(folded);

/** A sentence that names this many resources, and gives no figure, only lists the ones that there are. */
const wholeList = 3;

/**
 * There are too many ways to name a limiter for patterns to cover. So the resource nearest to any word of limiting is
 * taken as the likely one. It earns points if the occupancy model confirms it, and is never contradicted.
 */
function likelyLimiters({ folded, context }: Sentence): Limiter[] {
  const hints = limiterHints;
  const isAnswer = hints.limit.test(context.asked);
  const candidates = resourcesNotDismissed(folded).filter(({ resource }) => resource !== 'grid' || isAnswer);
  const isList = new Set(candidates.map(({ resource }) => resource)).size >= wholeList && !/\d/.test(folded);
  if (isList || isOffTopic(folded) || hints.calculator.test(folded)) return [];

  const cues = spansOf(hints.limit, folded);
  // The question stands before its answer, so the first resource of the answer is the nearest.
  if (cues.length === 0 && isAnswer) cues.push({ start: 0, end: 0 });
  if (cues.length === 0) {
    const saysWhatFits = [hints.resource, hints.blockOrSm, hints.capacity].every((hint) => hint.test(folded));
    return saysWhatFits ? candidates.slice(0, 2).map(affirmed) : [];
  }
  const distance = ({ start, end }: Span): number =>
    Math.min(...cues.map((cue) => Math.max(start - cue.end, cue.start - end)));
  const [nearest] = candidates.toSorted((a, b) => distance(a) - distance(b));
  return nearest ? [affirmed(nearest)] : [];
}

/** Every resource that is named where the writer works out how many blocks fit. Checking keeps only the true ones. */
function possibleLimiters(sentence: Sentence): ResourceMention[] {
  const { folded, context } = sentence;
  const { countsBlocks, sm, least } = limiterHints;
  if (isOffTopic(folded)) return [];
  const isOnTopic = latestTopicIn(sentence) === 'resources' || countsBlocks.test(context.about.slice(-100));
  const weighsBlocks = countsBlocks.test(folded) && (isOnTopic || sm.test(folded));
  const picksLeast = isOnTopic && least.test(folded);
  if (!weighsBlocks && !picksLeast) return [];
  return resourcesNotDismissed(folded).filter(({ resource }) => resource !== 'grid');
}

/** What a sentence says does, or does not, limit occupancy. */
export function limiterClaims(sentence: Sentence): Claim[] {
  const { text, context } = sentence;
  const stated = statedLimiters(sentence);
  const statesTheLimit = stated.some(({ denied }) => !denied);
  const inferred = statesTheLimit ? [] : [...bothRuledOut(sentence), ...likelyLimiters(sentence)];
  const named = withoutOverlaps([...stated.filter(({ undecided }) => !undecided), ...inferred]);
  const claims = named.map((limiter) =>
    newClaim(limiter.denied ? 'not-limiter' : 'limiter', context, {
      ...subjectOf(sentence, limiter, named),
      quote: excerpt(text, limiter.start),
      resource: limiter.resource,
      unsure: inferred.includes(limiter),
    }),
  );
  if (statesTheLimit) return claims;

  const possible = possibleLimiters(sentence).filter((mention) => !named.some((limiter) => overlaps(limiter, mention)));
  const guesses = possible.map((mention) =>
    newClaim('limiter', context, {
      kernels: subjectOf(sentence, mention, possible).kernels,
      aside: false,
      quote: excerpt(text, mention.start),
      resource: mention.resource,
      unsure: true,
      guessed: true,
    }),
  );
  return [...claims, ...guesses];
}
