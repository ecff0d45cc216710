import type { Doubt, Fact } from '../../core/evidence/evidence.ts';
import { volume } from '../../core/evidence/launches.ts';
import { statusOf } from '../../core/evidence/status.ts';
import { fact } from '../../core/messages/findings/fact.ts';
import { namesOtherWork } from '../../core/tasks/other-work.ts';
import { taskByName } from '../../core/tasks/tasks.ts';
import { ranOnGuesses } from '../stages/observe/observe.ts';
import type { Binding } from '../stages/recognise/binding.ts';
import { usualBlockSizes } from '../stages/recognise/chains.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import { hasVariedData } from '../stages/recognise/sequence.ts';
import { type Findings, kernelFacts, type ProgramResult } from './program-result.ts';

type Reason = 'no-match' | 'own-check-disagrees' | 'own-run-agrees' | 'own-check-fails';

/** The program reports a failure, so it does not mean to compute something else. */
const hasFailed = ({ conduct, ownRun }: Findings): boolean =>
  conduct.reportsFailure || (conduct.failsOwnCheck && ownRun.is === 'wrong');

/** A fault in most elements would have shown on the program's own data. It did not, so our reading is suspect. */
function ownRunContradicts({ binding, ownRun }: Findings): boolean {
  const { comparison, sequence, basis } = binding;
  const isMostlyWrong =
    basis !== 'agrees' && comparison && 2 * comparison.wrong.length > Math.max(comparison.checked, 2);
  const isAllVaried = sequence.buffers.every(({ role, prior }) => role !== 'input' || prior.varied);
  return Boolean(isMostlyWrong) && isAllVaried && ownRun.is === 'right';
}

/** A kernel that says or shows that it does something else is not a failed attempt at a task, however like one it looks. */
export function isAboutOtherWork({ basis, isNamed, sequence }: Binding): boolean {
  const { name, onlyComparesData } = sequence.first.kernel;
  return basis !== 'agrees' && (onlyComparesData || (!isNamed && namesOtherWork(name)));
}

/** Its name is that of another task. A dot product, though, is often called a reduction. */
function isNamedOtherwise({ isNamed, sequence, task }: Binding): boolean {
  const named = taskByName(sequence.first.kernel.name, null)?.id;
  return !isNamed && named !== undefined && named !== task.id && !(named === 'reduction' && task.id === 'dot-product');
}

/** Nothing but a likeness ties it to the task, so it may well be right for something else. */
function mayBeAnotherTask({ binding }: Findings): boolean {
  const { isNamed, hidden, comparison } = binding;
  return !isNamed && !hidden && !comparison?.uncovered;
}

/** It is the task's kernel, and may be right for a variant: other weights, or a matrix that is stored transposed. */
function mayBeAVariant(findings: Findings): boolean {
  const { binding, verdict } = findings;
  const { comparison, reading, sequence, task } = binding;
  if (verdict.explained || comparison?.uncovered || hasFailed(findings)) return false;
  const onVariedData = reading && hasVariedData(sequence, reading.data);
  const isTransposed = task.id === 'gemm' && verdict.facts.some(({ variant }) => variant === 'transposed');
  return Boolean(reading?.speculative || (isTransposed && onVariedData));
}

/** Why a result that differs from our reference may still be what the student meant to compute. */
function reasonToAsk(findings: Findings): Reason | null {
  const { binding, verdict, conduct } = findings;
  const { selfCheck } = conduct;
  const { basis, comparison, reading, sequence } = binding;
  const passesOwnCheck = (selfCheck === 'strict' || selfCheck === 'loose') && !conduct.failsOwnCheck;
  if (reading?.presumed === 'convention' && !passesOwnCheck) return 'no-match';
  if (basis === 'agrees') return null;
  if (isAboutOtherWork(binding) || isNamedOtherwise(binding)) return 'no-match';
  const hasOtherFault = statusOf(kernelFacts(findings)) !== 'wrong' && basis !== 'behaviour';
  if (verdict.explained || hasFailed(findings) || hasOtherFault) return null;
  if (basis === 'behaviour' || mayBeAnotherTask(findings)) return 'no-match';
  if (mayBeAVariant(findings) && !verdict.facts.some(({ code }) => code === 'likely-cause')) return 'no-match';
  if (ownRunContradicts(findings)) return 'own-run-agrees';
  const onVariedData = reading && hasVariedData(sequence, reading.data);
  if (basis === 'name') return passesOwnCheck && onVariedData ? 'own-check-disagrees' : null;
  // A mask is nearly always symmetric, which hides a wrong index into it however varied the image is.
  const maskHidesIt = binding.hidden && sequence.buffers.some(({ role, prior }) => role === 'input' && !prior.varied);
  const isChecked = selfCheck === 'strict' && passesOwnCheck && onVariedData;
  return isChecked && !maskHidesIt && !comparison?.uncovered ? 'own-check-disagrees' : null;
}

function guessedInput({ binding, run }: Findings): Fact {
  const { program, command, trace } = run.observation;
  const { place } = binding.sequence.first.kernel;
  if (trace.missesFile) return fact('missing-file', place, { program: program.path });
  const typed = command.input?.split('\n', 4).filter(Boolean).join(' ');
  const given = [...command.args, ...(typed ? [`<<< "${typed} …"`] : [])];
  return fact('guessed-arguments', place, { program: program.path, arguments: given.join(' ') });
}

/** A launch that is refused, or a grid that is too small, may follow from sizes that we made up. */
const mayFollowFromSizes = ({ code, variant }: Fact): boolean =>
  code === 'launch-failed' || code === 'kernel-crash' || variant === 'own-size';

/** Why the kernel cannot be given a status, for want of proof. Null if it can. */
export function whyNotASolution(findings: Findings, result: ProgramResult): Fact | null {
  const { basis, reading, sequence } = findings.binding;
  const { name, place } = sequence.first.kernel;
  const ofKernel = kernelFacts(findings);
  const isInQuestion = statusOf(ofKernel) === 'wrong' || basis !== 'agrees' || reading?.presumed;
  const reason = (isInQuestion && reasonToAsk(findings)) || (result.isUnexplained && 'own-check-fails');
  if (reason) return fact(`unrecognised/${reason}`, place, { kernel: name });
  return ranOnGuesses(findings.run.observation) && ofKernel.some(mayFollowFromSizes) ? guessedInput(findings) : null;
}

/** The program says that the kernel is wrong, and the kernel's code is that of the task whose shape it has. */
function isShapeBorneOut(findings: Findings): boolean {
  const { sequence, task } = findings.binding;
  const { kernel } = sequence.first;
  // A maximum has the shape of a sum, and only the additions tell them apart.
  const mayBeMaximum = task.id === 'reduction' && !kernel.sumsSharedData;
  return (
    hasFailed(findings) && Boolean(kernel.source?.traits) && !mayBeMaximum && !ruledOutByCode(kernel).includes(task.id)
  );
}

/** Reasons to doubt that the kernel is an attempt at its task, or that it was checked as it really runs. */
function doubtsOnRecognition(findings: Findings): Fact[] {
  const { binding, verdict, conduct } = findings;
  const { basis, reading, sequence } = binding;
  const { name: kernel, place } = sequence.first.kernel;
  const isWrong = statusOf(kernelFacts(findings)) === 'wrong';
  const isConfirmed = verdict.explained || hasFailed(findings);
  const byShape = (basis === 'behaviour' && !isShapeBorneOut(findings)) || (isWrong && mayBeAVariant(findings));
  const reasons = [
    isWrong && basis === 'name' && !isConfirmed && fact('identified-by-name', place, { kernel }),
    reading?.presumed === 'weights' && conduct.selfCheck !== 'strict' && fact('weights-inferred', place, { kernel }),
    byShape && fact('identified-by-shape', place, { kernel }),
    !byShape && reading?.leftToHost === true && fact('sums-on-host', place, { kernel }),
    sequence.shrunkTo !== undefined && fact('checked-smaller', place, { kernel, size: sequence.shrunkTo }),
  ];
  return reasons.filter((why) => why !== false);
}

/** The program may be meant for other sizes than those that we made up. */
function doubtsOnGuesses(findings: Findings, result: ProgramResult): Doubt[] {
  const { binding, conduct, run } = findings;
  if (!ranOnGuesses(run.observation)) return [];
  const { command } = run.observation;
  const { block } = binding.sequence.first.call;
  const given = [...command.args, ...(command.input?.split('\n', 20) ?? [])];
  const isOurBlockSize = !usualBlockSizes.includes(volume(block)) && given.includes(String(block[0]));
  const isFaulty = statusOf(result.facts) !== 'correct';
  const criteria = [
    isFaulty && ('correctness' as const),
    (isFaulty || isOurBlockSize) && ('launch' as const),
    conduct.facts.some(({ code }) => code === 'host-crash') && ('memory' as const),
  ];
  return criteria.flatMap((criterion) =>
    criterion ? [{ criterion, undecided: false, why: guessedInput(findings) }] : [],
  );
}

/** What a person should confirm about a solution. None of it changes a level. */
export function suspicionsOf(findings: Findings, result: ProgramResult): Doubt[] {
  return [
    ...doubtsOnRecognition(findings).map((why): Doubt => ({ criterion: 'correctness', undecided: false, why })),
    ...doubtsOnGuesses(findings, result),
  ];
}
