import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Fact } from '../../../../core/evidence/evidence.ts';
import type { BuildFailure, Program } from '../../../programs/built.ts';
import type { Outline } from '../../../source/cuda/outline.ts';
import type { CompilerCall } from '../compile/compiler-call.ts';
import { diagnose } from '../compile/diagnose.ts';
import { withHeaders } from '../compile/plain-programs.ts';
import { scriptsFolder } from '../compile/run-plan.ts';
import { repair } from './repairs.ts';

const unknownName = /is undefined|was not declared|does not name a type/;

/** One stand-in serves for all of OpenCV's headers. */
const standInFor = (include: string): string =>
  include.startsWith('opencv2/') ? 'opencv.hpp' : include.replace(/^stb\//, '').toLowerCase();

/** The first of `sources` that includes `header`, unless they bring their own. */
function userOf(header: string, sources: string[], outlines: Outline[]): string | undefined {
  if (sources.some((file) => basename(file) === header)) return undefined;
  const includesIt = ({ includes }: Outline) => includes.some((name) => standInFor(name) === header);
  return outlines.find((outline) => sources.includes(outline.file) && includesIt(outline))?.file;
}

const standIns = async () => (await readdir(join(scriptsFolder, 'stand-ins'))).sort();

/** One fact for each header that we supplied, at the first source of a built program that includes it. */
export async function standInRepairs(programs: Program[], outlines: Outline[]): Promise<Fact[]> {
  const sources = programs.flatMap((program) => program.sources);
  return (await standIns()).flatMap((header) => {
    const file = userOf(header, sources, outlines);
    return file ? repair('environment', { file, line: null }, header, `warpgrade/${header}`) : [];
  });
}

/** Our stand-in headers are smaller than the real ones, so an unknown name in a file that uses one may be our fault. */
export async function excuseStandIns(failures: BuildFailure[], outlines: Outline[]): Promise<BuildFailure[]> {
  const headers = await standIns();
  return failures.map((failure) => {
    const sources = withHeaders(failure.sources, outlines);
    const uses = (header: string): boolean => userOf(header, sources, outlines) !== undefined;
    // The stand-in has so little of OpenCV that any error may follow from it.
    const isOurs = uses('opencv.hpp') || (unknownName.test(failure.message) && headers.some(uses));
    return isOurs ? { ...failure, missingDependency: true } : failure;
  });
}

/** One fact for each kind of removed call in each file, at the error that called for the repair. */
export function removedCallRepairs(calls: CompilerCall[], files: Set<string>): Fact[] {
  const facts = calls.flatMap((call) =>
    call.repairs.flatMap(({ from, to, error }) => {
      const place = diagnose({ ...call, log: error }, calls, files);
      return place ? repair('environment', { file: place.file, line: place.line }, from, to) : [];
    }),
  );
  const distinct = new Map(facts.map((fact) => [`${fact.file} ${fact.values.repair}`, fact]));
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, fact]) => fact);
}
