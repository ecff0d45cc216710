import { agrees } from '../../../core/tasks/reference/compare.ts';
import type { Binding } from '../recognise/binding.ts';
import { type Resizing, startable } from '../recognise/trial.ts';
import type { Checker, Request } from './checks.ts';
import { awkwardResizings, type SizePlan, sizePlans, trimmedGrid } from './size-plans.ts';

export interface PlanChoice {
  binding: Binding;
  /** How its size arguments work; null if it has none, or we cannot tell. */
  plan: SizePlan | null;
  /** A problem that is not square, on which it was wrong. */
  squareOnly: Resizing | undefined;
}

/** The plan under which each kernel is right at a smaller size, or else the safest. */
export async function choosePlans(bindings: Binding[], check: Checker): Promise<PlanChoice[]> {
  const plans = bindings.map(({ sequence, reading, basis }) =>
    reading && (basis === 'agrees' || basis === 'near') ? sizePlans(sequence, reading) : [],
  );
  const requests = bindings.flatMap((binding, i) => {
    const { sequence, reading, basis } = binding;
    const choices = plans[i] ?? [];
    if (!reading || basis !== 'agrees' || choices.length < 2) return [];
    return choices.flatMap((plan) =>
      awkwardResizings(sequence, reading, plan)
        .slice(0, 1)
        .map((resizing): Request & { plan: SizePlan } => ({
          ...{ binding, reading, plan, resizing, data: 'integers' },
          launch: (step) =>
            sequence.steps.length > 1 ? startable(step) : startable({ ...step, grid: trimmedGrid(step, resizing) }),
        })),
    );
  });
  const results = await check(requests);
  return bindings.map((binding, i) => {
    const tried = results.filter((result) => result.binding === binding);
    const passed = tried.find(({ comparison }) => comparison && agrees(comparison));
    // With more arguments than dimensions, only their usual orders were tried.
    const takesEveryDimension = passed?.plan.roles.size === Object.keys(binding.reading?.sizes ?? {}).length;
    const squareOnly =
      passed?.plan.tied && takesEveryDimension && Object.keys(passed.sizes).length > 1 ? tried[0]?.resizing : undefined;
    return { binding, plan: passed?.plan ?? plans[i]?.at(-1) ?? null, squareOnly };
  });
}
