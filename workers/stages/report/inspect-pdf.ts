import { open } from 'node:fs/promises';
import { reportLimits } from '../../../core/report/limits.ts';
import { pdfPath, type RunTool, type ToolOutcome, UnreadableError } from './pdf-tools.ts';

const otherFormats: [RegExp, string][] = [
  [/^PK/, 'Word, ODT, ZIP'],
  [/^\xd0\xcf.\xe0/, 'Word'],
  [/^\x89PNG/, 'PNG'],
  [/^\xff\xd8\xff/, 'JPEG'],
  [/<!doctype html|<html/i, 'HTML'],
  [/\\documentclass/, 'LaTeX'],
];

/** Refuses what its size or its first and last bytes rule out. Nothing of the PDF is parsed here. */
export async function checkFile(path: string): Promise<void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const kibibyteAt = async (position: number) => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(1024), 0, 1024, Math.max(0, position));
      return buffer.toString('latin1', 0, bytesRead);
    };
    if (size === 0) throw new UnreadableError('empty');
    if (size > reportLimits.bytes) throw new UnreadableError('too-large', { mebibytes: reportLimits.bytes / 2 ** 20 });
    const start = await kibibyteAt(0);
    if (start.startsWith('version https://git-lfs')) throw new UnreadableError('lfs-pointer');
    if (!start.includes('%PDF-')) {
      const format = otherFormats.find(([pattern]) => pattern.test(start))?.[1];
      throw format ? new UnreadableError('other-format', { format }) : new UnreadableError('not-pdf');
    }
    // poppler would repair a cut file and show what is left, and the student would be graded on a part.
    if (!(await kibibyteAt(size - 1024)).includes('%%EOF')) throw new UnreadableError('truncated');
  } finally {
    await file.close();
  }
}

export function succeeded(outcome: ToolOutcome): ToolOutcome {
  if (outcome.stoppedBy || outcome.truncated) throw new UnreadableError('too-complex');
  if (/Incorrect password/.test(outcome.stderr)) throw new UnreadableError('encrypted');
  if (outcome.exitCode !== 0) throw new UnreadableError('damaged');
  return outcome;
}

export async function countPages(run: RunTool): Promise<number> {
  const { stdout } = succeeded(await run(['pdfinfo', pdfPath]));
  // The title and the author come first, and can hold a line that looks like this one.
  const pages = Number([...stdout.matchAll(/^Pages: +(\d{1,7})$/gm)].at(-1)?.[1] ?? 0);
  if (pages === 0) throw new UnreadableError('damaged');
  return pages;
}

/** The finest resolution among each page's images, in pixels an inch. Listing them decodes none. */
export async function imageResolutions(run: RunTool): Promise<Map<number, number>> {
  const { stdout } = succeeded(await run(['pdfimages', '-list', '-l', `${reportLimits.pages}`, pdfPath]));
  const finest = new Map<number, number>();
  for (const columns of stdout.split('\n').map((row) => row.trim().split(/ +/).map(Number))) {
    const [page = 0, , , width = 0, height = 0] = columns;
    if (width * height > reportLimits.imagePixels) {
      throw new UnreadableError('huge-image', { page, megapixels: reportLimits.imagePixels / 1e6 });
    }
    if (page > 0) finest.set(page, Math.max(finest.get(page) ?? 0, columns.at(-4) || 0));
  }
  return finest;
}
