import { dirname, join } from 'node:path';
import type { Fact, Place } from '../../../../core/evidence/evidence.ts';
import { recipeLines } from '../../../source/commands/make-recipes.ts';
import { shellCommands, unknown } from '../../../source/commands/shell-commands.ts';
import { isTranslationUnit } from '../../../source/cuda/read-sources.ts';
import { type BuildFile, buildFileOf } from '../compile/build-files.ts';
import { type CompilerCall, inRepository, inSandbox, withAncestors } from '../compile/compiler-call.ts';
import { diagnose } from '../compile/diagnose.ts';
import type { PlainBuild } from '../compile/plain-build.ts';
import type { PlanResult } from '../compile/run-plan.ts';
import { unworkableFlag } from './architecture-flags.ts';

type Blame = 'own-fault' | 'environment';

const maxRepairLength = 200;

export function repair(variant: Blame, place: Place, from: string, to: string): Fact {
  const snippet = `${from} → ${to}`.replace(/\p{Cc}/gu, ' ').slice(0, maxRepairLength);
  return { code: 'build-repaired', variant, ...place, values: { repair: snippet } };
}

/** The first line of a build file, outside comments, that holds `text`. */
function placeOf(text: string, buildFiles: BuildFile[]): Place {
  for (const { file, text: content } of buildFiles) {
    const index = content.split('\n').findIndex((line) => line.split('#')[0]?.includes(text));
    if (index >= 0) return { file, line: index + 1 };
  }
  return { file: buildFiles[0]?.file ?? null, line: null };
}

/** Flags and tools that suited the student's machine and not this one. */
export function flagRepairs(
  result: PlanResult,
  buildFiles: BuildFile[],
  files: Set<string>,
  architecture: string,
): Fact[] {
  // CMake tries the compiler on files of its own.
  const own = result.calls.filter(
    ({ tool, inputs }) => tool === 'nvcc' && inputs.some((input) => files.has(inRepository(input) ?? '')),
  );
  const flags = own.flatMap(({ args }) => unworkableFlag(args, architecture, result.architectures) ?? []);
  return [
    ...[...new Set(flags)].sort().map((flag) => {
      const place = placeOf(/(sm|compute)_\d+/.exec(flag)?.[0] ?? flag, buildFiles);
      return repair('environment', place, flag, `-arch=${architecture}`);
    }),
    ...[...new Map(result.substitutions.map(({ from, to }) => [from, to]))].map(([from, to]) =>
      repair('environment', placeOf(from.replace(/^-ccbin |\/bin\/nvcc$/, ''), buildFiles), from, to),
    ),
  ];
}

/** Signs that the Makefile expects something of its author's machine: a tool, a system file, another nvcc. */
const foreignMachine =
  /command not found|: \/(?!submission\/)[^\s:]+: No such file|Read-only file system|Permission denied|No rule to make target '\/|Unknown option|is not defined for option|static-global-template-stub|^\/(usr|opt)\/.*#error/m;

/**
 * Whether any target's recipe starts a compiler, or something that could start one. A mere mention of nvcc does not
 * count.
 */
function mayCompile(makefile: string): boolean {
  const heads = shellCommands(recipeLines(makefile), '.').map(({ words: [head = ''] }) => head);
  const compiles = (head: string) => /nvcc|make$|sh$/.test(head) || head.includes(unknown);
  return heads.some(compiles) || /^-?include\s/m.test(makefile);
}

/** Whether the build file names a source that only a file system that ignores case would find. */
function namesInAnotherCase({ file, text }: BuildFile, files: Set<string>): boolean {
  const lowered = new Set([...files].map((path) => path.toLowerCase()));
  const named = text.replace(/#.*/g, '').split(/\s+/).filter(isTranslationUnit);
  return named
    .map((name) => join(dirname(file), name))
    .some((path) => !files.has(path) && lowered.has(path.toLowerCase()));
}

/** Why plain nvcc had to build a program that a Makefile should have; null if no Makefile was meant to. */
export function makefileRepair(
  plainBuild: PlainBuild,
  result: PlanResult,
  buildFiles: BuildFile[],
  files: Set<string>,
): Fact | null {
  const { main, companions } = plainBuild.program;
  const makefile = buildFileOf(main.file, buildFiles);
  if (makefile?.kind !== 'make' || result.stoppedBy) return null;
  const log = result.stepLogs.get(makefile.step) ?? '';
  const sources = [main, ...companions].map(({ file }) => inSandbox(file));
  const tried = result.calls.filter((call) =>
    withAncestors(call, result.calls).some(({ inputs }) => inputs.some((input) => sources.includes(input))),
  );
  const namesAbsentSource = ({ cwd, inputs }: CompilerCall) =>
    cwd === inSandbox(dirname(makefile.file)) &&
    inputs.some((input) => isTranslationUnit(input) && !files.has(inRepository(input) ?? ''));
  const failed = result.calls.filter((call) => call.failed && (tried.includes(call) || namesAbsentSource(call)));

  const stopped = /^(?:[^\n:]+:(\d{1,9})|make(?:\[\d+\])?): \*\*\* (?!\[).*|command not found/m.exec(log);
  const buildsNothing = tried.length === 0 && !mayCompile(makefile.text);
  if (failed.length === 0 && !stopped && !buildsNothing) return null;

  const writesOutside = ({ outputs }: CompilerCall) => outputs.some((output) => inRepository(output) === null);
  const environment =
    failed.some(writesOutside) ||
    namesInAnotherCase(makefile, files) ||
    failed.some((call) => diagnose(call, result.calls, files)?.missingDependency || foreignMachine.test(call.log)) ||
    (failed.length === 0 && foreignMachine.test(log));
  const place = { file: makefile.file, line: stopped?.[1] ? Number(stopped[1]) : null };
  return repair(environment ? 'environment' : 'own-fault', place, 'make', plainBuild.command);
}
