import type { RubricId } from '../../../core/grade/grade.ts';
import { isUnconfirmedEstimate } from '../../../core/grade/standing-schema.ts';
import type { Lang, Localised } from '../../../core/language.ts';
import { standingWords } from '../../../core/messages/pages/assignment.ts';
import { gradeSheetWords as words } from '../../../core/messages/service/spreadsheets.ts';
import type { Cell } from '../../csv/write-csv.ts';
import type { ExportRow } from './export-rows.ts';

const rounded = (points: number | null | undefined): Cell =>
  typeof points === 'number' ? Number(points.toFixed(2)) : null;

/** An estimate is not in the total, so showing it would make the row add up wrongly. */
function pointsIn(row: ExportRow, id: RubricId): Cell {
  const { counted } = row[id];
  return counted && !isUnconfirmedEstimate(counted) ? rounded(counted.points) : null;
}

function stateIn({ zeros, outcome, stored }: ExportRow, id: RubricId): Localised {
  if (zeros.includes(id)) return words.zero;
  if (outcome[id] !== 'not-due') return standingWords[outcome[id]];
  return stored[id].state === 'missing' ? words.notDue : standingWords[stored[id].state];
}

const columns: [Localised, (row: ExportRow, lang: Lang) => Cell][] = [
  [words.login, (row) => row.student.login],
  [words.name, (row) => row.student.name],
  [words.email, (row) => row.email],
  [words.section, (row) => row.section],
  [words.team, (row) => row.team],
  [words.code, (row) => pointsIn(row, 'code')],
  [words.profiling, (row) => pointsIn(row, 'profiling')],
  [words.other, (row) => rounded(row.other)],
  [words.total, (row) => rounded(row.ec4?.points)],
  [words.outOf, (row) => row.ec4?.outOf],
  [words.coursePercent, (row) => rounded(row.ec4?.coursePercent)],
  [words.totalState, (row, lang) => (row.ec4?.released ? standingWords.released : words.notFinal)[lang]],
  [words.codeState, (row, lang) => stateIn(row, 'code')[lang]],
  [words.profilingState, (row, lang) => stateIn(row, 'profiling')[lang]],
  [words.codePenalty, (row) => row.code.counted?.penaltyPercent],
  [words.profilingPenalty, (row) => row.profiling.counted?.penaltyPercent],
];

/** The grades as a table for people, with headers and states in their language. */
export function gradeSheet(rows: ExportRow[], lang: Lang): Cell[][] {
  return [columns.map(([header]) => header[lang]), ...rows.map((row) => columns.map(([, cell]) => cell(row, lang)))];
}
