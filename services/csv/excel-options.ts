import type { Options } from 'csv-stringify/browser/esm/sync';
import type { Lang } from '../../core/language.ts';

/** Excel would drop the zeros of 0042, round a long id, or take 1-2 for a date. It keeps ="0042" as the text it is. */
const keptAsText = (text: string): string => (/^\d[\d.,:/e -]*$/i.test(text) ? `="${text}"` : text);

/**
 * How to write a CSV file that opens with a double click. The byte order mark tells Excel that it is UTF-8, and the
 * separator and the decimal mark are those that Excel uses in Spain or in English.
 */
export function excelOptions(lang: Lang): Options {
  const [delimiter, decimalMark] = lang === 'es' ? [';', ','] : [',', '.'];
  // An Excel with the other separator splits cells at it, so a formula is escaped after either.
  const asText = (text: string) => keptAsText(text.replace(/(^|[;,])(?=[\s"]*[=+\-@])/g, "$1'"));
  const cast = { string: asText, number: (value: number) => String(value).replace('.', decimalMark) };
  return { bom: true, delimiter, record_delimiter: 'windows', cast };
}
