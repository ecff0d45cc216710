import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultPack } from '../../core/pack/pack.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { engineTasks } from '../../core/tasks/tasks.ts';
import { openLane } from '../../workers/grader/open-grader.ts';
import { profile, profilerOf } from '../../workers/lanes/gpu/profiler/profile.ts';
import { inspect } from '../../workers/lanes/gpu/sanitizer/inspect.ts';
import type { Executor } from '../../workers/lanes/lane.ts';
import { examine } from '../../workers/pipeline/examine.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { build } from '../../workers/stages/build/build.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { capturedRun, cardNamed, playingBack, sanitizerVersion } from '../support/captured-tools.ts';

let scratch: string;
let sound: Grade;
/** Grades the model's reduction on the cpu lane, with some of the lane's methods replaced. */
let gradeWith: (changes: Partial<Executor>) => Promise<Grade>;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'warpgrade-test-'));
  const source = join(scratch, 'source');
  const folder = join(scratch, 'built');
  for (const file of ['comun.cuh', 'reduccion.cu']) {
    await cp(join(packageRoot, 'examples/model/src', file), join(source, file));
  }
  const settings = graderSettingsFromEnv({ ...process.env, WARPGRADE_LANE: 'cpu' });
  const sandbox = await openSandbox(settings.sandbox);
  const lane = await openLane(sandbox, settings);
  const { recorder } = lane;
  const built = await build({ source, into: folder, sandbox, architecture: lane.device.architecture });
  gradeWith = (changes) =>
    lane.withExecutor(built, folder, async (executor) => {
      const host = { sandbox, folder, recorder, allowance: settings.allowance, executor: { ...executor, ...changes } };
      return score(
        await examine(built, host, lane, {
          pack: defaultPack,
          tasks: engineTasks,
          seed: 'seed',
          limits: settings.budget,
        }),
        defaultRubric,
        [],
        'en',
      );
    });
  sound = await gradeWith({});
});

afterAll(() => rm(scratch, { recursive: true }));

const standing = (grade: Grade, criterion: string) =>
  grade.rubrics
    .flatMap(({ criteria }) => criteria)
    .find(({ id }) => id === criterion)
    ?.tasks.find(({ task }) => task === 'reduction');

function expectNoLoss(grade: Grade, variant: string, undecided: string[]): void {
  expect(grade.tasks[3]).toMatchObject({ id: 'reduction', status: 'correct' });
  expect(grade.notes).toContainEqual(expect.objectContaining({ code: 'not-measured', variant }));
  expect(grade.ec4.pointsIfResolved).toBeGreaterThanOrEqual(sound.ec4.pointsIfResolved);
  for (const criterion of undecided) {
    expect(standing(sound, criterion)?.level).toBeGreaterThanOrEqual(3);
    expect(standing(grade, criterion)).toMatchObject({ level: null, needsReview: true });
  }
}

it.each([
  ['counters-denied', 'ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU Counters'],
  ['profiler-failed', 'The lock file /tmp/nsight-compute-lock could not be opened'],
])('leaves levels open, and lowers none, after %s', async (variant, error) => {
  const { setup } = playingBack(() => ({ report: `==ERROR== ${error}\n`, results: [] }));
  const grade = await gradeWith({
    profile: (trials) => profile(profilerOf(setup, cardNamed('of-failing-tools')), trials),
  });
  expectNoLoss(grade, variant, ['coalescing', 'divergence']);
});

it('gives no credit, and takes none, for a clean report from a sanitizer that saw no launch', async () => {
  const { setup } = playingBack(() => ({ report: capturedRun('initcheck-clean.xml').report, results: [] }));
  const grade = await gradeWith({ inspect: (inspections) => inspect(setup, sanitizerVersion, inspections) });
  expectNoLoss(grade, 'sanitizer', ['launch', 'memory', 'shared-memory']);
});
