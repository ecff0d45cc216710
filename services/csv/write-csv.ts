import { stringify } from 'csv-stringify/sync';
import type { Lang } from '../../core/language.ts';

export type Cell = string | number | null | undefined;

/** A Spanish-language spreadsheet splits cells at semicolons, so a formula after a semicolon must be escaped too. */
const defused = (text: string): string => text.replace(/;(?=[\s"]*[=+\-@])/g, ";'").replace(/^\s+(?=[=+\-@])/, '');

/** Text that a spreadsheet could run as a formula gets a leading apostrophe. Numbers have a decimal point. */
export function writeCsv(rows: Cell[][]): string {
  return stringify(rows, { cast: { string: defused }, escape_formulas: true });
}

/** Excel would drop the zeros of 0042, round a long id, or take 1-2 for a date. It keeps ="0042" as the text it is. */
const keptAsText = (text: string): string => (/^\d[\d.,:/e -]*$/i.test(text) ? `="${text}"` : text);

/**
 * A CSV file that opens with a double click. The byte order mark tells Excel that it is UTF-8, and the separator and
 * the decimal mark are those that Excel uses in Spain or in English.
 */
export function writeCsvForExcel(rows: Cell[][], lang: Lang): string {
  const [delimiter, decimalMark] = lang === 'es' ? [';', ','] : [',', '.'];
  // An Excel with the other separator splits cells at it, so a formula is escaped after either.
  const asText = (text: string) => keptAsText(text.replace(/(^|[;,])(?=[\s"]*[=+\-@])/g, "$1'"));
  const cast = { string: asText, number: (value: number) => String(value).replace('.', decimalMark) };
  return stringify(rows, { bom: true, delimiter, record_delimiter: 'windows', cast });
}
