import { uniqueBy } from '../../system/unique-by.ts';
import type { Call, Site, Trace } from '../observe/trace.ts';
import type { Laboratory } from './laboratory.ts';

/** Call stacks tried in one program. A course's longest has about 60. */
const mostSites = 200;

/** Sites whose error a real one replaces before the program asks for the last error, so that it could not react. */
function maskedSites({ calls, errorQueries }: Trace): Set<number> {
  const masked = errorQueries.flatMap(({ after, code }, i) =>
    code === 0 ? [] : calls.slice(errorQueries[i - 1]?.after, after),
  );
  return new Set(masked.map(({ site }) => site));
}

/** A query's code is its answer, so a program that does not treat it as an error has not ignored one. */
const isTheirsToCheck = ({ call, place, isInLibrary }: Site): boolean =>
  place.file !== null && !isInLibrary && !call.endsWith('Query');

/** Whether the program reacts when each site of these `calls` fails; null where that could not be tried. */
export async function errorChecks(
  trace: Trace,
  calls: Call[],
  laboratory: Laboratory,
): Promise<Map<number, boolean | null>> {
  // A call that really failed has no success to turn into a failure.
  const worked = new Set(calls.filter(({ code }) => code === 0).map(({ site }) => site));
  const sites = [...trace.sites].filter(([id, site]) => worked.has(id) && isTheirsToCheck(site));
  const firstOfEachLine = uniqueBy(sites, ([, { call, place }]) => `${call} ${place.file}:${place.line}`);
  const tried = [...new Set([...firstOfEachLine, ...sites])].slice(0, mostSites).map(([id]) => id);
  // Many programs check nothing, and one run with every call failing shows that.
  const [toAny] = await laboratory.tryEach(['WARPGRADE_FAIL=1']);
  if (toAny === false) return new Map(sites.map(([id]) => [id, false]));
  const reactions = await laboratory.tryEach(tried.map((id) => `WARPGRADE_FAIL=${id}`));
  const masked = maskedSites(trace);
  const checks = new Map([
    ...firstOfEachLine.map(([id]): [number, null] => [id, null]),
    ...tried.map((id, i): [number, boolean | null] => [id, reactions[i] ?? null]),
  ]);
  return new Map([...checks].filter(([id, reacted]) => reacted !== false || !masked.has(id)));
}
