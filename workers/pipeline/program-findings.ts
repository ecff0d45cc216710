import type { Solution, UnaccountedKernel } from '../../core/evidence/evidence.ts';
import type { Allowance } from '../settings/grader-settings.ts';
import type { ExaminedProgram } from './examination.ts';
import { hasEndlessKernel } from './follow-up.ts';
import { type RunSummary, summarise } from './run-summary.ts';
import { concludedSolutionOf } from './solution.ts';

/** What one program adds to the evidence. */
export interface ProgramFindings {
  /** The seed of the data that the program's kernels were checked on. */
  seed: string;
  solutions: Solution[];
  unaccounted: UnaccountedKernel[];
  runs: RunSummary[];
}

function summariesOf(examined: ExaminedProgram, allowance: Allowance): RunSummary[] {
  return examined.runs.map((run) => {
    const summary = summarise(run, allowance);
    const { ending } = run.observation;
    // On a shared GPU a call may wait behind other submissions' kernels. Only a replay, which is retried alone, can
    // prove that the student's kernel is endless.
    const isUnproven = ending.kind === 'stopped' && ending.by === 'waiting' && !hasEndlessKernel(examined);
    return isUnproven ? { ...summary, facts: [] } : summary;
  });
}

/** The program's own findings, with its copy's for the kernels that only the copy could judge. */
export function findingsOf(examined: ExaminedProgram, seed: string, allowance: Allowance): ProgramFindings {
  const { kernels, copy } = examined;
  const results = [...kernels.map(concludedSolutionOf), ...examined.unaccounted];
  const ofCopy = [...(copy?.solutions ?? []), ...(copy?.unaccounted ?? [])];

  const wasTooLarge = (result: Solution | UnaccountedKernel): boolean =>
    'why' in result && result.why.variant === 'too-large';
  const own = results.filter(
    (result) => !wasTooLarge(result) || !ofCopy.some(({ kernel }) => kernel === result.kernel),
  );
  // The copy may have got further in a sweep of block sizes, and its launch is then another solution.
  function repeats(a: Solution | UnaccountedKernel, b: Solution | UnaccountedKernel): boolean {
    const differInBlock = 'task' in a && 'task' in b && `${a.launch?.block}` !== `${b.launch?.block}`;
    return a.kernel === b.kernel && !differInBlock;
  }
  const all = [...own, ...ofCopy.filter((small) => !own.some((result) => repeats(small, result)))];
  return {
    seed,
    solutions: all.filter((result) => 'task' in result),
    unaccounted: all.filter((result) => 'why' in result),
    runs: [...summariesOf(examined, allowance), ...(copy?.runs ?? [])],
  };
}
