import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { type Table, tableOf } from './raw-values.ts';

const packageFolder = dirname(createRequire(import.meta.url).resolve('warpgrade/package.json'));

export const packFileName = 'pack.yml';
/** The pack that is used when none is named. Its tasks are part of the engine. */
export const defaultPackName = 'ec4';

export const builtInFolder = (name: string): string => join(packageFolder, 'packs', name);

export function builtInPackNames(): string[] {
  const names = readdirSync(join(packageFolder, 'packs'));
  return names.filter((name) => existsSync(join(builtInFolder(name), packFileName))).sort();
}

export function builtInText(pack: string, path: string): string | undefined {
  const file = join(builtInFolder(pack), path);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

/** The commented file that instructors start from. */
export const defaultRubricText: string = readFileSync(join(builtInFolder(defaultPackName), packFileName), 'utf8');
export const defaultPackValues: Table = tableOf(parse(defaultRubricText));

export const defaults: Table = tableOf(parse(readFileSync(join(packageFolder, 'core/rubric/defaults.yml'), 'utf8')));
