import { availableParallelism } from 'node:os';
import { type Solution, type TaskId, taskIds } from '../../core/evidence/evidence.ts';
import { statusOf } from '../../core/evidence/status.ts';
import type { Program } from '../programs/built.ts';
import { likeliestFirst, likelyTasks } from '../source/cuda/likelihood.ts';
import type { Kernel } from '../stages/observe/kernels.ts';
import { allFinished } from '../system/all-finished.ts';
import { batcher } from './batches.ts';
import { checkKernels, type SideWork } from './check-kernels.ts';
import { firstToFinish, needingExperiments, needingMeasurement } from './contenders.ts';
import type { CheckedKernel, Examination, ExaminedProgram, FollowUp } from './examination.ts';
import { followUp, isQuick, nextFollowUp, unseenKernels } from './follow-up.ts';
import { experimentOn, measure, watch } from './program-steps.ts';
import { whileThereIsWork } from './work-loop.ts';

/** Each program may take gigabytes, so even a large host runs no more than this many of one submission's at once. */
const programsAtOnce = Math.min(availableParallelism(), 12);

/** With so few kernels nearly all will be graded, and choosing among them would take longer than it saves. */
const fewKernels = 10;

/** What is known so far. `recalled` are the solutions of programs that need not be examined again. */
interface Known {
  examined: ExaminedProgram[];
  recalled: Solution[];
  /** The programs that are being followed up just now. */
  busy: Set<ExaminedProgram>;
}

interface Step {
  examined: ExaminedProgram;
  step: FollowUp;
}

const kernelsIn = ({ examined }: Known): CheckedKernel[] => examined.flatMap(({ kernels }) => kernels);
const finishedIn = ({ examined, recalled }: Known): Solution[] => [
  ...recalled,
  ...examined.flatMap(({ copy }) => copy?.solutions ?? []),
];

function unsolvedTasks(known: Known): TaskId[] {
  const solved = [
    ...kernelsIn(known).flatMap(({ binding, verdict }) =>
      statusOf(verdict.facts) === 'correct' ? [binding.task.id] : [],
    ),
    ...finishedIn(known).flatMap(({ task, status }) => (status === 'correct' ? [task] : [])),
  ];
  return taskIds.filter((task) => !solved.includes(task));
}

const tasksOf = ({ name, place }: Kernel): TaskId[] => likelyTasks({ name, file: place.file });
const namesOneOf = (tasks: TaskId[]) => (likely: TaskId[]) =>
  likely.length === 1 && tasks.some((task) => task === likely[0]);

function openSteps({ examined: programs, busy }: Known): Step[] {
  return programs.flatMap((examined) => {
    const step = busy.has(examined) ? null : nextFollowUp(examined);
    return step ? [{ examined, step }] : [];
  });
}

const isCheap = ({ examined, step }: Step): boolean => step === 'smaller-copy' || examined.runs.every(isQuick);

/** The step for the first of these kernels that has one. */
const stepFor = (kernels: CheckedKernel[], steps: Step[]): Step | undefined =>
  kernels.flatMap((kernel) => steps.filter(({ examined }) => examined.kernels.includes(kernel)))[0];

function take({ examined, step }: Step, { busy }: Known, examination: Examination): Promise<void> {
  busy.add(examined);
  return followUp(examined, step, examination).finally(() => busy.delete(examined));
}

/** Watches each program and checks its kernels. A program waits for no other, beyond a moment to share a batch. */
async function takeFirstLook(programs: Program[], known: Known, examination: Examination): Promise<void> {
  const { built, lane } = examination;
  const kernelsOf = ({ sources }: Program) => built.kernels.filter(({ file }) => sources.includes(file));
  const hasFewKernels = built.kernels.length <= fewKernels;
  if (hasFewKernels && programs.length > 0) examination.host.executor.expectProfile?.();

  function check(ready: ExaminedProgram[]): Promise<void> {
    // Each start of ncu takes the GPU a second, so a batch that leaves some programs out waits to share one with them.
    const mayMeasure = !lane.pace.hasProfilerQueue || ready.length === programs.length;
    const doEverything: SideWork = (kernels) => {
      const quick = kernels.filter(({ run }) => isQuick(run));
      return allFinished([mayMeasure && measure(kernels, examination), experimentOn(quick, examination)]);
    };
    return checkKernels(ready, examination, hasFewKernels ? doEverything : undefined);
  }
  const checking = batcher(lane.pace.batching, check);

  async function lookAt(program: Program): Promise<void> {
    const examined = await checking.add(() => watch(program, 'first-look', examination));
    known.examined.push(examined);
    // The likely solution of a task that has none yet goes before the programs that are still waiting.
    const isUrgent = unseenKernels(examined)
      .map(tasksOf)
      .some(namesOneOf(unsolvedTasks(known)));
    if (isUrgent && nextFollowUp(examined) === 'smaller-copy')
      await take({ examined, step: 'smaller-copy' }, known, examination);
  }

  const waiting = likeliestFirst(programs, kernelsOf);
  await whileThereIsWork(programsAtOnce, () => {
    const isPromising = namesOneOf(unsolvedTasks(known));
    const promising = waiting.findIndex((program) => kernelsOf(program).map(likelyTasks).some(isPromising));
    // Before the unlikely programs can use up the budget, each task gets one solution finished, if that is cheap.
    const isTimeToFinish = promising < 0 && waiting.length > 0 && !examination.budget.ends.aborted;
    const cheapSteps = isTimeToFinish ? openSteps(known).filter(isCheap) : [];
    const step = cheapSteps.length > 0 && stepFor(firstToFinish(kernelsIn(known), finishedIn(known)), cheapSteps);
    if (step) return take(step, known, examination);
    const [next] = waiting.splice(Math.max(promising, 0), 1);
    return next && lookAt(next);
  });
  // The order in which they ended is chance, and must not decide between equal solutions.
  known.examined.sort((a, b) => programs.indexOf(a.program) - programs.indexOf(b.program));
}

/** The most useful step that is left: for a contender, and else for kernels that have not been seen. */
function nextStep(known: Known): Step | undefined {
  const steps = openSteps(known);
  const unsolved = unsolvedTasks(known);
  const maySolveOne = (kernel: Kernel): boolean => tasksOf(kernel).some((task) => unsolved.includes(task));
  return (
    stepFor(needingExperiments(kernelsIn(known), finishedIn(known)), steps) ??
    steps.find(({ examined, step }) => step === 'smaller-copy' && unseenKernels(examined).some(maySolveOne)) ??
    steps.find(({ examined, step }) => step === 'smaller-copy' && unseenKernels(examined).length > 0) ??
    steps.find(({ examined, step }) => step === 'full-run' && unseenKernels(examined).some(maySolveOne))
  );
}

/** Follows programs up for as long as one could change the grade. Each result may rule others out. */
function followUpContenders(known: Known, examination: Examination): Promise<void> {
  return whileThereIsWork(programsAtOnce, () => {
    const next = examination.budget.ends.aborted ? undefined : nextStep(known);
    return next && take(next, known, examination);
  });
}

/**
 * Takes programs through the stages, spending the budget where it can change the grade. `recalled` are the solutions
 * that the submission's other programs are known to hold.
 */
export async function examinePrograms(
  programs: Program[],
  recalled: Solution[],
  examination: Examination,
): Promise<ExaminedProgram[]> {
  const known: Known = { examined: [], recalled, busy: new Set() };
  await takeFirstLook(programs, known, examination);
  // A measurement can lower a task's best solution, and so give another its turn.
  for (let isLastRound = false; !isLastRound; ) {
    await followUpContenders(known, examination);
    const unmeasured = needingMeasurement(kernelsIn(known), finishedIn(known));
    isLastRound = unmeasured.length === 0 || examination.budget.ends.aborted;
    if (unmeasured.length > 0) await measure(unmeasured, examination);
  }
  return known.examined;
}
