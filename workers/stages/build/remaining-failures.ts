import type { BuildFailure } from '../../programs/built.ts';
import { failuresOf } from './compile/diagnose.ts';
import type { PlainBuild } from './compile/plain-build.ts';
import { filesOf } from './compile/plain-programs.ts';
import type { PlanResult } from './compile/run-plan.ts';

function failuresOfPlainBuild({ calls }: PlainBuild, files: Set<string>): BuildFailure[] {
  const failedCompilations = calls.filter(({ failed, args }) => failed && args.includes('-c'));
  const failures = failuresOf(failedCompilations.length > 0 ? failedCompilations : calls, files);
  // A main behind an #ifdef that nothing defines is not a program.
  return failures.filter(({ message }) => !/undefined reference to .main'/.test(message));
}

/** One failure for each error, with the sources of all the programs that met it, in a stable order. */
function mergedByError(failures: BuildFailure[]): BuildFailure[] {
  const byError = new Map<string, BuildFailure>();
  for (const failure of failures) {
    const key = JSON.stringify([failure.file, failure.line, failure.message]);
    const sources = [...new Set([...(byError.get(key)?.sources ?? []), ...failure.sources])].sort();
    byError.set(key, { ...failure, sources });
  }
  return [...byError].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, failure]) => failure);
}

/** What still does not build. Where both failed, the student's own command gives a truer error than plain nvcc. */
export function remainingFailures(
  own: PlanResult | null,
  concluded: PlainBuild[],
  succeeded: PlainBuild[],
  files: Set<string>,
): BuildFailure[] {
  const faultless = succeeded.filter(({ calls }) => !calls.some(({ failed }) => failed));
  const compiledAfterAll = new Set(faultless.flatMap(({ program }) => filesOf(program)));
  const fromBuildFile = failuresOf(own?.calls ?? [], files).filter(({ file }) => !compiledAfterAll.has(file ?? ''));
  const reported = new Set(fromBuildFile.map(({ file }) => file));
  const fromPlain = concluded
    .flatMap((build) => failuresOfPlainBuild(build, files))
    .filter(({ file }) => !reported.has(file));
  return mergedByError([...fromBuildFile, ...fromPlain]);
}
