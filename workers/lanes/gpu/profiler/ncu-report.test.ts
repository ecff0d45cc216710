import { describe, expect, it } from 'vitest';
import type { LaunchProfile } from '../../../../core/evidence/evidence.ts';
import { captured } from '../../../../test/support/captured-tools.ts';
import { metricNames, parseNcuLog, profileOf } from './ncu-report.ts';

const log = captured('tools/ncu-flawed.csv');
const dotProduct = 2;
const reduction = 3;
const vectorAdd = 4;
const launch = (id: number, text = log) => profileOf(parseNcuLog(text).get(id) ?? new Map(), [245, 1, 1], [256, 1, 1]);

it('gets from the H100 every metric that is asked for, for every launch', () => {
  const launches = parseNcuLog(log);
  expect([...launches.keys()]).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  for (const values of launches.values()) expect([...values.keys()].sort()).toEqual(['CC', ...metricNames].sort());
});

it('describes a strided dot product on a grid too small for the device', () => {
  expect(launch(dotProduct)).toMatchObject({
    fillsDevice: false,
    durationNs: 9088,
    registersPerThread: 16,
    sharedBytesPerBlock: 1024,
    theoreticalOccupancy: 100,
    achievedOccupancy: 23.07,
    // 228 KiB hold 114 blocks of 1 KiB and the reserved KiB. ncu shows 16, for a carve-out of 32 KiB.
    blockLimits: { warps: 8, registers: 16, 'shared-memory': 114, blocks: 32 },
    limiter: 'warps',
    // Two vectors of 1,000,003 floats, with a sector to each float.
    globalLoads: { requests: 62528, sectors: 2_000_006, bytes: 8_000_024 },
    loadEfficiency: 12.5,
  });
});

describe('the shared-memory limit', () => {
  interface Shown {
    capability: number;
    sharedBytes: number;
    sharedLimit: number;
    warpLimit: number;
  }

  /** The H100's vector addition, with limits written as another card would show them. */
  function profileWith(shown: Shown): LaunchProfile | string {
    const values = new Map(parseNcuLog(log).get(vectorAdd));
    values.set('CC', shown.capability);
    values.set('launch__shared_mem_per_block_dynamic', shown.sharedBytes);
    values.set('launch__occupancy_limit_shared_mem', shown.sharedLimit);
    values.set('launch__occupancy_limit_warps', shown.warpLimit);
    values.set('launch__occupancy_limit_registers', 64);
    values.set('launch__occupancy_limit_blocks', 16);
    return profileOf(values, [1, 1, 1], [64, 1, 1]);
  }

  it.each([
    { capability: 8.6, sharedBytes: 0, sharedLimit: 16, warpLimit: 24, full: 100, limiter: 'blocks' },
    { capability: 8.6, sharedBytes: 0, sharedLimit: 8, warpLimit: 6, full: 100, limiter: 'warps' },
    { capability: 8.6, sharedBytes: 1024, sharedLimit: 16, warpLimit: 24, full: 50, limiter: 'blocks' },
    { capability: 8.6, sharedBytes: 8192, sharedLimit: 1, warpLimit: 1, full: 11, limiter: 'warps' },
    { capability: 8.6, sharedBytes: 32_768, sharedLimit: 3, warpLimit: 6, full: 3, limiter: 'shared-memory' },
    { capability: 7.5, sharedBytes: 0, sharedLimit: 16, warpLimit: 32, full: 256, limiter: 'blocks' },
    { capability: 99, sharedBytes: 0, sharedLimit: 16, warpLimit: 24, full: 100, limiter: 'blocks' },
    { capability: 99, sharedBytes: 32_768, sharedLimit: 7, warpLimit: 8, full: 7, limiter: 'shared-memory' },
  ])('is $full for $sharedBytes bytes on CC $capability, where ncu shows $sharedLimit', (row) => {
    expect(profileWith(row)).toMatchObject({ blockLimits: { 'shared-memory': row.full }, limiter: row.limiter });
  });
});

it('counts four full sectors for each request of a vector addition', () => {
  expect(launch(vectorAdd)).toMatchObject({
    fillsDevice: true,
    globalLoads: { requests: 2 ** 16, sectors: 2 ** 18, bytes: 2 ** 23 },
    globalStores: { requests: 2 ** 15, sectors: 2 ** 17, bytes: 2 ** 22 },
  });
});

it("keeps a modulo reduction's shared traffic, from which divergence is judged", () => {
  expect(launch(reduction)).toMatchObject({
    sharedLoads: { requests: 371_165, bytes: 7_985_908 },
    sharedStores: { requests: 214_885, bytes: 7_985_908 },
  });
});

it('reads grouped digits as the same numbers', () => {
  const grouped = log.replace(/"(\d{4,})"$/gm, (_, digits: string) => `"${Number(digits).toLocaleString('en-US')}"`);
  expect(grouped).toContain('"2,000,006"');
  expect(parseNcuLog(grouped)).toEqual(parseNcuLog(log));
});

it('names a metric that reads n/a, and never takes it for 0', () => {
  expect(launch(dotProduct, log.replace('"23.07"', '"n/a"'))).toBe('sm__warps_active.avg.pct_of_peak_sustained_active');
});

it('gives no load efficiency to a kernel that loads nothing', () => {
  expect(launch(dotProduct, log.replace('"62528"', '"0"'))).toMatchObject({ loadEfficiency: null });
});

it('keeps the launches before the cut in a log cut short, and not a number cut in two', () => {
  const cut = log.slice(0, log.indexOf('"214885"') + 4);
  expect(launch(dotProduct, cut)).toEqual(launch(dotProduct));
  expect(launch(reduction, cut)).toBe('smsp__sass_inst_executed_op_shared_st.sum');
});

it('finds no launch in a log with no table', () => {
  expect(parseNcuLog(log.slice(0, log.indexOf('"ID"'))).size).toBe(0);
});
