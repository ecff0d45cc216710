import type { Solution, UnaccountedKernel } from '../../core/evidence/evidence.ts';
import type { Allowance } from '../settings/grader-settings.ts';
import type { ExaminedProgram } from './examination.ts';
import { hasEndlessKernel } from './follow-up.ts';
import { type RunSummary, summarise } from './run-summary.ts';
import { concludedSolutionOf } from './solution.ts';

/** What one program adds to the evidence. */
export interface ProgramFindings {
  /** Of the data that its kernels were checked on. */
  seed: string;
  solutions: Solution[];
  unaccounted: UnaccountedKernel[];
  runs: RunSummary[];
}

function summariesOf(examined: ExaminedProgram, allowance: Allowance): RunSummary[] {
  return examined.runs.map((run) => {
    const summary = summarise(run, allowance);
    const { ending } = run.observation;
    // On a shared GPU a call may wait behind others' kernels. Only a replay, which is tried alone, can blame the student's.
    const isUnproven = ending.kind === 'stopped' && ending.by === 'waiting' && !hasEndlessKernel(examined);
    return isUnproven ? { ...summary, facts: [] } : summary;
  });
}

/** The program's own findings, with its copy's for the kernels that only the copy could judge. */
export function findingsOf(examined: ExaminedProgram, seed: string, allowance: Allowance): ProgramFindings {
  const { kernels, copy } = examined;
  const results = [...kernels.map(concludedSolutionOf), ...examined.unaccounted];
  const ofCopy = [...(copy?.solutions ?? []), ...(copy?.unaccounted ?? [])];

  const wasBeyondUs = (result: Solution | UnaccountedKernel): boolean =>
    'why' in result && result.why.variant === 'too-large';
  const own = results.filter(
    (result) => !wasBeyondUs(result) || !ofCopy.some(({ kernel }) => kernel === result.kernel),
  );
  // The copy may have got further in a sweep of block sizes, and its launch is then another solution.
  const repeats = (a: Solution | UnaccountedKernel, b: Solution | UnaccountedKernel): boolean =>
    a.kernel === b.kernel && !('task' in a && 'task' in b && `${a.launch?.block}` !== `${b.launch?.block}`);
  const all = [...own, ...ofCopy.filter((small) => !own.some((result) => repeats(small, result)))];
  return {
    seed,
    solutions: all.filter((result) => 'task' in result),
    unaccounted: all.filter((result) => 'why' in result),
    runs: [...summariesOf(examined, allowance), ...(copy?.runs ?? [])],
  };
}
