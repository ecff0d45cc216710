import type { Fact, Place } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Executor } from '../../lanes/lane.ts';
import { inspectEach } from '../../lanes/run-each.ts';
import type { FormulaReader } from '../../source/launches/launch-sources.ts';
import { allFinished } from '../../system/all-finished.ts';
import type { Binding } from '../recognise/binding.ts';
import type { Resizing } from '../recognise/trial.ts';
import type { CheckRequest } from './checks.ts';
import { type Checked, checker } from './checks.ts';
import type { PlanChoice } from './choose-plans.ts';
import { hasKnownSizes } from './choose-plans.ts';
import type { WrongKernel } from './diagnose.ts';
import { type Diagnosis, diagnose } from './diagnose.ts';
import type { Inspected } from './hazard-facts.ts';
import { type GridRequest, gridFacts, gridRequests } from './host-grid.ts';
import type { Planned } from './inspections.ts';
import { planInspections } from './inspections.ts';
import { awkwardResizings, describeSizes } from './size-plans.ts';
import { unsetSharedReads } from './unset-shared.ts';
import { bestOfEachSize, valueRequests } from './value-requests.ts';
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

/** What is to be run for one kernel. */
interface PlannedKernel extends PlanChoice {
  resizings: Resizing[];
  requests: CheckRequest[];
  inspections: Planned[];
}

/** A kernel with its verdict, before any help for the student has been added. */
interface JudgedKernel {
  binding: Binding;
  resizings: Resizing[];
  checked: Checked[];
  verdict: Verdict;
}

async function planKernel(choice: PlanChoice, { seed, launchPlace, readFormula }: Validation): Promise<PlannedKernel> {
  const { binding, plan } = choice;
  const { sequence, reading } = binding;
  const formula = await readFormula(launchPlace(binding), sequence.first.call.block);
  const resizings = reading && plan ? awkwardResizings(sequence, reading, plan) : [];
  return {
    ...choice,
    resizings,
    requests: [...valueRequests(binding, resizings), ...gridRequests(binding, plan, formula)],
    inspections: planInspections(binding, hasKnownSizes(binding) ? resizings : null, seed),
  };
}

/** The program only ever makes square problems, so this finding is advice and not a fault. */
function nonSquareFacts({ binding, squareOnly }: PlanChoice): Fact[] {
  if (!squareOnly) return [];
  return [fact('non-square-result', binding.sequence.first.kernel.place, { size: describeSizes(squareOnly.sizes) })];
}

const isGridResult = (result: Checked): result is GridRequest & Checked => 'host' in result;

function judgeKernel(
  kernel: PlannedKernel,
  results: Checked[],
  inspected: Inspected[],
  { launchPlace, kernelSeconds }: Validation,
): JudgedKernel {
  const { binding, resizings } = kernel;
  const launchAt = launchPlace(binding);
  const checked = bestOfEachSize(results.filter((result) => !isGridResult(result)));
  const verdict = verdictOf(binding, checked, inspected, launchAt, kernelSeconds);
  const facts = [...verdict.facts, ...gridFacts(results.filter(isGridResult), launchAt), ...nonSquareFacts(kernel)];
  return { binding, resizings, checked, verdict: { ...verdict, facts } };
}

const isWrongElement = ({ code, variant = '' }: Fact): boolean =>
  code === 'wrong-result' && ['differs', 'hidden', 'fractions'].includes(variant);

const hasWrongElement = ({ verdict }: JudgedKernel): boolean => verdict.facts.some(isWrongElement);
const hasVariant = ({ facts }: Verdict, wanted: string): boolean => facts.some(({ variant }) => variant === wanted);

const hasUnexplainedFault = (kernel: JudgedKernel): boolean =>
  (hasWrongElement(kernel) && !kernel.verdict.explained) || hasVariant(kernel.verdict, 'other-size-differs');

function wrongKernelOf({ binding, resizings, verdict }: JudgedKernel, { sourcesOf }: Validation): WrongKernel {
  return {
    binding,
    resizings,
    needsFractions: hasVariant(verdict, 'fractions'),
    isExplained: verdict.explained,
    sources: sourcesOf(binding),
  };
}

function withHelp(verdict: Verdict, diagnosis: Diagnosis | undefined, seenCause: Fact | undefined): Verdict {
  const simplest = diagnosis?.simplest;
  // An input that the student can type is a better witness than our secret data.
  const found = verdict.facts.map((one) =>
    simplest && isWrongElement(one) ? { ...one, values: simplest.values, failingCase: simplest.source } : one,
  );
  // A cause that a check saw takes the place of one that was inferred from the output.
  const inferred = (diagnosis?.facts ?? []).filter(({ code }) => code !== seenCause?.code);
  return { ...verdict, facts: [...found, ...(seenCause ? [seenCause] : []), ...inferred] };
}

/** Replays each recognised kernel on more secret data and at awkward sizes, plainly and under the checks. */
export async function validate(choices: PlanChoice[], validation: Validation): Promise<Map<Binding, Verdict>> {
  const { executor, seed } = validation;
  const check = checker(executor, seed);
  const planned = await allFinished(choices.map((choice) => planKernel(choice, validation)));

  const [results, inspected] = await allFinished([
    check(planned.flatMap(({ requests }) => requests)),
    inspectEach(
      planned.flatMap(({ inspections }) => inspections),
      executor,
    ),
  ]);
  const judged = planned.map((kernel) => {
    const ownResults = results.filter(({ binding }) => binding === kernel.binding);
    const ownInspections = inspected.filter(({ subject }) => subject === kernel.binding);
    return judgeKernel(kernel, ownResults, ownInspections, validation);
  });

  const wrongKernels = judged.filter(hasWrongElement).map((kernel) => wrongKernelOf(kernel, validation));
  const [diagnoses, seenCauses] = await allFinished([
    diagnose(wrongKernels, check),
    unsetSharedReads(judged.filter(hasUnexplainedFault), executor, seed),
  ]);
  return new Map(
    judged.map(({ binding, verdict }) => [binding, withHelp(verdict, diagnoses.get(binding), seenCauses.get(binding))]),
  );
}
