import { open } from 'node:fs/promises';

const byteOrderMarks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** The start of a file as text. Bytes that are not UTF-8 become U+FFFD; Windows editors also write UTF-16. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const file = await open(path);
  try {
    const size = Math.min((await file.stat()).size, maxBytes);
    const { buffer } = await file.read(Buffer.alloc(size), 0, size, 0);
    return new TextDecoder(byteOrderMarks[buffer.toString('hex', 0, 2)] ?? 'utf-8').decode(buffer);
  } finally {
    await file.close();
  }
}
