import pLimit from 'p-limit';
import { allFinished } from '../../../system/all-finished.ts';
import { type Check, checks, type Hazard, type Inspection, type Trial } from '../../lane.ts';
import { toolsRoot } from '../../native-tools.ts';
import { type Batch, type ReplayerRun, type ReplayerSetup, runBatch, toolReportPath } from '../../replayer.ts';
import { sanitizerOptions } from './sanitizer-options.ts';
import { parseSanitizerReport, type Reported, racesCounted } from './sanitizer-report.ts';

const mostRecords = 200;
const processesAtOnce = 8;

function underSanitizer(version: string, check: Check): ReplayerRun {
  // The replayer watches the log, since the report is written only at the end.
  const logged = ['sh', '-c', 'exec "$@" >/out/log', 'sh'];
  const options = sanitizerOptions(version, check, toolReportPath, mostRecords);
  return {
    command: [...logged, 'compute-sanitizer', ...options, `${toolsRoot}/gpu-replayer`, 'sanitized'],
    gpu: 'compute',
    slowdown: 2,
  };
}

/**
 * By default racecheck allocates room for ten million hazards, and every other process waits for the driver while it
 * does.
 */
const roomForHazards = 100_000;

async function runUnder(setup: ReplayerSetup, version: string, check: Check, trials: Trial[]): Promise<Batch> {
  if (check === 'racecheck') {
    const env = { NV_COMPUTE_SANITIZER_MAX_RACECHECK_HAZARDS: String(roomForHazards) };
    const batch = await runBatch(setup, { ...underSanitizer(version, check), env }, trials);
    const complains = parseSanitizerReport(check, batch.report).some(({ hazard }) => !hazard);
    if (!complains && racesCounted(batch.report) < roomForHazards / 2) return batch;
  }
  return runBatch(setup, underSanitizer(version, check), trials);
}

/**
 * Whether a record names one of the trial's kernels. Records give demangled names, and a mangled symbol holds each name
 * in one piece.
 */
const isNamedIn = (trial: Trial, { functions }: Reported): boolean =>
  functions.some((name) => {
    const word = /(\w+)(?:[<(].*)?$/.exec(name)?.[1] ?? '';
    return trial.steps.some((step) => step.kind === 'launch' && step.symbol.includes(word));
  });

const isAtLineOf = ({ hasCodeAt }: Inspection, { hazard }: Reported): boolean =>
  Boolean(hazard?.at && hasCodeAt?.(hazard.at));

/** The function named may be a helper that shares its name with someone else's kernel, so the line counts too. */
const mayComeFrom = (inspection: Inspection, record: Reported): boolean =>
  isNamedIn(inspection.trial, record) || isAtLineOf(inspection, record);

type Found = Map<Inspection, Hazard[] | null>;

/**
 * For each record, the first trial with code at its line. Null if any record could belong to more than one subject.
 * Names are no guide here, since a repository's programs often give their kernels the same one.
 */
function soleOwners(records: Reported[], asked: Inspection[]): Inspection[] | null {
  const owners = records.flatMap((record) => {
    const [first, ...others] = asked.filter((one) => isAtLineOf(one, record));
    return first && others.every(({ subject }) => subject === first.subject) ? [first] : [];
  });
  return owners.length === records.length ? owners : null;
}

/**
 * A report does not say which launch a record came from. So all trials share one process, which settles the matter
 * when it is clean, and those that a record could belong to are run again alone.
 */
async function inspectWith(run: (trials: Trial[]) => Promise<Batch>, asked: Inspection[], found: Found): Promise<void> {
  const [first] = asked;
  if (!first) return;
  const { replayed, report } = await run(asked.map(({ trial }) => trial));
  const records = parseSanitizerReport(first.check, report);
  // With no whole record, a report means "clean" only if a launch ran and no record was begun.
  const saysNothing = records.length === 0 && (replayed.length === 0 || report.includes('<record>'));
  if (!report.includes('ComputeSanitizerOutput') || saysNothing) return;
  const hazards = records.flatMap(({ hazard }) => hazard ?? []);
  const reached = asked.slice(0, Math.max(replayed.length, 1));
  const last = reached.at(-1) ?? first;
  const finished = (i: number): boolean => replayed[i]?.status === 'ok';
  let rest = asked.slice(reached.length);
  let again: Inspection[] = [];

  // A race is the same fault at any size, so it is enough to know whose it is.
  const isWhole = records.length < mostRecords && asked.every((_, i) => finished(i));
  const owners = first.check === 'racecheck' && isWhole && soleOwners(records, asked);
  if (owners) {
    for (const one of asked)
      found.set(
        one,
        hazards.filter((_, i) => owners[i] === one),
      );
    return;
  }

  // memcheck ends the process at its first error, so every record is the last trial's.
  const stoppedAtFault =
    first.check === 'memcheck' &&
    !finished(reached.length - 1) &&
    records.every((record) => isNamedIn(last.trial, record));
  // With no record there is nothing to attribute, and a trial that was too slow for the tool would be so again.
  if (asked.length === 1 || stoppedAtFault || records.length === 0) {
    for (const [i, inspection] of reached.entries())
      if (finished(i) && (inspection !== last || records.length === 0)) found.set(inspection, []);
    if (hazards.length > 0) {
      found.set(last, hazards);
      for (const inspection of rest) if (inspection.subject === last.subject) found.set(inspection, []);
      rest = rest.filter((inspection) => !found.has(inspection));
    }
  } else {
    const unowned = records.some((record) => !reached.some(({ trial }) => isNamedIn(trial, record)));
    again = reached.filter((one, i) => unowned || !finished(i) || records.some((record) => mayComeFrom(one, record)));
    // Once the report is full, it says nothing about the trials after the first suspect.
    if (records.length >= mostRecords) {
      again = again.slice(0, 1);
      rest = asked.slice(asked.indexOf(again[0] ?? last) + 1);
    }
    for (const inspection of reached)
      if (!again.includes(inspection) && !rest.includes(inspection)) found.set(inspection, []);
  }
  await allFinished([
    ...again.map((inspection) => inspectWith(run, [inspection], found)),
    inspectWith(run, rest, found),
  ]);
}

/** Runs each trial under its tool of compute-sanitizer, whose `version` decides how it is called. */
export async function inspect(
  setup: ReplayerSetup,
  version: string,
  inspections: Inspection[],
): Promise<(Hazard[] | null)[]> {
  const limit = pLimit(processesAtOnce);
  const found: Found = new Map();
  await allFinished(
    checks.map((check) =>
      inspectWith(
        (trials) => limit(() => runUnder(setup, version, check, trials)),
        inspections.filter((inspection) => inspection.check === check),
        found,
      ),
    ),
  );
  return inspections.map((inspection) => found.get(inspection) ?? null);
}
