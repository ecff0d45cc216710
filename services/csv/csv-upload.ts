import type { Lang } from '../../core/language.ts';
import { importMessage } from '../../core/messages/service/spreadsheets.ts';
import { Refusal } from '../http/errors.ts';
import { decodeText } from './decode-text.ts';
import { isWorkbook, readWorkbook, WorkbookTooLarge } from './read-workbook.ts';
import { type Contents, limits } from './sheet.ts';
import type { Note } from './table.ts';

interface Upload {
  file: File;
  encoding?: string | undefined;
}

const tooLarge = (lang: Lang): Refusal =>
  new Refusal(413, 'file-too-large', importMessage(lang, 'too-large', limits.mebibytes, limits.rows));

async function bytesOf(file: File, lang: Lang): Promise<Buffer> {
  if (file.size > limits.mebibytes * 2 ** 20) throw tooLarge(lang);
  return Buffer.from(await file.arrayBuffer());
}

function textOf(bytes: Buffer, given: string | undefined, lang: Lang): string {
  const text = decodeText(bytes, given);
  if (text === null || text.includes('\0') || (given && text.includes('\ufffd'))) {
    throw new Refusal(400, 'bad-encoding', importMessage(lang, 'not-text'));
  }
  if (text.trimEnd().split(/[\r\n]+/).length > limits.rows) throw tooLarge(lang);
  return text;
}

export async function textOfCsv({ file, encoding }: Upload, lang: Lang): Promise<string> {
  return textOf(await bytesOf(file, lang), encoding, lang);
}

/** Reads an uploaded CSV file or workbook. */
export async function contentsOf({ file, encoding }: Upload, lang: Lang): Promise<Contents> {
  const bytes = await bytesOf(file, lang);
  if (!isWorkbook(bytes)) return textOf(bytes, encoding, lang);
  const sheets = await readWorkbook(bytes).catch((error: unknown) => {
    throw error instanceof WorkbookTooLarge
      ? new Refusal(413, 'file-too-large', importMessage(lang, 'too-large-unpacked', limits.unpackedMebibytes))
      : new Refusal(400, 'bad-workbook', importMessage(lang, 'bad-workbook'));
  });
  if (sheets.flatMap(({ rows }) => rows).length > limits.rows) throw tooLarge(lang);
  return sheets;
}

export function refuseProblems({ problems: [first] }: { problems: Note[] }, lang: Lang): void {
  if (first) throw new Refusal(400, 'invalid-csv', importMessage(lang, 'refused', first.line, first.message));
}
