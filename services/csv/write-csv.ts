import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null | undefined;

/** A Spanish-language spreadsheet splits at semicolons, where the rest of a cell could start a formula. */
const defused = (text: string): string => text.replace(/;(?=[\s"]*[=+\-@])/g, ";'").replace(/^\s+(?=[=+\-@])/, '');

/** Text that a spreadsheet could run as a formula gets a leading apostrophe. Numbers have a decimal point. */
export function writeCsv(rows: Cell[][]): string {
  return stringify(rows, { cast: { string: defused }, escape_formulas: true });
}
