import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { isDocument, isPdf } from '../../../workers/source/documents.ts';
import { listFiles } from '../../../workers/system/list-files.ts';

async function digestOf(tree: string, files: string[]): Promise<string> {
  const whole = createHash('sha256');
  for (const file of files) {
    const content = createHash('sha256');
    for await (const piece of createReadStream(join(tree, file))) content.update(piece);
    whole.update(`${file}\0`).update(content.digest());
  }
  return whole.digest('hex');
}

/** Hashes the code and the PDFs separately, so that a commit that changes only the report can be recognised. */
export async function sourceDigests(tree: string): Promise<{ codeDigest: string; pdfDigest: string | null }> {
  const files = await listFiles(tree);
  const code = files.filter((file) => !isDocument(file));
  const pdfs = files.filter(isPdf);
  return { codeDigest: await digestOf(tree, code), pdfDigest: pdfs.length > 0 ? await digestOf(tree, pdfs) : null };
}
