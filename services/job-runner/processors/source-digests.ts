import { isDocument, isPdf } from '../../../workers/source/documents.ts';
import { digestOf } from '../../../workers/stages/unpack/tree-digest.ts';
import { listFiles } from '../../../workers/system/list-files.ts';

/** Hashes the code and the PDFs separately, so that a commit that changes only the report can be recognised. */
export async function sourceDigests(tree: string): Promise<{ codeDigest: string; pdfDigest: string | null }> {
  const files = await listFiles(tree);
  const code = files.filter((file) => !isDocument(file));
  const pdfs = files.filter(isPdf);
  return { codeDigest: await digestOf(tree, code), pdfDigest: pdfs.length > 0 ? await digestOf(tree, pdfs) : null };
}
