import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { WorksheetFaultCode } from '../../../../core/messages/service/lms.ts';
import { escapeHtml, paragraphOf } from '../../common/html-text.ts';
import type { WorksheetOutcome } from '../../common/kinds.ts';
import { type Member, matchPeople } from '../../common/match-people.ts';
import { plainWords } from '../../common/plain-words.ts';
import { scaled } from '../../common/remote.ts';

export class WorksheetFault extends Error {
  override readonly name = 'WorksheetFault';
  readonly code: WorksheetFaultCode;

  constructor(code: WorksheetFaultCode, detail: string) {
    super(detail);
    this.code = code;
  }
}

const headers = {
  identifier: ['Identifier', 'Identificador'],
  grade: ['Grade', 'Calificación'],
  maximum: ['Maximum grade', 'Calificación máxima'],
  modified: ['Last modified (grade)', 'Última modificación (calificación)'],
  name: ['Full name', 'Nombre completo'],
  email: ['Email address', 'Dirección de correo', 'Dirección de correo electrónico', 'Dirección Email'],
  idNumber: ['ID number', 'Número de ID'],
  username: ['Username', 'Nombre de usuario'],
  editable: ['Grade can be changed', 'La calificación puede ser cambiada', 'La calificación puede cambiarse'],
  feedback: ['Feedback comments', 'Comentarios de retroalimentación'],
};
type Field = keyof typeof headers;

const isHeader = (field: Field, cell: string): boolean => headers[field].map(plainWords).includes(plainWords(cell));

/** Moodle reads the first row as the header, so the file has to begin with it. */
function readRows(text: string): { delimiter: string; rows: string[][] } {
  const [firstLine = ''] = text.split(/[\r\n]/, 1);
  const delimiter = [',', ';', '\t'].find((mark) => firstLine.split(mark).some((cell) => isHeader('identifier', cell)));
  if (!delimiter) throw new WorksheetFault('missing-column', headers.identifier.join(' / '));
  try {
    return {
      delimiter,
      rows: parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], skip_empty_lines: true }),
    };
  } catch (error) {
    throw error instanceof CsvError ? new WorksheetFault('malformed', error.message) : error;
  }
}

/** Parses a maximum grade with either decimal mark. Three digits after the mark could be thousands, and are refused. */
function maximumIn(cell: string, row: number): number {
  const maximum = /^\d+([.,](\d{1,2}|\d{4,}))?$/.test(cell) ? Number(cell.replace(',', '.')) : 0;
  if (maximum > 0) return maximum;
  throw new WorksheetFault('bad-maximum', `${row}: "${cell}"`);
}

/** Escapes a cell that a spreadsheet would run as a formula, since students type some. Moodle's lone dash is kept. */
const defused = (cell: string): string => (/^\s*[=+\-@]./s.test(cell) ? `'${cell}` : cell);

/**
 * What a teacher has written in a feedback cell, as HTML. Moodle downloads the cell as plain text and uploads it as
 * HTML. Our own feedback runs from the title in its first line to a status URL.
 */
function teachersFeedback(cell: string, [firstLine = '']: string[]): string {
  // A sheet that was filled before, and has not been through Moodle since, already holds HTML.
  if (cell.startsWith('<p>')) return cell.replace(/^.*\/status\/[\w.-]+(<\/a>)?(<\/p>)?/s, '');
  const upToOurEnd = /^.*\/status\/[\w.-]+/s.exec(cell)?.[0] ?? '';
  const ourStart = upToOurEnd.lastIndexOf(firstLine.slice(0, firstLine.lastIndexOf(':') + 1));
  const parts = [upToOurEnd.slice(0, Math.max(0, ourStart)), cell.slice(upToOurEnd.length)];
  return escapeHtml(parts.join(' ').trim());
}

export interface FilledWorksheet {
  csv: string;
  rows: { row: number; name: string; outcome: WorksheetOutcome; grade: number | null; replaces: string | null }[];
}

export type Marks = (personId: number) => Promise<{ points: number; outOf: number; lines: string[] } | null>;

/**
 * Fills grades and feedback into the worksheet that the teacher downloaded. Only it has the ids that Moodle accepts.
 * Rows that are not filled are left out, because Moodle would save them again: that strips their feedback of links and
 * images, and undoes whatever was graded since the download.
 */
export async function fillWorksheet(text: string, members: Member[], marksOf: Marks): Promise<FilledWorksheet> {
  const {
    delimiter,
    rows: [header = [], ...records],
  } = readRows(text);
  function columnOf(field: Field): number {
    const first = header.findIndex((cell) => isHeader(field, cell));
    const last = header.findLastIndex((cell) => isHeader(field, cell));
    if (first !== last) throw new WorksheetFault('repeated-column', header[first] ?? '');
    return first;
  }
  const required: Field[][] = [['identifier'], ['grade'], ['maximum'], ['modified'], ['email', 'idNumber', 'username']];
  const missing = required.find((fields) => fields.every((field) => columnOf(field) < 0));
  if (missing) {
    throw new WorksheetFault('missing-column', missing.flatMap((field) => headers[field].slice(0, 2)).join(' / '));
  }
  const columns = new Map((Object.keys(headers) as Field[]).map((field) => [field, columnOf(field)]));
  const at = (field: Field) => columns.get(field) ?? -1;
  const read = (cells: string[], field: Field) => cells[at(field)]?.trim() || null;

  const profiles = records.map((cells) => ({
    id: '',
    name: null,
    email: read(cells, 'email'),
    username: read(cells, 'username'),
    idNumber: read(cells, 'idNumber'),
  }));
  const matches = matchPeople(profiles, members);
  const rows: FilledWorksheet['rows'] = [];
  const filled: string[][] = [];
  const safeRecords = records.map((cells) =>
    cells.map((cell, i) => (i === at('grade') || i === at('feedback') ? cell : defused(cell))),
  );
  for (const [i, cells] of safeRecords.entries()) {
    const row = i + 2;
    const match = matches[i];
    const identifier = read(cells, 'identifier');
    if (cells.every((cell) => cell.trim() === '')) continue;
    if (!identifier) throw new WorksheetFault('malformed', `${row}: ${header[at('identifier')]} = ""`);
    const note = (outcome: WorksheetOutcome, grade: number | null = null, replaces: string | null = null) =>
      rows.push({ row, name: read(cells, 'name') ?? identifier, outcome, grade, replaces });
    const marks = typeof match === 'number' ? await marksOf(match) : null;
    if (typeof match !== 'number') note(match === 'stranger' ? 'unknown-student' : 'ambiguous');
    else if (!marks) note('not-released');
    else if (plainWords(read(cells, 'editable') ?? '') === 'no') note('locked');
    else {
      const grade = scaled(marks, maximumIn(read(cells, 'maximum') ?? '', row));
      const earlier = read(cells, 'grade');
      const isDifferent = Number(earlier?.replace(',', '.')) !== grade;
      // Moodle reads a decimal point in every language, but some languages would read "17,5" as 17.
      cells[at('grade')] = String(grade);
      if (at('feedback') >= 0)
        cells[at('feedback')] = paragraphOf(marks.lines) + teachersFeedback(read(cells, 'feedback') ?? '', marks.lines);
      filled.push(cells);
      note('filled', grade, isDifferent ? earlier : null);
    }
  }
  return { csv: stringify([header, ...filled], { delimiter, bom: true, quoted_string: true }), rows };
}
