import type { Doubt, Fact } from '../../core/evidence/evidence.ts';
import { volume } from '../../core/evidence/launches.ts';
import { statusOf } from '../../core/evidence/status.ts';
import { fact } from '../../core/messages/findings/fact.ts';
import { dotProduct } from '../../core/tasks/dot-product.ts';
import { gemm } from '../../core/tasks/gemm.ts';
import { reduction } from '../../core/tasks/reduction.ts';
import { namesOtherWork } from '../../core/tasks/reference/other-work.ts';
import { partsOf, type Task } from '../../core/tasks/reference/task.ts';
import { taskByName, withEngineTasks } from '../../core/tasks/tasks.ts';
import type { HostBehaviour } from '../stages/experiment/host-behaviour.ts';
import { ranOnGuesses } from '../stages/observe/observe.ts';
import { isKernelFault } from '../stages/observe/trace.ts';
import type { Binding } from '../stages/recognise/binding.ts';
import { usualBlockSizes } from '../stages/recognise/chains.ts';
import { mirrorsOwnTask } from '../stages/recognise/match.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import { hasVariedData } from '../stages/recognise/sequence.ts';
import { pythonDoubts } from '../stages/validate/python-doubts.ts';
import { type KernelFindings, kernelFacts, type ProgramResult } from './program-result.ts';

type Reason = 'no-match' | 'own-check-disagrees' | 'own-run-agrees' | 'own-check-fails' | 'strided-view';

/** Whether the program reports a failure, which shows that the kernel was not meant to compute something else. */
const hasFailed = ({ hostBehaviour, ownRun }: KernelFindings): boolean =>
  hostBehaviour.reportsFailure || (hostBehaviour.failsOwnCheck && ownRun.is === 'wrong');

/** Whether our reading is in doubt: the replay was mostly wrong, yet the program's own run was right on varied data. */
function ownRunContradicts({ binding, ownRun }: KernelFindings): boolean {
  const { comparison, sequence, basis } = binding;
  const isMostlyWrong =
    basis !== 'agrees' && comparison && 2 * comparison.wrong.length > Math.max(comparison.checked, 2);
  const isAllVaried = sequence.buffers.every(({ role, prior }) => role !== 'input' || prior.varied);
  return Boolean(isMostlyWrong) && isAllVaried && ownRun.is === 'right';
}

/**
 * Whether the kernel's name or code shows that it does something else. It is then no faulty solution, however like one
 * it looks.
 */
export function isAboutOtherWork({ basis, isNamed, sequence, task }: Binding): boolean {
  const { name, onlyComparesData } = sequence.first.kernel;
  // The engine's tasks all do arithmetic, while a described one may only compare, as a maximum does.
  const lacksArithmetic = onlyComparesData && !task.described;
  return basis !== 'agrees' && (lacksArithmetic || (!isNamed && namesOtherWork(name)));
}

/** The task that the kernel is named after, if that is not the one that it was bound to. */
function otherNamesake({ isNamed, sequence, task, tasks }: Binding): Task | null {
  const named = taskByName(sequence.first.kernel.name, null, withEngineTasks(tasks));
  return isNamed || named === task ? null : named;
}

/** Whether the kernel is named after another task. A dot product that is called a reduction does not count. */
function isNamedOtherwise(binding: Binding): boolean {
  const named = otherNamesake(binding);
  return named !== null && !(named === reduction && binding.task === dotProduct);
}

/** A product of one row by one column is a dot product too, so its result cannot tell which of the two is meant. */
export const mayBeMatrixProduct = (binding: Binding): boolean =>
  binding.task === dotProduct && otherNamesake(binding) === gemm && binding.sequence.first.call.block[1] > 1;

/** Whether only a likeness ties the kernel to the task. */
const isOnlyAlike = ({ isNamed, hidden, comparison }: Binding): boolean =>
  !isNamed && !hidden && !comparison?.uncovered;

/** Whether the likeness is weak enough for the kernel to be right for something else. */
const mayBeAnotherTask = ({ binding }: KernelFindings): boolean =>
  isOnlyAlike(binding) && !mirrorsOwnTask(binding.task, binding.comparison);

/** Whether the kernel also leaves something for another step to go on with, as a scan leaves each block's total. */
function mayBeOneStep({ task, reading, sequence }: Binding): boolean {
  if (!task.described || task.described.allowsOtherOutputs || !reading) return false;
  const results = partsOf(reading).map(({ output }) => output.buffer);
  const lastStep = sequence.steps.length - 1;
  return sequence.buffers.some(({ writers }, index) => writers.includes(lastStep) && !results.includes(index));
}

/**
 * Whether the kernel may be right for a variant of its task, such as other weights or a matrix that is stored
 * transposed.
 */
function mayBeAVariant(findings: KernelFindings): boolean {
  const { binding, verdict } = findings;
  const { comparison, reading, sequence, task } = binding;
  if (verdict.explained || comparison?.uncovered || hasFailed(findings)) return false;
  const onVariedData = reading && hasVariedData(sequence, reading.data);
  const isTransposed = task === gemm && verdict.facts.some(({ variant }) => variant === 'transposed');
  return Boolean(
    reading?.speculative || reading?.isOpenEnded || mayBeOneStep(binding) || (isTransposed && onVariedData),
  );
}

const passesOwnCheck = ({ selfCheck, failsOwnCheck }: HostBehaviour): boolean =>
  (selfCheck === 'strict' || selfCheck === 'loose') && !failsOwnCheck;

/** Whether something other than the differing result shows that the kernel is faulty. */
function isFaultConfirmed(findings: KernelFindings): boolean {
  const hasOtherFault = statusOf(kernelFacts(findings)) !== 'wrong' && findings.binding.basis !== 'behaviour';
  return findings.verdict.explained || hasFailed(findings) || hasOtherFault;
}

/** Whether the kernel may be right for another problem than the one that it was compared with. */
function maySolveAnotherProblem(findings: KernelFindings): boolean {
  if (findings.binding.basis === 'behaviour' || mayBeAnotherTask(findings)) return true;
  return mayBeAVariant(findings) && !findings.verdict.facts.some(({ code }) => code === 'likely-cause');
}

/** Whether the program passes a check of its own that should have caught the fault that our replay shows. */
function ownCheckContradicts({ binding, hostBehaviour }: KernelFindings): boolean {
  const { basis, comparison, reading, sequence } = binding;
  if (!passesOwnCheck(hostBehaviour) || !reading || !hasVariedData(sequence, reading.data)) return false;
  if (basis === 'name') return true;
  // A mask is nearly always symmetric, which hides a wrong index into it however varied the image is.
  const maskHidesIt = binding.hidden && sequence.buffers.some(({ role, prior }) => role === 'input' && !prior.varied);
  return hostBehaviour.selfCheck === 'strict' && !maskHidesIt && !comparison?.uncovered;
}

/**
 * Whether our data may be what broke the kernel. One that takes its data as indices may rightly count on a range that we
 * can only guess, so only the program's own run, or a race, shows it to be at fault.
 */
function mayHaveOtherRange(findings: KernelFindings): boolean {
  const { binding, verdict, run } = findings;
  const { reading, sequence } = binding;
  const isGuessed = reading?.isOpenEnded && sequence.buffers.some(({ rule }) => rule && rule.kind !== 'numbers');
  if (!isGuessed || !sequence.launches.some(({ kernel }) => kernel.indexesByData)) return false;
  const races = verdict.facts.some(({ code, variant }) => code === 'shared-race' || variant === 'lost-update');
  const failedByItself = hasFailed(findings) || run.observation.trace.calls.some(isKernelFault);
  const wasRefused = sequence.launches.some(({ call }) => call.code !== 0);
  return !races && !failedByItself && !wasRefused;
}

/** Why a result that differs from our reference may still be what the student meant to compute. */
function reasonToAsk(findings: KernelFindings): Reason | null {
  const { binding, hostBehaviour } = findings;
  if (binding.reading?.presumed === 'convention' && !passesOwnCheck(hostBehaviour)) return 'no-match';
  if (binding.basis === 'agrees') return null;
  // Every reference takes its arrays to be in row order.
  if (binding.sequence.launches.some(({ kernel }) => kernel.python?.isStrided)) return 'strided-view';
  if (isAboutOtherWork(binding) || isNamedOtherwise(binding) || mayHaveOtherRange(findings)) return 'no-match';
  if (isFaultConfirmed(findings)) return null;
  if (maySolveAnotherProblem(findings)) return 'no-match';
  if (ownRunContradicts(findings)) return 'own-run-agrees';
  return ownCheckContradicts(findings) ? 'own-check-disagrees' : null;
}

function guessedInput({ binding, run }: KernelFindings): Fact {
  const { program, command, trace } = run.observation;
  const { place } = binding.sequence.first.kernel;
  if (trace.missesFile) return fact('missing-file', place, { program: program.path });
  const typed = command.input?.split('\n', 4).filter(Boolean).join(' ');
  const given = [...command.args, ...(typed ? [`<<< "${typed} …"`] : [])];
  if (given.length === 0) return fact('guessed-arguments/none', place, { program: program.path });
  return fact('guessed-arguments', place, { program: program.path, arguments: given.join(' ') });
}

/** A launch that is refused, or a grid that is too small, may follow from sizes that we made up. */
const mayFollowFromSizes = ({ code, variant }: Fact): boolean =>
  code === 'launch-failed' || code === 'kernel-crash' || variant === 'own-size';

/** Why there is too little proof to give the kernel a status. Null if it can have one. */
export function whyNotASolution(findings: KernelFindings, result: ProgramResult): Fact | null {
  const { basis, reading, sequence } = findings.binding;
  const { name, place } = sequence.first.kernel;
  if (mayBeMatrixProduct(findings.binding)) return fact('unrecognised/no-match', place, { kernel: name });
  const ofKernel = kernelFacts(findings);
  const isInQuestion = statusOf(ofKernel) === 'wrong' || basis !== 'agrees' || reading?.presumed;
  const reason = (isInQuestion && reasonToAsk(findings)) || (result.isUnexplained && 'own-check-fails');
  if (reason) return fact(`unrecognised/${reason}`, place, { kernel: name });
  return ranOnGuesses(findings.run.observation) && ofKernel.some(mayFollowFromSizes) ? guessedInput(findings) : null;
}

/**
 * Whether a kernel that has only a task's shape is confirmed: its program reports a failure, and its code fits the
 * task.
 */
function isShapeBorneOut(findings: KernelFindings): boolean {
  const { sequence, task, tasks } = findings.binding;
  const { kernel } = sequence.first;
  // A maximum has the shape of a sum, and only the additions tell them apart.
  const mayBeMaximum = task === reduction && !kernel.sumsSharedData;
  return (
    hasFailed(findings) &&
    Boolean(kernel.source?.traits) &&
    !mayBeMaximum &&
    !ruledOutByCode(kernel, tasks).includes(task.id)
  );
}

/** Reasons to doubt that the kernel is meant for its task, or that it was checked as it really runs. */
function doubtsOnRecognition(findings: KernelFindings): Fact[] {
  const { binding, verdict, hostBehaviour } = findings;
  const { basis, reading, sequence } = binding;
  const { name: kernel, place, python } = sequence.first.kernel;
  const isWrong = statusOf(kernelFacts(findings)) === 'wrong';
  const isConfirmed = verdict.explained || hasFailed(findings);
  const byLikeness = basis === 'near' && isOnlyAlike(binding) && !isConfirmed;
  const byShape =
    (basis === 'behaviour' && !isShapeBorneOut(findings)) ||
    (isWrong && (mayBeAVariant(findings) || (byLikeness && mirrorsOwnTask(binding.task, binding.comparison))));
  const reasons = [
    isWrong && basis === 'name' && !isConfirmed && fact('identified-by-name', place, { kernel }),
    reading?.presumed === 'weights' &&
      hostBehaviour.selfCheck !== 'strict' &&
      fact('weights-inferred', place, { kernel }),
    byShape && fact('identified-by-shape', place, { kernel }),
    !byShape && reading?.leftToHost === true && fact('sums-on-host', place, { kernel }),
    python?.model === 'cuda-tile' && verdict.facts.length > 0 && fact('unconfirmed-in-cuda-tile', place, { kernel }),
    sequence.shrunkTo !== undefined && fact('checked-smaller', place, { kernel, size: sequence.shrunkTo }),
  ];
  return reasons.filter((why) => why !== false);
}

/** The program may be meant for other sizes than those that we made up. */
function doubtsOnGuesses(findings: KernelFindings, result: ProgramResult): Doubt[] {
  const { binding, hostBehaviour, run } = findings;
  if (!ranOnGuesses(run.observation)) return [];
  const { command } = run.observation;
  const { block } = binding.sequence.first.call;
  const given = [...command.args, ...(command.input?.split('\n', 20) ?? [])];
  const isOurBlockSize = !usualBlockSizes.includes(volume(block)) && given.includes(String(block[0]));
  const isFaulty = statusOf(result.facts) !== 'correct';
  const criteria: Doubt['criterion'][] = [];
  if (isFaulty) criteria.push('correctness');
  if (isFaulty || isOurBlockSize) criteria.push('launch');
  if (hostBehaviour.facts.some(({ code }) => code === 'host-crash')) criteria.push('memory');
  return criteria.map((criterion) => ({ criterion, undecided: false, why: guessedInput(findings) }));
}

/** What a person should confirm about a solution. None of it changes a level. */
export function suspicionsOf(findings: KernelFindings, result: ProgramResult): Doubt[] {
  return [
    ...doubtsOnRecognition(findings).map((why): Doubt => ({ criterion: 'correctness', undecided: false, why })),
    ...doubtsOnGuesses(findings, result),
    ...pythonDoubts(findings.binding, findings.verdict),
  ];
}
