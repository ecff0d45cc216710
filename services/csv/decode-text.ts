import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** What Windows and spreadsheets write in Spanish and English. A short file fits too many others to choose among all. */
const includeEncodings = ['utf-8', 'utf-8-sig', 'windows-1252', 'utf-16', 'utf-16-le', 'utf-16-be'];

/** The text of a file that a person saved, or null if it is not text. */
export function decodeText(bytes: Buffer, given?: string): string | null {
  const encoding = given ?? chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 }).encoding;
  // Only the detector has a name of its own for UTF-8 with a byte order mark.
  return encoding && iconv.decode(bytes, encoding.replace(/-sig$/i, ''));
}
