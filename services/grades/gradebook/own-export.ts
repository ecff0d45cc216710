import type { Rubric } from '../../../core/rubric/rubric-schema.ts';
import { asksForReport } from '../../../core/rubric/rubric-schema.ts';
import { type Cell, writeCsv } from '../../csv/write-csv.ts';
import { columnNamed } from '../outbox/columns.ts';
import type { ExportRow } from './export-rows.ts';
import type { Provenance } from './gradebook.ts';

function stateOf(
  { stored: { code, profiling } }: ExportRow,
  origin: Provenance | undefined,
  hasReport: boolean,
): string {
  const counted = hasReport ? [code.counted, profiling.counted] : [code.counted];
  if (counted.every((each) => each === null)) return origin?.latestStatus ?? 'missing';
  if (code.state === 'pending' || profiling.state === 'pending') return 'running';
  if (counted.some((each) => each?.provisional)) return 'provisional';
  if (counted.some((each) => each?.needsReview) || code.review || profiling.review) return 'needs-review';
  return counted.includes(null) ? 'incomplete' : 'graded';
}

const columns: Record<string, (row: ExportRow, origin: Provenance | undefined, hasReport: boolean) => Cell> = {
  student: (row) => row.student.login,
  state: stateOf,
  code: (row) => row.code.counted?.points,
  profiling: (row) => row.profiling.counted?.points,
  total: (row) => row.total?.points,
  out_of: (row) => row.total?.outOf,
  course_percent: (row) => row.total?.coursePercent,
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
export function ownExport(rows: ExportRow[], origins: Provenance[], rubric: Rubric): string {
  const hasReport = asksForReport(rubric);
  const wanted = Object.entries(columns).filter(([name]) => hasReport || !name.startsWith('profiling'));
  const header = wanted.map(([name]) => (name === 'total' ? columnNamed(rubric, name) : name));
  const byPerson = new Map(origins.map((origin) => [origin.personId, origin]));
  return writeCsv([
    header,
    ...rows.map((row) => wanted.map(([, cell]) => cell(row, byPerson.get(row.student.id), hasReport))),
  ]);
}
