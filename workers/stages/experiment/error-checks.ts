import { uniqBy } from 'es-toolkit/array';
import type { Call, Site, Trace } from '../observe/trace.ts';
import type { Rerunner } from './rerunner.ts';

/** The most call stacks that are tried in one program. Coursework has up to about 60. */
const mostSites = 200;

/**
 * The sites whose injected error a real one replaces before the program asks for the last error. The program cannot
 * react to those.
 */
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
  rerunner: Rerunner,
): Promise<Map<number, boolean | null>> {
  // A call that really failed has no success to turn into a failure.
  const worked = new Set(calls.filter(({ code }) => code === 0).map(({ site }) => site));
  const sites = [...trace.sites].filter(([id, site]) => worked.has(id) && isTheirsToCheck(site));
  const firstOfEachLine = uniqBy(sites, ([, { call, place }]) => `${call} ${place.file}:${place.line}`);
  const tried = [...new Set([...firstOfEachLine, ...sites])].slice(0, mostSites).map(([id]) => id);
  // Many programs check nothing, and one run with every call failing shows that.
  const [allAtOnce] = await rerunner.tryEach([{ disturbance: 'WARPGRADE_FAIL=1' }]);
  if (allAtOnce?.reacted === false) return new Map(sites.map(([id]) => [id, false]));

  const reactions = await rerunner.tryEach(tried.map((site) => ({ site, disturbance: `WARPGRADE_FAIL=${site}` })));
  const checks = new Map<number, boolean | null>(firstOfEachLine.map(([id]) => [id, null]));
  for (const { site, reacted } of reactions) checks.set(site, reacted);
  const masked = maskedSites(trace);
  return new Map([...checks].filter(([id, reacted]) => reacted !== false || !masked.has(id)));
}
