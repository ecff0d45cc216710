import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';

/** A hash of the names and the content of some files of a tree. */
export async function digestOf(tree: string, files: string[]): Promise<string> {
  const whole = createHash('sha256');
  for (const file of files) {
    const content = createHash('sha256');
    for await (const piece of createReadStream(join(tree, file))) content.update(piece);
    whole.update(`${file}\0`).update(content.digest());
  }
  return whole.digest('hex');
}
