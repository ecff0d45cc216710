import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * Adds a file to a build's modules, and returns its path in the build's folder. The name comes from the content, so
 * programs with a unit in common share the file.
 */
export async function saveModuleFile(folder: string, content: string | Buffer, extension: string): Promise<string> {
  const path = `modules/${createHash('sha256').update(content).digest('hex').slice(0, 16)}.${extension}`;
  // A replayer that is running has been given access to the file that is there, and might lack it to a new one.
  if (existsSync(join(folder, path))) return path;
  await mkdir(join(folder, 'modules'), { recursive: true });
  // Another program's replay may be reading the same file, and must not find it half written.
  const draft = join(folder, `module-${randomUUID()}`);
  await writeFile(draft, content);
  await rename(draft, join(folder, path));
  return path;
}
