import { defaultPack, type Pack } from '../../core/pack/pack.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { preparedGrader } from './prepared-grader.ts';
import { evidenceFor } from './sample-pack.ts';

/** Finds a faultless solution of each task of the pack that it is given. `onStep` is told of every pack that it gets. */
export function packGrader(onStep: (step: string, pack: Pack) => unknown = () => {}): Grader {
  const prepared = preparedGrader();
  return {
    ...prepared,
    async build(source, into, { pack = defaultPack } = {}) {
      await onStep('build', pack);
      await prepared.build(source, into);
    },
    async examine(_built, _seed, { pack = defaultPack, cache } = {}) {
      await onStep((await cache?.get('result')) ? 'reuse' : 'examine', pack);
      await cache?.put('result', Buffer.from('found'));
      return evidenceFor(pack);
    },
    async study(built, seed, evidence, into, { pack = defaultPack } = {}) {
      await onStep('study', pack);
      return prepared.study(built, seed, evidence, into);
    },
  };
}
