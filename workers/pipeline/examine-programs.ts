import { availableParallelism } from 'node:os';
import type { Solution, TaskId } from '../../core/evidence/evidence.ts';
import { statusOf } from '../../core/evidence/status.ts';
import { tasksNeedingTotals } from '../../core/rubric/rubric-schema.ts';
import { idsOf } from '../../core/tasks/tasks.ts';
import type { Program } from '../programs/built.ts';
import { likeliestFirst, likelyTasks } from '../source/cuda/likelihood.ts';
import type { Kernel } from '../stages/observe/kernels.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import { allFinished } from '../system/all-finished.ts';
import { batcher } from './batches.ts';
import { checkKernels, type SideWork } from './check-kernels.ts';
import { type Field, firstToFinish, needingExperiments, needingMeasurement, sureToBeMeasured } from './contenders.ts';
import type { CheckedKernel, Examination, ExaminedProgram, FollowUp } from './examination.ts';
import { followUp, isQuick, nextFollowUp, unseenKernels } from './follow-up.ts';
import { experimentOn, measure, watch } from './program-steps.ts';
import { whileThereIsWork } from './work-loop.ts';

/** Each program may take gigabytes, so even a large host runs no more than this many of one submission's at once. */
const programsAtOnce = Math.min(availableParallelism(), 12);

/**
 * With no more kernels than this, nearly all will be graded, and choosing among them would take longer than it saves.
 */
const fewKernels = 10;

/** How far the examination has got. `recalled` are the solutions of the programs that the result cache knew. */
interface State extends Pick<Examination, 'tasks' | 'rubric'> {
  examined: ExaminedProgram[];
  recalled: Solution[];
  /** The programs that are being followed up just now. */
  busy: Set<ExaminedProgram>;
}

interface Step {
  examined: ExaminedProgram;
  step: FollowUp;
}

const kernelsIn = ({ examined }: State): CheckedKernel[] => examined.flatMap(({ kernels }) => kernels);
const finishedIn = ({ examined, recalled }: State): Solution[] => [
  ...recalled,
  ...examined.flatMap(({ copy }) => copy?.solutions ?? []),
];

const fieldOf = (state: State): Field => ({
  kernels: kernelsIn(state),
  finished: finishedIn(state),
  rubric: state.rubric,
});

function unsolvedTasks(state: State): TaskId[] {
  const solved = [
    ...kernelsIn(state).flatMap(({ binding, verdict }) =>
      statusOf(verdict.facts) === 'correct' ? [binding.task.id] : [],
    ),
    ...finishedIn(state).flatMap(({ task, status }) => (status === 'correct' ? [task] : [])),
  ];
  return idsOf(state.tasks).filter((task) => !solved.includes(task));
}

const tasksOf = ({ name, place }: Kernel, { tasks }: State): TaskId[] => likelyTasks({ name, file: place.file }, tasks);
const namesOneOf = (tasks: TaskId[]) => (likely: TaskId[]) =>
  likely.length === 1 && tasks.some((task) => task === likely[0]);

function openSteps({ examined: programs, busy }: State): Step[] {
  return programs.flatMap((examined) => {
    const step = busy.has(examined) ? null : nextFollowUp(examined);
    return step ? [{ examined, step }] : [];
  });
}

const isCheap = ({ examined, step }: Step): boolean => step === 'smaller-copy' || examined.runs.every(isQuick);

/** The step for the first of these kernels that has one. */
const stepFor = (kernels: CheckedKernel[], steps: Step[]): Step | undefined =>
  kernels.flatMap((kernel) => steps.filter(({ examined }) => examined.kernels.includes(kernel)))[0];

function takeStep({ examined, step }: Step, { busy }: State, examination: Examination): Promise<void> {
  busy.add(examined);
  return followUp(examined, step, examination).finally(() => busy.delete(examined));
}

/** Watches each program and checks its kernels. A program waits for no other, beyond a moment to share a batch. */
async function takeFirstLook(programs: Program[], state: State, examination: Examination): Promise<void> {
  const { built, lane } = examination;
  const kernelsOf = ({ sources }: Program) => built.kernels.filter(({ file }) => sources.includes(file));
  const hasFewKernels = built.kernels.length <= fewKernels;
  // A Python program takes seconds to reach its kernels, and a profiler that stands by keeps a core busy.
  if (hasFewKernels && programs.some(({ python }) => !python))
    examination.host.executor.expectProfile?.(tasksNeedingTotals(examination.rubric).length > 0);

  function check(ready: ExaminedProgram[]): Promise<void> {
    // Each start of ncu takes the GPU for a second, so a batch that lacks some programs leaves its measuring for later.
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
    state.examined.push(examined);
    // The likely solution of a task that has none yet goes before the programs that are still waiting.
    const isUrgent = unseenKernels(examined)
      .map((kernel) => tasksOf(kernel, state))
      .some(namesOneOf(unsolvedTasks(state)));
    if (isUrgent && nextFollowUp(examined) === 'smaller-copy')
      await takeStep({ examined, step: 'smaller-copy' }, state, examination);
  }

  const waiting = likeliestFirst(programs, kernelsOf, state.tasks);
  await whileThereIsWork(programsAtOnce, () => {
    const isPromising = namesOneOf(unsolvedTasks(state));
    const promising = waiting.findIndex((program) =>
      kernelsOf(program).some((kernel) => isPromising(likelyTasks(kernel, state.tasks))),
    );
    // Before the unlikely programs can use up the budget, each task gets one solution finished, if that is cheap.
    const isTimeToFinish = promising < 0 && waiting.length > 0 && !examination.budget.ends.aborted;
    const cheapSteps = isTimeToFinish ? openSteps(state).filter(isCheap) : [];
    const step = cheapSteps.length > 0 && stepFor(firstToFinish(fieldOf(state)), cheapSteps);
    if (step) return takeStep(step, state, examination);
    const [next] = waiting.splice(Math.max(promising, 0), 1);
    // While the last slow programs are being watched, the others are followed up if that is cheap.
    return next ? lookAt(next) : takeNextStep(openSteps(state).filter(isCheap), state, examination);
  });
  // The order in which the programs ended is chance, and must not decide between equal solutions.
  state.examined.sort((a, b) => programs.indexOf(a.program) - programs.indexOf(b.program));
}

/** The most useful of these steps: for a contender, and else for kernels that have not been seen. */
function mostUseful(steps: Step[], state: State): Step | undefined {
  const unsolved = unsolvedTasks(state);
  const maySolveOne = (kernel: Kernel): boolean => tasksOf(kernel, state).some((task) => unsolved.includes(task));
  // A kernel that stays unseen keeps every unsolved task in review, unless its code rules all the tasks out.
  const holdsOneUp = (kernel: Kernel): boolean =>
    unsolved.length > 0 && ruledOutByCode(kernel, state.tasks).length < state.tasks.length;
  return (
    stepFor(needingExperiments(fieldOf(state)), steps) ??
    steps.find(({ examined, step }) => step === 'smaller-copy' && unseenKernels(examined).some(maySolveOne)) ??
    steps.find(({ examined, step }) => step === 'smaller-copy' && unseenKernels(examined).length > 0) ??
    steps.find(({ examined, step }) => step === 'full-run' && unseenKernels(examined).some(maySolveOne)) ??
    steps.find(({ examined, step }) => step === 'full-run' && examined.runs[0]?.observation.python?.unseen.length) ??
    steps.find(({ examined, step }) => step === 'full-run' && unseenKernels(examined).some(holdsOneUp))
  );
}

function takeNextStep(steps: Step[], state: State, examination: Examination): Promise<void> | undefined {
  const next = examination.budget.ends.aborted ? undefined : mostUseful(steps, state);
  return next && takeStep(next, state, examination);
}

/** Follows programs up for as long as one could change the grade. Each result may rule others out. */
function followUpContenders(state: State, examination: Examination): Promise<void> {
  return whileThereIsWork(programsAtOnce, () => takeNextStep(openSteps(state), state, examination));
}

/**
 * Takes programs through the stages, spending the budget where it can change the grade. `recalled` are the solutions
 * that the result cache holds for the submission's other programs.
 */
export async function examinePrograms(
  programs: Program[],
  recalled: Solution[],
  examination: Examination,
): Promise<ExaminedProgram[]> {
  const { tasks, rubric } = examination;
  const state: State = { tasks, rubric, examined: [], recalled, busy: new Set() };
  await takeFirstLook(programs, state, examination);
  const sure = examination.lane.pace.hasProfilerQueue ? sureToBeMeasured(fieldOf(state)) : [];
  await allFinished([followUpContenders(state, examination), sure.length > 0 && measure(sure, examination)]);
  // A measurement can lower a task's best solution, and so give another its turn.
  for (;;) {
    await followUpContenders(state, examination);
    const unmeasured = needingMeasurement(fieldOf(state));
    if (unmeasured.length === 0) break;
    const isLastRound = examination.budget.ends.aborted;
    await measure(unmeasured, examination);
    if (isLastRound) break;
  }
  return state.examined;
}
