import { mapValues } from 'es-toolkit';
import type { RubricId } from '../../../core/grade/grade.ts';
import { isUnconfirmedEstimate } from '../../../core/grade/standing-schema.ts';
import type { Lang, Localised } from '../../../core/language.ts';
import { standingWords } from '../../../core/messages/pages/assignment.ts';
import { gradeSheetWords as words } from '../../../core/messages/service/spreadsheets.ts';
import type { Rubric } from '../../../core/rubric/rubric-schema.ts';
import { outlineOf } from '../../courses/stored-packs.ts';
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

type SheetColumn = [header: Localised, cell: (row: ExportRow, lang: Lang) => Cell, isWanted?: boolean];

function columnsFor(rubric: Rubric): SheetColumn[] {
  const { hasReport, hasOtherMark, totalName } = outlineOf(rubric);
  const rest = mapValues(words.other, (text, lang) => text.replace('{whole}', totalName ?? words.whole[lang]));
  const all: SheetColumn[] = [
    [words.login, (row) => row.student.login],
    [words.name, (row) => row.student.name],
    [words.email, (row) => row.email],
    [words.section, (row) => row.section],
    [words.team, (row) => row.team],
    [words.code, (row) => pointsIn(row, 'code')],
    [words.profiling, (row) => pointsIn(row, 'profiling'), hasReport],
    [rest, (row) => rounded(row.other), hasOtherMark || totalName !== null],
    [words.total, (row) => rounded(row.total?.points)],
    [words.outOf, (row) => row.total?.outOf],
    [words.coursePercent, (row) => rounded(row.total?.coursePercent), rubric.courseShare > 0],
    [words.totalState, (row, lang) => (row.total?.released ? standingWords.released : words.notFinal)[lang]],
    [words.codeState, (row, lang) => stateIn(row, 'code')[lang]],
    [words.profilingState, (row, lang) => stateIn(row, 'profiling')[lang], hasReport],
    [words.codePenalty, (row) => row.code.counted?.penaltyPercent],
    [words.profilingPenalty, (row) => row.profiling.counted?.penaltyPercent, hasReport],
  ];
  return all.filter(([, , isWanted = true]) => isWanted);
}

/** The grades as a table for people, with headers and states in their language. */
export function gradeSheet(rows: ExportRow[], rubric: Rubric, lang: Lang): Cell[][] {
  const columns = columnsFor(rubric);
  return [columns.map(([header]) => header[lang]), ...rows.map((row) => columns.map(([, cell]) => cell(row, lang)))];
}
