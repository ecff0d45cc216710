import { type Cell, writeCsv } from '../../csv/write-csv.ts';
import type { ExportRow } from './export-rows.ts';
import type { Provenance } from './gradebook.ts';

function stateOf({ stored: { code, profiling } }: ExportRow, origin: Provenance | undefined): string {
  const counted = [code.counted, profiling.counted];
  if (counted.every((each) => each === null)) return origin?.latestStatus ?? 'missing';
  if (code.state === 'pending' || profiling.state === 'pending') return 'running';
  if (counted.some((each) => each?.provisional)) return 'provisional';
  if (counted.some((each) => each?.needsReview) || code.review || profiling.review) return 'needs-review';
  return counted.includes(null) ? 'incomplete' : 'graded';
}

const columns: Record<string, (row: ExportRow, origin: Provenance | undefined) => Cell> = {
  student: (row) => row.student.login,
  state: stateOf,
  code: (row) => row.code.counted?.points,
  profiling: (row) => row.profiling.counted?.points,
  ec4: (row) => row.ec4?.points,
  out_of: (row) => row.ec4?.outOf,
  course_percent: (row) => row.ec4?.coursePercent,
  submission: (_, origin) => origin?.submission,
  commit: (_, origin) => origin?.commit,
  received_at: (_, origin) => origin?.receivedAt,
  latest_status: (_, origin) => origin?.latestStatus,
  accepted_by: (_, origin) => origin?.acceptedBy,
  accepted_at: (_, origin) => origin?.acceptedAt,
  name: (row) => row.student.name,
  email: (row) => row.email,
  section: (row) => row.section,
  team: (row) => row.team,
  code_state: (row) => row.stored.code.state,
  code_penalty_percent: (row) => row.code.counted?.penaltyPercent,
  profiling_state: (row) => row.stored.profiling.state,
  profiling_penalty_percent: (row) => row.profiling.counted?.penaltyPercent,
  profiling_basis: (row) => row.stored.profiling.counted?.basis,
  other: (row) => row.other,
};

/** The file for programs. Its headers and values are the same in every language. */
export function ownExport(rows: ExportRow[], origins: Provenance[]): string {
  const byPerson = new Map(origins.map((origin) => [origin.personId, origin]));
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row, byPerson.get(row.student.id))));
  return writeCsv([Object.keys(columns), ...cells]);
}
