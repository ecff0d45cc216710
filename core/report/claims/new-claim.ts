import { type Claim, type ClaimKind, claimTopics } from '../../evidence/report.ts';
import type { Context } from '../sentences/sentence.ts';

/** A claim with the given fields. The others come from the context, or have their defaults. */
export function newClaim(kind: ClaimKind, context: Context, own: Pick<Claim, 'quote'> & Partial<Claim>): Claim {
  const { page, kernels, aside, threads, blocks } = context;
  return {
    kind,
    topic: claimTopics[kind],
    page,
    written: '',
    values: [],
    resource: null,
    results: [],
    kernels,
    neighbours: [],
    aside,
    imagined: false,
    threads,
    blocks,
    from: context.fromPicture ? 'picture' : 'text',
    unsure: false,
    guessed: false,
    ...own,
  };
}
