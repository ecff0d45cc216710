import { setImmediate } from 'node:timers/promises';
import type { Fact } from '../../../core/evidence/evidence.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { Hints } from '../../source/commands/hints.ts';
import type { Launch } from '../observe/data-flow.ts';
import { lackedTime, type Run, reportsFailure } from '../observe/observe.ts';
import type { Trace } from '../observe/trace.ts';
import type { Binding, Unrecognised } from './binding.ts';
import { agreed, type Candidate, candidateOf, matchAll, matchRarer, probeAll } from './candidate.ts';
import { type Chain, chainFrom, chunksAround, firstLaunches, isLaunch } from './chains.ts';
import { decide, idleTask, secondResults } from './decide.ts';
import { withoutLaterPasses } from './later-passes.ts';
import { sequenceOf } from './sequence.ts';

/** What recognition needs of one run of a program. */
export interface Launched {
  launches: Launch[];
  trace: Trace;
  run: Run;
  shortfall: Fact | null;
  gradedElsewhere: string[];
}

/** Kernels replayed for one run of a program. A course's largest has under 20. */
const mostKernels = 64;

/** A texture is reached through a handle, which a replay cannot supply. */
const usesTextures = ({ steps }: Chain): boolean => steps.filter(isLaunch).some(({ kernel }) => kernel.uses.textures);

const isUnsolved = ({ single, chain }: { single: Candidate; chain: Candidate | undefined }): boolean =>
  !agreed(single) && !(chain && agreed(chain));

const coversMore = (chunks: Candidate, single: Candidate): boolean =>
  agreed(chunks) !== undefined ||
  (chunks.matches[0]?.comparison.matched ?? 0) > 1.5 * (single.matches[0]?.comparison.matched ?? Number.NaN);

/** Works out, from behaviour on fresh data, which task each launched kernel solves and what its arguments are. */
export async function recognise(
  programs: Launched[],
  hints: Hints,
  executor: Executor,
  seed: string,
): Promise<{ bindings: Binding[]; unrecognised: Unrecognised[] }> {
  const prober = { executor, seed, hints };
  const groups = programs.flatMap(({ launches, trace, gradedElsewhere, run, shortfall }) =>
    firstLaunches(launches)
      .filter(({ kernel }) => !gradedElsewhere.includes(kernel.symbol))
      .map((first, position) => {
        const following = (chain: Chain): Candidate => ({
          ...candidateOf(sequenceOf(chain, launches, trace), hints),
          isHeavy: lackedTime({ shortfall }),
          failed: reportsFailure({ run, shortfall }),
        });
        const chain = chainFrom(first, launches, trace, true);
        const chunks = chunksAround(first, launches);
        return {
          isReplayed: position < mostKernels && !first.kernel.uses.textures,
          chunks: chunks && following(chunks),
          single: following(chainFrom(first, launches, trace, false)),
          chain:
            chain.steps.filter(isLaunch).length > 1 && !chain.isFragment && !usesTextures(chain)
              ? following(chain)
              : undefined,
        };
      }),
  );
  const replayed = groups.filter(({ isReplayed }) => isReplayed);
  const candidates = replayed
    .flatMap(({ single, chain }) => (chain ? [single, chain] : [single]))
    .filter((candidate) => candidate.readings.length > 0 || idleTask(candidate));

  await matchAll(candidates, prober);
  const unfinished = replayed.filter(isUnsolved);
  await matchAll(
    unfinished.flatMap(({ chunks }) => (chunks?.readings.length ? [chunks] : [])),
    prober,
  );
  for (const group of unfinished)
    if (group.chunks && coversMore(group.chunks, group.single)) group.single = group.chunks;
  for (const group of unfinished) {
    for (const one of [group.chain, group.single]) if (one && isUnsolved(group)) matchRarer(one);
    await setImmediate();
  }
  const puzzling = groups
    .filter(isUnsolved)
    .flatMap(({ single, chain }) => (chain ? [single, chain] : [single]))
    .filter(({ probe }) => probe?.replayed.status === 'ok');
  for (const [i, constants] of (await probeAll(puzzling, 'constants', prober)).entries())
    Object.assign(puzzling[i] ?? {}, { constants });

  return withoutLaterPasses(
    groups.flatMap(({ single, chain }) => {
      const decision = decide(single, chain, candidates);
      return decision
        ? [decision, ...secondResults(single)].map((one) => ({ decision: one, chain: chain?.sequence }))
        : [];
    }),
  );
}
