import { stringify } from 'csv-stringify/sync';
import type { Lang } from '../../core/language.ts';
import { excelOptions } from './excel-options.ts';

export type Cell = string | number | null | undefined;

/** A Spanish-language spreadsheet splits cells at semicolons, so a formula after a semicolon must be escaped too. */
const defused = (text: string): string => text.replace(/;(?=[\s"]*[=+\-@])/g, ";'").replace(/^\s+(?=[=+\-@])/, '');

/** Text that a spreadsheet could run as a formula gets a leading apostrophe. Numbers have a decimal point. */
export function writeCsv(rows: Cell[][]): string {
  return stringify(rows, { cast: { string: defused }, escape_formulas: true });
}

export function writeCsvForExcel(rows: Cell[][], lang: Lang): string {
  return stringify(rows, excelOptions(lang));
}
