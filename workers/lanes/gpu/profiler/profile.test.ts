import { describe, expect, it } from 'vitest';
import {
  capturedRun,
  cardNamed,
  crashed,
  passed,
  playingBack,
  type ToolRun,
  trialOf,
} from '../../../../test/support/captured-tools.ts';
import type { Trial } from '../../lane.ts';
import { runBatch } from '../../replayer.ts';
import { profile, profilerOf, rehearseAndProfile } from './profile.ts';

const run = capturedRun('ncu-flawed.csv');
const gpu = cardNamed('of-profile-test');
const trials = run.kernels.map(trialOf);
const failed = (message: string) => ({
  code: 'not-measured',
  variant: 'profiler-failed',
  values: { message: expect.stringContaining(message) },
});

/** The log that ncu would write had it seen only these of the captured launches. */
function logOf(ids: number[]): string {
  return run.report.replace(/^"(\d+)"(.*\n)/gm, (_, id: string, rest: string) =>
    ids.includes(Number(id)) ? `"${ids.indexOf(Number(id))}"${rest}` : '',
  );
}

it('measures every trial in one start of ncu, leaving the clocks alone', async () => {
  const { setup, asked } = playingBack(() => run);
  const results = await profile(profilerOf(setup, gpu), trials);
  expect(results.filter((result) => 'profile' in result)).toHaveLength(8);
  expect(results[2]).toMatchObject({ profile: { loadEfficiency: 12.5, grid: [4, 1, 1], block: [256, 1, 1] } });
  expect(asked).toMatchObject([{ job: { gpu: 'counters' }, kernels: run.kernels }]);
  expect(asked[0]?.job.command.join(' ')).toContain('--clock-control none');
});

it('starts nothing for no trials', async () => {
  const { setup, asked } = playingBack(() => run);
  expect(await profile(profilerOf(setup, gpu), [])).toEqual([]);
  expect(asked).toEqual([]);
});

it('says that the counters were denied, and does not try again', async () => {
  const report = '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU Counters\n';
  const { setup, asked } = playingBack(() => ({ report, results: [passed] }));
  expect(await profile(profilerOf(setup, gpu), trials)).toMatchObject(Array(8).fill({ variant: 'counters-denied' }));
  expect(asked).toHaveLength(1);
});

it('loses only the launch that has a metric n/a', async () => {
  const { setup } = playingBack(() => ({ ...run, report: run.report.replace('"23.07"', '"n/a"') }));
  const results = await profile(profilerOf(setup, gpu), trials);
  expect(results[2]).toMatchObject(failed('sustained_active: n/a'));
  expect(results.filter((result) => 'profile' in result)).toHaveLength(7);
});

it("starts again after a crash, so that no kernel gets another's figures", async () => {
  const { setup, asked } = playingBack((kernels) =>
    kernels.length === 5
      ? { report: `==ERROR== LaunchFailed\n${logOf([0])}`, results: [passed, crashed] }
      : { report: logOf([2, 3, 4]), results: [passed, passed, passed] },
  );
  expect(await profile(profilerOf(setup, gpu), trials.slice(0, 5))).toMatchObject([
    { profile: { durationNs: 5312 } },
    failed('LaunchFailed'),
    ...[9088, 14304, 5888].map((durationNs) => ({ profile: { durationNs } })),
  ]);
  expect(asked[1]?.kernels).toEqual(run.kernels.slice(2, 5));
});

it("gives up with ncu's last words when it runs nothing", async () => {
  const { setup, asked } = playingBack(() => ({ results: [], stderr: 'driver is too old' }));
  expect(await profile(profilerOf(setup, gpu), trials)).toMatchObject(Array(8).fill(failed('driver is too old')));
  expect(asked).toHaveLength(3);
});

it('measures again from the launch at which ncu ended by itself', async () => {
  const { setup, asked } = playingBack((kernels) =>
    kernels.length === 3
      ? { report: `==ERROR== UnknownError\n${logOf([0])}`, results: [passed] }
      : { report: logOf([2, 3]), results: [passed, passed] },
  );
  const results = await profile(profilerOf(setup, gpu), trials.slice(0, 3));
  expect(results).toMatchObject([5312, 9088, 14304].map((durationNs) => ({ profile: { durationNs } })));
  expect(asked[1]?.kernels).toEqual(run.kernels.slice(1, 3));
});

it('keeps from ncu an untried launch that fails in the replayer', async () => {
  const { setup, asked } = playingBack(() => ({ report: logOf([0, 2]), results: [passed, passed] }));
  const [own, ...grown] = trials.slice(0, 3);
  const rehearse = async (untried: Trial[]) => [crashed, passed].slice(0, untried.length);
  const all = [own, ...grown.map((trial) => ({ ...trial, isUntried: true }))];
  expect(await rehearseAndProfile(rehearse, profilerOf(setup, gpu), all)).toMatchObject([
    { profile: { durationNs: 5312 } },
    { variant: 'kernel-fails' },
    { profile: { durationNs: 9088 } },
  ]);
  expect(asked).toMatchObject([{ kernels: [run.kernels[0], run.kernels[2]] }]);
});

describe('with a profiler that stands by', () => {
  const early = capturedRun('ncu-standby.csv');
  const asked = early.kernels.map(trialOf);
  /** Answers once, as the real one does. */
  function standingBy(answer: ToolRun) {
    const answers = [answer];
    const command = { command: [], gpu: 'counters' as const, slowdown: 1 };
    const { setup } = playingBack(() => answers.pop() ?? { results: [] });
    return { run: async (trials: Trial[]) => (answers.length > 0 ? runBatch(setup, command, trials) : null) };
  }

  it("gives each trial its own figures, and nobody the warm-up's", async () => {
    const afresh = playingBack(() => run);
    const results = await profile(profilerOf(afresh.setup, gpu, standingBy(early)), asked);
    const durations = [...early.report.matchAll(/"(\w+)[^"]*","1","7".*time_duration.sum","ns","(\d+)"/g)];
    expect(durations.map(([, name]) => name)).toEqual([
      'warpgrade_poison',
      ...early.kernels.map((symbol) => /\d([a-z]\w+?)P[Kf]/.exec(symbol)?.[1]),
    ]);
    expect(results).toMatchObject(durations.slice(1).map(([, , ns]) => ({ profile: { durationNs: Number(ns) } })));
    expect(afresh.asked).toEqual([]);
  });

  it.each([
    ['did not measure its warm-up', run],
    ['ran nothing', { ...early, results: [] }],
  ])('starts afresh if that one %s', async (_, answer) => {
    const afresh = playingBack(() => run);
    const results = await profile(profilerOf(afresh.setup, gpu, standingBy(answer)), trials);
    expect(results[2]).toMatchObject({ profile: { loadEfficiency: 12.5 } });
    expect(afresh.asked).toHaveLength(1);
  });
});
