import type { Fact, Place } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { agrees } from '../../../core/tasks/reference/compare.ts';
import { isFloat } from '../../../core/tasks/reference/element.ts';
import { isTotal, type Reading, sizeOf } from '../../../core/tasks/reference/task.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { FormulaReader } from '../../source/launches/launch-sources.ts';
import { allFinished } from '../../system/all-finished.ts';
import type { Binding } from '../recognise/binding.ts';
import { isLeftDirty, type Resizing, startable } from '../recognise/trial.ts';
import { type Checked, checker, type Request } from './checks.ts';
import type { PlanChoice } from './choose-plans.ts';
import { type Diagnosis, diagnose } from './diagnose.ts';
import { type GridRequest, gridFacts, gridRequests } from './host-grid.ts';
import { planInspections } from './inspections.ts';
import { awkwardResizings, describeSizes } from './size-plans.ts';
import { unsetSharedReads } from './unset-shared.ts';
import { type Verdict, verdictOf } from './verdict.ts';

export interface Validation {
  executor: Executor;
  seed: string;
  kernelSeconds: number;
  launchPlace(binding: Binding): Place;
  /** The files that a binding's program was built from. */
  sourcesOf(binding: Binding): string[];
  readFormula: FormulaReader;
}

/** A block with no data may leave garbage for a partial sum, which is no fault if the host never launches one. */
const withoutIdleBlocks =
  ({ sizes }: Reading, resizing: Resizing): Request['launch'] =>
  (step, position) => {
    const { grid, block } = startable(step);
    const each = Math.ceil(sizeOf(sizes, 'n') / grid[0] / block[0]) * block[0];
    return { block, grid: position > 0 ? grid : [Math.ceil(sizeOf(resizing.sizes, 'n') / each), grid[1], grid[2]] };
  };

/** Of the grids tried for one size and kind of data, one that gave the right result, or else the first. */
function bestOfEachSize(results: Checked[]): Checked[] {
  return results.filter((result) => {
    const alike = results.filter(
      ({ resizing, data }) => resizing && resizing === result.resizing && data === result.data,
    );
    return result === (alike.find(({ comparison }) => comparison && agrees(comparison)) ?? alike[0] ?? result);
  });
}

function valueRequests(binding: Binding, resizings: Resizing[]): Request[] {
  const { reading, basis } = binding;
  if (!reading || basis !== 'agrees') return [];
  const requests = resizings.flatMap((resizing): Request[] => {
    const request = { binding, reading, resizing, data: 'integers' } as const;
    return isTotal(reading) ? [request, { ...request, launch: withoutIdleBlocks(reading, resizing) }] : [request];
  });
  // initcheck does not see an atomic's read, and fresh device memory is usually zero.
  const startsDirty = binding.sequence.buffers.some((one) => isLeftDirty(one) || (one.isNotReset && isTotal(reading)));
  const dirty: Request[] = startsDirty ? [{ binding, reading, data: 'dirty' }] : [];
  const { buffers } = binding.sequence;
  // A kernel that keeps notes between launches may do its work only once.
  const carried = binding.sequence.carried.filter((index) => index !== reading.output.buffer);
  const again: Request[] =
    carried.length > 0 && !buffers[reading.output.buffer]?.symbol
      ? [{ binding, reading, data: 'integers', carried }]
      : [];
  if (!buffers.some(({ role, type }) => role === 'input' && isFloat(type))) return [...requests, ...dirty, ...again];
  return [
    { binding, reading, data: 'fractions' },
    ...requests,
    ...dirty,
    ...again,
    ...requests.map((request): Request => ({ ...request, data: 'fractions' })),
  ];
}

const isWrongElement = ({ code, variant = '' }: Fact): boolean =>
  code === 'wrong-result' && ['differs', 'hidden', 'fractions'].includes(variant);

/** An input that the student can type is a better witness than our secret data. */
const withCase = (wrong: Fact, { values, source }: NonNullable<Diagnosis['simplest']>): Fact => ({
  ...wrong,
  values,
  failingCase: source,
});

/** Replays each recognised kernel on more secret data and at awkward sizes, plainly and under the checks. */
export async function validate(choices: PlanChoice[], validation: Validation): Promise<Map<Binding, Verdict>> {
  const { executor, seed, kernelSeconds, launchPlace, sourcesOf, readFormula } = validation;
  const check = checker(executor, seed);
  const formulas = await allFinished(
    choices.map(({ binding }) => readFormula(launchPlace(binding), binding.sequence.first.call.block)),
  );
  const subjects = choices.map(({ binding, plan, squareOnly }, i) => {
    const { sequence, reading, basis } = binding;
    const resizings = reading && plan ? awkwardResizings(sequence, reading, plan) : [];
    const sizesKnown = basis === 'agrees' || basis === 'near';
    return {
      binding,
      plan,
      squareOnly,
      resizings,
      inspections: planInspections(binding, sizesKnown ? resizings : null, seed),
      grids: gridRequests(binding, plan, formulas[i] ?? null),
    };
  });
  const inspections = subjects.flatMap((subject) => subject.inspections);
  const [checked, hazards] = await allFinished([
    check(subjects.flatMap(({ binding, resizings, grids }) => [...valueRequests(binding, resizings), ...grids])),
    executor.inspect(inspections),
  ]);
  const judged = subjects.map((subject) => {
    const { binding, squareOnly } = subject;
    const inspected = subject.inspections.map((inspection) => ({
      ...inspection,
      hazards: hazards[inspections.indexOf(inspection)] ?? null,
    }));
    const results = checked.filter((result) => result.binding === binding);
    const ofValues = bestOfEachSize(results.filter((result) => !('host' in result)));
    const ofGrids = results.filter((result): result is GridRequest & Checked => 'host' in result);
    const verdict = verdictOf(binding, ofValues, inspected, launchPlace(binding), kernelSeconds);
    // The program only ever makes square problems, so this is advice and not a fault.
    const advice = squareOnly
      ? [fact('non-square-result', binding.sequence.first.kernel.place, { size: describeSizes(squareOnly.sizes) })]
      : [];
    return {
      ...subject,
      verdict: { ...verdict, facts: [...verdict.facts, ...gridFacts(ofGrids, launchPlace(binding)), ...advice] },
      checked: ofValues,
      needsFractions: verdict.facts.some(({ variant }) => variant === 'fractions'),
      isPatient: verdict.facts.some(isWrongElement),
      isExplained: verdict.explained,
      sources: sourcesOf(binding),
    };
  });
  const patients = judged.filter(({ isPatient }) => isPatient);
  const suspects = judged.filter(
    ({ isPatient, isExplained, verdict }) =>
      (isPatient && !isExplained) || verdict.facts.some(({ variant }) => variant === 'other-size-differs'),
  );
  const [diagnoses, unset] = await allFinished([diagnose(patients, check), unsetSharedReads(suspects, executor, seed)]);
  const verdicts = judged.map(({ binding, verdict }): [Binding, Verdict] => {
    const seen = unset.get(binding);
    // A cause that was seen takes the place of one that was inferred from the output.
    const { facts = [], simplest } = diagnoses.get(binding) ?? {};
    const help = facts.filter(({ code }) => !seen || code !== seen.code);
    const found = verdict.facts.map((one) => (simplest && isWrongElement(one) ? withCase(one, simplest) : one));
    return [binding, { ...verdict, facts: [...found, ...(seen ? [seen] : []), ...help] }];
  });
  return new Map(verdicts);
}
