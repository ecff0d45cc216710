import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isPdf } from '../../../workers/source/documents.ts';
import { listFiles } from '../../../workers/system/list-files.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';

export interface Sample {
  example: 'model' | 'flawed';
  files: Record<string, string>;
  /** The submission's PDF, by name. No baseline reads it. */
  reports: Record<string, Buffer>;
}

/** A test that no launch meets, which gives each kernel machine code of its own. */
export const marked = (source: string, mark: number): string =>
  source.replace(/^__global__ .*\{$/gm, `$& if (blockIdx.z == ${1000 + mark}) return;`);

/** Three in four are the model and the fourth is the flawed example. */
export async function sampleOf(index: number): Promise<Sample> {
  const example = index % 4 === 3 ? 'flawed' : 'model';
  const folder = join(packageRoot, 'examples', example);
  const sample: Sample = { example, files: {}, reports: {} };
  for (const file of await listFiles(folder)) {
    const bytes = await readFile(join(folder, file));
    if (isPdf(file)) sample.reports[file] = bytes;
    else sample.files[file] = marked(bytes.toString(), index);
  }
  return sample;
}

export const samplesOf = (count: number, first = 0): Promise<Sample[]> =>
  Promise.all(Array.from({ length: count }, (_, i) => sampleOf(first + i)));
