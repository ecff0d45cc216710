import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The installed package's folder, which holds the files that are not compiled into `dist/`. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve('warpgrade/package.json'));
