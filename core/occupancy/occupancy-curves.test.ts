import { expect, it } from 'vitest';
import { occupancyCurves } from './occupancy-curves.ts';

const curves = occupancyCurves({ architecture: 'sm_90', threads: 256, registers: 40, sharedBytes: 2000 });

it("passes through the kernel's own point on every curve", () => {
  for (const { own, points } of Object.values(curves)) expect(points).toContainEqual([own, 75]);
});

it('steps down where one block fewer fits in the register file', () => {
  expect(curves.registers.points.slice(0, 4)).toEqual([
    [1, 100],
    [33, 75],
    [40, 75],
    [41, 62.5],
  ]);
});
