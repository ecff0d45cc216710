import type { Lang } from '../../core/language.ts';
import { importMessage } from '../../core/messages/service/imports.ts';
import { Refusal } from '../http/errors.ts';
import type { Note } from './table.ts';

const limits = { mebibytes: 4, rows: 10_000 };

export async function textOfCsv({ file, encoding }: { file: File; encoding: string }, lang: Lang): Promise<string> {
  const tooLarge = new Refusal(413, 'file-too-large', importMessage(lang, 'too-large', limits.mebibytes, limits.rows));
  const notText = new Refusal(400, 'bad-encoding', importMessage(lang, 'encoding', encoding));
  if (file.size > limits.mebibytes * 2 ** 20) throw tooLarge;
  const decoder = new TextDecoder(encoding, { fatal: true });
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw notText;
  }
  if (text.includes('\0')) throw notText;
  if (text.trimEnd().split(/[\r\n]+/).length > limits.rows) throw tooLarge;
  return text;
}

export function refuseProblems({ problems: [first] }: { problems: Note[] }, lang: Lang): void {
  if (first) throw new Refusal(400, 'invalid-csv', importMessage(lang, 'refused', first.line, first.message));
}
