import { expect, it } from 'vitest';
import { trialOf } from '../../../../test/support/captured-tools.ts';
import type { Seen } from '../../cpu/inspect.ts';
import type { Check, Hazard } from '../../lane.ts';
import { screenAndInspect } from './screening.ts';

const byEngine: Hazard = { kind: 'barrier', at: { file: 'a.cu', line: 1 } };
const byTool: Hazard = { kind: 'barrier', at: { file: 'a.cu', line: 2 } };
const clean: Seen = { hazards: [], isWhole: true };

it.each<[Check, string, Seen | null, Hazard[] | null]>([
  ['memcheck', 'always goes to the tool', clean, [byTool]],
  ['racecheck', 'is passed by a clean run on the engine', clean, []],
  ['racecheck', "takes the tool's word on what the engine suspects", { hazards: [byEngine], isWhole: true }, [byTool]],
  ['initcheck', 'goes to the tool if the engine ran only a sample', { hazards: [], isWhole: false }, [byTool]],
  ['synccheck', 'goes to the tool if the engine cannot run it', null, [byTool]],
  ['synccheck', 'keeps a skipped barrier, which the tool misses', { hazards: [byEngine], isWhole: true }, [byEngine]],
  ['blocks', 'has no tool to go to', null, null],
])('%s %s', async (check, _, seen, expected) => {
  const found = await screenAndInspect([{ check, subject: {}, trial: trialOf('_Z1a') }], {
    onEngine: async (asked) => asked.map(() => seen),
    underSanitizer: async (asked) => asked.map(() => [byTool]),
  });
  expect(found).toEqual([expected]);
});

it.each([
  ['screens a small trial with much padding', { bytes: 4000, padBytes: 2 ** 26 }, []],
  ['sends a large trial straight to the tool', { bytes: 2 ** 27, padBytes: 0 }, [byTool]],
])('%s', async (_, buffer, expected) => {
  const trial = { ...trialOf('_Z1a'), buffers: [buffer] };
  const found = await screenAndInspect([{ check: 'racecheck', subject: {}, trial }], {
    onEngine: async (asked) => asked.map(() => clean),
    underSanitizer: async (asked) => asked.map(() => [byTool]),
  });
  expect(found).toEqual([expected]);
});
