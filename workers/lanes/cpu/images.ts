import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { uniqBy } from 'es-toolkit/array';
import type { Place } from '../../../core/evidence/evidence.ts';
import type { Built, DeviceModule } from '../../programs/built.ts';
import { parsePtx } from '../../ptx/parse.ts';
import type { Mount } from '../../sandbox/job/sandbox.ts';
import { imageOf, SourceLines } from './lower/image.ts';

/** A build's device code, lowered for the engine. */
export interface Images {
  mount: Mount;
  pathOf(module: DeviceModule): string;
  /** The place that the engine calls by this number. */
  placeOf(line: number): Place | null;
}

/** Writes one image for each cubin into `into`, so that units which were linked together stay together. */
export async function writeImages(built: Built, folder: string, into: string): Promise<Images> {
  const modules = uniqBy(
    built.programs.flatMap((program) => program.modules),
    ({ ptx, cubin }) => `${ptx} ${cubin}`,
  );
  const cubins = [...new Set(modules.map(({ cubin }) => cubin))];
  const lines = new SourceLines();
  for (const [i, cubin] of cubins.entries()) {
    const units = modules.filter((module) => module.cubin === cubin);
    const parsed = await Promise.all(units.map(async ({ ptx }) => parsePtx(await readFile(join(folder, ptx), 'utf8'))));
    const kernels = units.flatMap((unit) => unit.kernels);
    await writeFile(join(into, String(i)), imageOf(parsed, kernels, lines));
  }
  return {
    mount: { source: into, target: '/images', mode: 'read' },
    pathOf: ({ cubin }) => `/images/${cubins.indexOf(cubin)}`,
    placeOf: (line) => lines.places[line] ?? null,
  };
}
