import { kernelsOf } from '../terms/kernels.ts';
import type { Span } from '../text/spans.ts';
import { grammar } from '../vocabulary/grammar.ts';
import { kernelWords } from '../vocabulary/kernels.ts';
import type { Context, Sentence } from './sentence.ts';
import { isAside } from './suppositions.ts';

/**
 * The kernels or block sizes among `candidates` that a figure is stated for: those that follow it, as in "80 % in the
 * reduction", or else the last that came before and belong to no other figure.
 */
export function statedFor<T extends Span>(figure: Span, figures: Span[], candidates: T[], text: string): T[] {
  const lists: T[][] = [];
  for (const candidate of candidates) {
    const last = lists.at(-1)?.at(-1);
    if (last && grammar.listSeparator.test(text.slice(last.end, candidate.start))) lists.at(-1)?.push(candidate);
    else lists.push([candidate]);
  }
  const startOf = (list: T[]) => list[0]?.start ?? 0;
  const figureAttachedTo = (list: T[]) => {
    const before = figures.findLast(({ end }) => end <= startOf(list));
    const between = before ? text.slice(before.end, startOf(list)) : '';
    return grammar.attaches.test(between) && !grammar.opensOtherClause.test(between) ? before : undefined;
  };
  const unattached = lists.filter((list) => figureAttachedTo(list) === undefined);
  return (
    lists.find((list) => figureAttachedTo(list) === figure) ??
    unattached.findLast((list) => startOf(list) < figure.start) ??
    lists.find((list) => startOf(list) > figure.start) ??
    lists.at(-1) ??
    []
  );
}

/** Which kernels a figure or a remark is about, and whether it is only an aside. */
export function subjectOf(sentence: Sentence, figure: Span, figures: Span[]): Pick<Context, 'kernels' | 'aside'> {
  const { folded, mentions, context } = sentence;
  const aside = isAside(sentence, figure.start);
  if (kernelWords.theOthers.test(folded)) return { kernels: [], aside };
  const named = grammar.respectively.test(folded) ? mentions : statedFor(figure, figures, mentions, folded);
  const [first] = named;
  if (!first) return { kernels: context.kernels, aside: aside || context.aside };
  if (kernelWords.comparedWithBefore.test(folded.slice(0, first.start))) {
    return {
      kernels: [...new Set([...context.kernels, ...kernelsOf(mentions)])],
      aside: aside || context.kernels.length === 0,
    };
  }
  const kernels = kernelsOf(named);
  return { kernels, aside: aside || kernels.length === 0 };
}
