import {
  type Doubt,
  type Fact,
  isOutOfBudget,
  type Solution,
  type UnaccountedKernel,
} from '../../core/evidence/evidence.ts';
import { volume } from '../../core/evidence/launches.ts';
import { statusOf } from '../../core/evidence/status.ts';
import { fact } from '../../core/messages/findings/fact.ts';
import { gemm } from '../../core/tasks/gemm.ts';
import { bytesOf } from '../../core/tasks/reference/element.ts';
import { idsOf } from '../../core/tasks/tasks.ts';
import { noExperiments } from '../stages/experiment/experiment.ts';
import { type HostBehaviour, hostBehaviourOf } from '../stages/experiment/host-behaviour.ts';
import type { SelfCheck } from '../stages/experiment/self-check.ts';
import { hostCase } from '../stages/failing-case/host-case.ts';
import { placeOfCall } from '../stages/observe/trace.ts';
import { scratchOf } from '../stages/profile/scratch.ts';
import type { Binding } from '../stages/recognise/binding.ts';
import { usualBlockSizes } from '../stages/recognise/chains.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import { kernelsOfSequence } from '../stages/recognise/sequence.ts';
import type { CheckedKernel } from './examination.ts';
import { type KernelFindings, programResult } from './program-result.ts';
import { isAboutOtherWork, mayBeMatrixProduct, suspicionsOf, whyNotASolution } from './suspicions.ts';
import { outOfTime } from './unlaunched.ts';

/** A cache. Kernels are ranked again after every step, and reading a long trace each time would add up. */
const byTraceAlone = new WeakMap<Binding, HostBehaviour>();

/** Until the experiments have been made, the host code is judged by its trace alone. */
function withHostBehaviour(kernel: CheckedKernel): KernelFindings {
  const { binding, run } = kernel;
  if (kernel.hostBehaviour) return { ...kernel, hostBehaviour: kernel.hostBehaviour };
  const hostBehaviour = byTraceAlone.get(binding) ?? hostBehaviourOf(binding.sequence, run, noExperiments);
  byTraceAlone.set(binding, hostBehaviour);
  return { ...kernel, hostBehaviour };
}

function blockSizeFrom({ binding, run }: KernelFindings): NonNullable<Solution['launch']>['blockSizeFrom'] {
  const { first } = binding.sequence;
  const { calls } = run.observation.trace;
  const sizes = new Set(
    run.launches.filter(({ kernel }) => kernel === first.kernel).map(({ call }) => volume(call.block)),
  );
  if (sizes.size > 2 && calls.some(({ op }) => op === 'elapsed')) return 'timing';
  return calls.slice(0, first.index).some(({ op }) => op === 'occupancy') ? 'occupancy-api' : 'fixed';
}

const wasGivenUp = ({ run }: CheckedKernel): boolean => isOutOfBudget(run.observation.shortfall);

/** Whether we have to see more of the program to tell if this kernel is meant as a solution of its task. */
export function dependsOnHostCode(kernel: CheckedKernel): boolean {
  const findings = withHostBehaviour(kernel);
  function isSolutionIf(selfCheck: SelfCheck): boolean {
    const supposed = { ...findings, hostBehaviour: { ...findings.hostBehaviour, selfCheck } };
    return whyNotASolution(supposed, programResult(supposed)) === null;
  }
  // The launches that would have finished its result may have been still to come.
  const mayBeUnfinished =
    wasGivenUp(kernel) &&
    statusOf(kernel.verdict.facts) === 'wrong' &&
    !kernel.binding.sequence.buffers.some(({ readBack }) => readBack);
  return mayBeUnfinished || isSolutionIf('strict') !== isSolutionIf('none');
}

/** Accounts for a kernel that resembles its task and cannot be given a status. */
export function leftToAPerson(binding: Binding, why: UnaccountedKernel['why']): UnaccountedKernel {
  const { sequence, task, tasks, basis } = binding;
  const { kernel } = sequence.first;
  const others = basis === 'agrees' ? idsOf(tasks) : ruledOutByCode(kernel, tasks);
  // A likeness in shape alone does not outweigh what the code shows.
  const isOpen = basis !== 'behaviour' && !isAboutOtherWork(binding);
  const resembles = mayBeMatrixProduct(binding) ? [task.id, gemm.id] : [task.id];
  const ruledOut = others.filter((id) => !resembles.includes(id) || !isOpen);
  return { kernel: kernel.name, resembles, ruledOut, why };
}

/**
 * Adds a failing case to each fault of the host code. That takes a right kernel, so that the case can only fail through
 * the host's fault.
 */
function withHostCases(result: Solution | UnaccountedKernel, kernel: CheckedKernel): Solution | UnaccountedKernel {
  const { binding, verdict, run } = kernel;
  if (!('task' in result) || statusOf(verdict.facts) !== 'correct') return result;
  const withCase = (fault: Fact): Fact =>
    fault.code === 'wrong-result' ? { ...fault, failingCase: hostCase(fault, binding, run.observation) } : fault;
  return { ...result, facts: result.facts.map(withCase) };
}

/**
 * As `solutionOf`, for when nothing more will be found out. A kernel whose status rests on what the budget left unseen
 * goes to a person.
 */
export function concludedSolutionOf(kernel: CheckedKernel): Solution | UnaccountedKernel {
  const { binding } = kernel;
  const lackedTime = isOutOfBudget(withHostBehaviour(kernel).hostBehaviour.whyUnknown);
  if (!lackedTime || !dependsOnHostCode(kernel)) return withHostCases(solutionOf(kernel), kernel);
  const { name, place } = binding.sequence.first.kernel;
  return leftToAPerson(binding, outOfTime(name, place));
}

/** What the budget or the lane left unseen of a solution. */
function gapsIn(findings: KernelFindings, status: Solution['status']): Doubt[] {
  const { binding, hostBehaviour, run } = findings;
  const { kernel, call } = binding.sequence.first;
  const gaps: Doubt[] = [];
  if (status === 'correct' && binding.mayFallShort) {
    const why = fact('not-measured/over-budget', kernel.place, { program: run.observation.program.path });
    gaps.push({ criterion: 'correctness', undecided: true, why }, { criterion: 'launch', undecided: true, why });
  }
  // A program that tries several block sizes may have been stopped before the usual ones.
  if (wasGivenUp(findings) && hostBehaviour.whyUnknown && !usualBlockSizes.includes(volume(call.block))) {
    gaps.push({ criterion: 'launch', undecided: true, why: hostBehaviour.whyUnknown });
  }
  return gaps;
}

/** Puts a binding's findings together, or says why it cannot be called a solution. */
export function solutionOf(checked: CheckedKernel): Solution | UnaccountedKernel {
  const findings = withHostBehaviour(checked);
  const { binding, verdict, hostBehaviour, run } = findings;
  const { kernel, call } = binding.sequence.first;
  const result = programResult(findings);
  const why = whyNotASolution(findings, result);
  if (why) return leftToAPerson(binding, why);

  const status = statusOf(result.facts);
  const kernels = kernelsOfSequence(binding.sequence);
  const measured = checked.measured ?? fact('not-measured/outranked', kernel.place, { kernel: kernel.name });
  const uses = (what: keyof typeof kernel.uses): boolean => kernels.some((one) => one.uses[what]);
  return {
    task: binding.task.id,
    kernel: kernel.name,
    ...kernel.place,
    ...(kernel.python && { model: kernel.python.model }),
    status,
    auxiliary: binding.auxiliary,
    commented: kernel.source?.commented ?? true,
    launch: {
      at: placeOfCall(run.observation.trace, call),
      grid: call.grid,
      block: call.block,
      blockSizeFrom: blockSizeFrom(findings),
      elementBytes: kernel.sharedElementBytes ?? bytesOf(binding.reading?.output.type ?? 'f32'),
      usesSharedMemory: uses('shared'),
      usesShuffles: kernel.uses.shuffles,
      usesSharedAtomics: kernel.uses.sharedAtomics,
      // A described task may combine its data by other means than adding, as a maximum does.
      sumsSharedData: binding.task.described ? undefined : kernels.some((one) => one.sumsSharedData),
      scratch: scratchOf(binding),
    },
    facts: [...result.facts, ...hostBehaviour.facts],
    doubts: [
      ...verdict.doubts,
      ...hostBehaviour.doubts,
      ...result.doubts,
      ...gapsIn(findings, status),
      ...suspicionsOf(findings, result),
    ],
    measurements: 'own' in measured ? measured : null,
    notMeasured: 'own' in measured ? null : measured,
  };
}
