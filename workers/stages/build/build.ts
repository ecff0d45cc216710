import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Fact, nowhere } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { fairSeconds } from '../../budget/clock.ts';
import type { BuildFailure, Built, SourceKernel } from '../../programs/built.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { checkHints } from '../../source/commands/check-hints.ts';
import { likeliestFirst } from '../../source/cuda/likelihood.ts';
import type { Outline } from '../../source/cuda/outline.ts';
import { isTranslationUnit, readSources, sourceKernels } from '../../source/cuda/read-sources.ts';
import { checkReadme } from '../../source/quality/check-readme.ts';
import { checkTidiness } from '../../source/quality/check-tidiness.ts';
import { isUnder } from '../../system/list-files.ts';
import type { ResultCache } from '../../system/result-cache.ts';
import { withScratch } from '../../system/scratch.ts';
import { type AdoptedProgram, adoptPrograms, linkAmong } from './binaries/adopt-programs.ts';
import { type BuildFile, buildFileOf, findBuildFiles, wavesOf } from './compile/build-files.ts';
import { withCompilerCache } from './compile/compiler-cache.ts';
import { inSandbox } from './compile/compiler-call.ts';
import { failuresOf } from './compile/diagnose.ts';
import { buildPlain, type PlainAttempt } from './compile/plain-build.ts';
import { filesOf, type PlainProgram, plainPrograms, unitsOf, withHeaders } from './compile/plain-programs.ts';
import { type PlanResult, runPlan, type Workshop } from './compile/run-plan.ts';
import { manifestName } from './read-built.ts';
import { unpackNotebooks } from './repair/notebook-cells.ts';
import { makePortable } from './repair/portable-sources.ts';
import { flagRepairs, makefileRepair } from './repair/repairs.ts';
import { excuseStandIns, removedCallRepairs, standInRepairs } from './repair/source-repairs.ts';
import { stageTree } from './stage-tree.ts';

export { readBuilt } from './read-built.ts';

export interface BuildRequest {
  /** The repository. It is only read. */
  source: string;
  /** An empty or new folder for `tree/`, `modules/` and `built.json`. */
  into: string;
  sandbox: Sandbox;
  /** Such as `sm_90`. */
  architecture: string;
  /** Its share of the submission's budget, in fair seconds. Default 120. */
  budgetSeconds?: number;
  /** How long a build file may go on without running a compiler. Default 20. */
  idleSeconds?: number;
  /** Builds only the program with these sources, by plain nvcc. */
  onlySources?: string[];
  /** Builds only what is needed for the kernels in these files. Default: everything. */
  forFiles?: string[];
  /** Spares the compilations that the student's last build has done already. */
  cache?: ResultCache | undefined;
}

const maxFactsOfOneKind = 50;
const mostWithoutKernels = 2;
/** The rest of the time is kept for plain nvcc, which can put the likely solutions first. */
const buildFileShare = 2 / 3;

/** Builds every program that can be built: by the student's Makefile or CMake, and the rest with plain nvcc. */
export async function build(request: BuildRequest): Promise<Built> {
  const {
    source,
    into,
    sandbox,
    architecture,
    budgetSeconds = 120,
    idleSeconds = 20,
    onlySources,
    forFiles,
    cache,
  } = request;
  if (!/^sm_\d+[af]?$/.test(architecture)) throw new Error(`${architecture} is not an architecture such as sm_90.`);
  const started = performance.now();
  const startedFairly = fairSeconds();
  const tree = join(into, 'tree');
  const staged = await stageTree(source, tree);
  const files = onlySources ?? [...staged, ...(await unpackNotebooks(tree, staged))].sort();
  await mkdir(join(into, 'modules'), { recursive: true });
  // Before any rewriting, so that only what the student wrote is judged. A partial build has no use for it.
  const untidy = onlySources || forFiles ? [] : await checkTidiness(tree, files);
  const rewritten = await makePortable(tree, files);
  const outlines = await readSources(tree, files);

  return withScratch(async (scratch) => {
    const workshop = { sandbox, tree, scratch, architecture, idleSeconds, deadline: fairSeconds() + budgetSeconds };
    const compiled = cache
      ? await withCompilerCache(cache, workshop, files, (folders) =>
          compile(files, outlines, into, { ...workshop, cache: folders }, forFiles),
        )
      : await compile(files, outlines, into, workshop, forFiles);
    const kernels = sourceKernels(outlines);
    const built: Built = {
      ...compiled,
      architecture,
      kernels,
      facts: [
        ...compiled.facts,
        ...rewritten.slice(0, maxFactsOfOneKind),
        ...(await checkReadme(tree, files)),
        ...untidy,
        ...(await checkHints(tree, files, compiled.programs, kernels)),
      ],
      durationMs: Math.round(performance.now() - started),
      spentSeconds: fairSeconds() - startedFairly,
    };
    await writeFile(join(into, manifestName), JSON.stringify(built, null, 2));
    return built;
  });
}

function runBuildFiles(buildFiles: BuildFile[], kernels: SourceKernel[], workshop: Workshop): Promise<PlanResult> {
  const kernelsOf = (buildFile: BuildFile) => kernels.filter(({ file }) => isUnder(file, dirname(buildFile.file)));
  const now = fairSeconds();
  const deadline = now + buildFileShare * (workshop.deadline - now);
  return runPlan(wavesOf(likeliestFirst(buildFiles, kernelsOf)), { ...workshop, deadline });
}

/** A program with no kernel can solve no task. A few are built last, so that a small repository sees all its errors. */
function worthBuilding(leftOver: PlainProgram[], kernels: SourceKernel[]): PlainProgram[] {
  const withKernels = leftOver.filter((program) => unitsOf(program).some((unit) => unit.mentionsKernels));
  const without = leftOver.filter((program) => !withKernels.includes(program));
  const kernelsOf = (program: PlainProgram) => kernels.filter(({ file }) => filesOf(program).includes(file));
  return [...likeliestFirst(withKernels, kernelsOf), ...without.slice(0, mostWithoutKernels)];
}

/**
 * Whether the budget is why the attempt gave no program. Plain nvcc lacks a build file's options, so its failure
 * proves nothing about a source that the build file had no time for.
 */
function lackedTime({ program, calls, result }: PlainAttempt, own: PlanResult | null): boolean {
  if (!calls.some(({ failed }) => failed)) return result.stoppedBy === 'budget';
  const main = inSandbox(program.main.file);
  return own?.stoppedBy === 'budget' && !own.calls.some(({ failed, inputs }) => failed && inputs.includes(main));
}

async function compile(
  paths: string[],
  outlines: Outline[],
  into: string,
  workshop: Workshop,
  forFiles: string[] | undefined,
): Promise<Pick<Built, 'nvccVersion' | 'programs' | 'failures' | 'facts' | 'unbuilt'>> {
  const { tree, architecture, idleSeconds } = workshop;
  const files = new Set(paths);
  const kernels = sourceKernels(outlines);
  const cudaFiles = outlines.filter(({ file, isCuda }) => isCuda || file.endsWith('.cu')).map(({ file }) => file);
  const isWanted = (holds: (file: string) => boolean): boolean => forFiles?.some(holds) ?? true;
  const buildFiles = (await findBuildFiles(tree, paths, cudaFiles)).filter((buildFile) =>
    isWanted((file) => buildFileOf(file, [buildFile]) !== undefined),
  );

  const own = buildFiles.length > 0 ? await runBuildFiles(buildFiles, kernels, workshop) : null;
  const programs = own ? await adoptPrograms(own, into, architecture, linkAmong(own.calls)) : [];

  const plain = plainPrograms(outlines).filter((program) => isWanted((file) => filesOf(program).includes(file)));
  const leftOver = plain.filter(({ main }) => !programs.some(({ mainSource }) => mainSource === main.file));
  const attempts = await buildPlain(worthBuilding(leftOver, kernels), workshop);
  const rescued: PlainAttempt[] = [];
  for (const attempt of attempts) {
    const adopted = await adoptAttempt(attempt, into, architecture);
    programs.push(...adopted);
    if (adopted.length > 0) rescued.push(attempt);
  }
  const unfinished = attempts.filter((attempt) => !rescued.includes(attempt) && lackedTime(attempt, own));
  const concluded = attempts.filter((attempt) => !unfinished.includes(attempt));

  const results = [...(own ? [own] : []), ...attempts.map(({ result }) => result)];
  const failures = await excuseStandIns(remainingFailures(own, concluded, rescued, files), outlines);
  const finished = programs
    .map(({ mainSource, inputs, ...program }) => {
      // An archive or a linker outside the wrapper hides its inputs, so the sources' own references count too.
      const companions = plain.find(({ main }) => main.file === mainSource)?.companions.map(({ file }) => file) ?? [];
      const given = inputs.some(isTranslationUnit) ? inputs : companions;
      return { ...program, sources: withHeaders([mainSource, ...given], outlines) };
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  // Those that can cost points come first, so that the limit never drops them.
  const repairs = [
    ...(own ? rescued.flatMap((attempt) => makefileRepair(attempt, own, buildFiles, files) ?? []) : []),
    ...(own ? flagRepairs(own, buildFiles, files, architecture) : []),
    ...(await standInRepairs(finished, outlines)),
    ...removedCallRepairs(
      [...new Set(results)].flatMap(({ calls }) => calls),
      files,
    ),
  ];
  const isAboutTheCode = (buildFile: BuildFile) =>
    cudaFiles.some((file) => buildFileOf(file, [buildFile])) || (own?.binaries.length ?? 0) > 0;
  return {
    nvccVersion: (results[0] ?? (await runPlan([], workshop))).nvccVersion,
    programs: finished,
    failures,
    facts: [
      ...makefileFacts(buildFiles.filter(isAboutTheCode)),
      ...repairs.slice(0, maxFactsOfOneKind),
      ...failures
        .slice(0, maxFactsOfOneKind)
        .map(({ file, line, message }) => ({ code: 'build-failed', file, line, values: { message } })),
      ...(own?.stoppedBy === 'hang' ? [fact('timeout/build', nowhere, { seconds: idleSeconds })] : []),
    ],
    unbuilt: [...new Set(unfinished.flatMap(({ program }) => filesOf(program)))],
  };
}

async function adoptAttempt(
  { path, calls, result }: PlainAttempt,
  into: string,
  architecture: string,
): Promise<AdoptedProgram[]> {
  const binaries = result.binaries.filter((binary) => binary.path === path);
  const adopted = await adoptPrograms({ ...result, binaries, calls }, into, architecture, () => undefined);
  return adopted.map((program) => ({ ...program, cwd: dirname(path) }));
}

function makefileFacts([first]: BuildFile[]): Fact[] {
  if (first?.kind === 'make') return [];
  return [
    { code: 'no-makefile', variant: first ? 'cmake' : 'none', file: first?.file ?? null, line: null, values: {} },
  ];
}

/** What still does not build. The student's own command gives the truer error, so plain nvcc's comes second. */
function remainingFailures(
  own: PlanResult | null,
  attempts: PlainAttempt[],
  rescued: PlainAttempt[],
  files: Set<string>,
): BuildFailure[] {
  const sound = rescued.filter(({ calls }) => !calls.some(({ failed }) => failed));
  const compiledAfterAll = new Set(sound.flatMap(({ program }) => filesOf(program)));
  const fromBuildFile = failuresOf(own?.calls ?? [], files).filter(({ file }) => !compiledAfterAll.has(file ?? ''));
  const reported = new Set(fromBuildFile.map(({ file }) => file));

  const fromPlain = attempts.flatMap((attempt) => {
    const broken = attempt.calls.filter(({ failed, args }) => failed && args.includes('-c'));
    const found = failuresOf(broken.length > 0 ? broken : attempt.calls, files);
    // A main behind an #ifdef that nothing defines is not a program.
    return found.filter(({ file, message }) => !reported.has(file) && !/undefined reference to .main'/.test(message));
  });

  const byError = new Map<string, BuildFailure>();
  for (const failure of [...fromBuildFile, ...fromPlain]) {
    const key = JSON.stringify([failure.file, failure.line, failure.message]);
    const sources = [...new Set([...(byError.get(key)?.sources ?? []), ...failure.sources])].sort();
    byError.set(key, { ...failure, sources });
  }
  return [...byError].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, failure]) => failure);
}
