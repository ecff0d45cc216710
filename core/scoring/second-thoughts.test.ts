import { describe, expect, it } from 'vitest';
import { captured } from '../../test/support/captured-tools.ts';
import { evidenceSchema } from '../evidence/evidence.ts';
import { isDismissable, isSameFinding } from '../grade/dismissal.ts';
import type { OverrideEntry } from '../grade/override.ts';
import { defaultRubric } from '../rubric/rubric.ts';
import { score } from './score.ts';

const evidence = evidenceSchema.parse(JSON.parse(captured('evidence/flawed.json')));
const scoredWith = (...overrides: OverrideEntry[]) => score(evidence, defaultRubric, overrides, 'en');
const whole = { rubric: 'code', criterion: 'launch', level: 1, reason: 'Seen' } as const;
const onGemm = { ...whole, task: 'gemm', level: 2 } as const;

describe('an override that is taken back', () => {
  it('leaves the grade exactly as it was, however often the level was set', () => {
    expect(scoredWith(whole)).not.toEqual(scoredWith());
    expect(scoredWith(whole, { ...whole, level: 3 }, { ...whole, level: null })).toEqual(scoredWith());
  });

  it("leaves the criterion's other overrides in force, and can be set again", () => {
    expect(scoredWith(onGemm, whole, { ...whole, level: null })).toEqual(scoredWith(onGemm));
    expect(scoredWith(whole, onGemm, { ...onGemm, level: null })).toEqual(scoredWith(whole));
    expect(scoredWith(onGemm, { ...onGemm, level: null }, onGemm)).toEqual(scoredWith(onGemm));
  });
});

describe('a dismissed finding', () => {
  const before = scoredWith();
  const dismissable = before.findings.filter(isDismissable);

  it('is gone from the grade, and never lowers the points of the code', () => {
    expect(dismissable.length).toBeGreaterThan(5);
    for (const finding of dismissable) {
      const after = score(evidence, defaultRubric, [], 'en', null, [finding]);
      expect(after.findings.filter((each) => isSameFinding(each, finding))).toEqual([]);
      expect(after.ec4.points).toBeGreaterThanOrEqual(before.ec4.points);
    }
  });

  it("gives back the points that it cost, and the task's status", () => {
    const after = score(evidence, defaultRubric, [], 'en', null, dismissable);
    expect(before.tasks.map(({ status }) => status)).not.toEqual(after.tasks.map(({ status }) => status));
    expect(after.tasks.filter(({ status }) => status === 'wrong' || status === 'imprecise')).toEqual([]);
    expect(after.ec4.points).toBeGreaterThan(before.ec4.points);
  });
});
