// Times two vector sums against an instructor's, on a GPU. The first is the same kernel at a smaller size, and should have
// level 4. The second reads with a large stride, and should have a lower one.
import assert from 'node:assert/strict';
import { parsePack } from '../../core/pack/pack.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { vectorSum } from '../support/small-programs.ts';

const files = {
  'pack.yml': 'tasks: [vector-add]\ncode: { criteria: [speed] }',
  'solution/add.cu': vectorSum('1 << 22'),
};
const pack = parsePack(new Map(Object.entries(files)));
const grader = await openGrader(graderSettingsFromEnv(process.env));

async function levelOf(name: string, source: string): Promise<number | null | undefined> {
  const started = performance.now();
  const evidence = await withBuiltFiles(grader, { files: { 'add.cu': source } }, (built) =>
    grader.examine(built, 'benchmark', { pack }),
  );
  const level = score(evidence, pack.rubric, [], 'en').rubrics[0]?.criteria[0]?.level;
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${name}: level ${level} in ${seconds} s on ${evidence.device.name}`, evidence.speed);
  return level;
}

const [same, strided] = await Promise.all([
  levelOf('same kernel', vectorSum('10000')),
  levelOf('strided', vectorSum('1 << 22', 'threadIdx.x * gridDim.x + blockIdx.x')),
]);
assert.equal(same, 4);
assert.ok(strided && strided < 4);
