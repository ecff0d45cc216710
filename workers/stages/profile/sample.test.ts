import { expect, it } from 'vitest';
import { affordableGrid, forWholeGrid } from './sample.ts';

const device = { name: 'H100', architecture: 'sm_90', multiprocessors: 132 };

it('measures a quick launch whole, and of a slow one enough rows to fill the device four times', () => {
  const launch = { grid: [512, 512, 1], block: [16, 16, 1] };
  expect(affordableGrid(launch, 0.001, device)).toEqual([512, 512, 1]);
  expect(affordableGrid(launch, 1, device)).toEqual([512, 9, 1]);
});

it('does not measure one block that takes seconds', () => {
  expect(affordableGrid({ grid: [1, 1, 1], block: [1, 1, 1] }, 2, device)).toBeNull();
});

it("scales a sample's counts, and gives no time for it", () => {
  const global = { requests: 1, sectors: 4, bytes: 128 };
  const shared = { requests: 2, bytes: 256 };
  const profile = { grid: [10, 1, 1], durationNs: 5, loadEfficiency: 100 };
  const sample = { ...profile, globalLoads: global, globalStores: global, sharedLoads: shared, sharedStores: shared };
  expect(forWholeGrid({ profile: sample, lines: [] }, [30, 1, 1]).profile).toMatchObject({
    grid: [30, 1, 1],
    durationNs: null,
    loadEfficiency: 100,
    globalLoads: { requests: 3, sectors: 12, bytes: 384 },
    sharedStores: { requests: 6, bytes: 768 },
  });
});
