import { createReadStream, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, gunzipSync } from 'node:zlib';
import { omit } from 'es-toolkit';
import { extract } from 'tar';
import { packageRoot } from '../../workers/system/package-root.ts';

const fixture = (name: string): string => join(packageRoot, 'test/fixtures/format-1', name);

/** What the first release showed of its data. The README beside the files describes them. */
export interface Recording {
  secretKey: string;
  password: string;
  /** API tokens by login. */
  tokens: Record<string, string>;
  report: { path: string; sha256: string };
  sameButForCase: { login: string; path: string; body: object }[];
  /** `as` is a login, `admin` or `anyone`. */
  answers: { as: string; path: string; body: object }[];
}

interface GradebookRow {
  profiling?: { counted?: { basis: string; accepted: boolean } | null };
  ec4?: { points?: number; coursePercent?: number };
}

/** Takes out of the recording what has changed on purpose since. Each of these has its entry in CHANGELOG.md. */
function withoutIntendedChanges(_key: string, value: GradebookRow | null): unknown {
  // An estimate of `profiling` that nobody has confirmed is no longer in the total.
  const counted = value?.profiling?.counted;
  if (value?.ec4 && counted?.basis === 'measurements' && !counted.accepted) {
    return { ...value, ec4: omit(value.ec4, ['points', 'coursePercent']) };
  }
  return value;
}

const recordedText = String(gunzipSync(readFileSync(fixture('answers.json.gz'))));
export const recording: Recording = JSON.parse(recordedText, withoutIntendedChanges);

export const releasedBackup = fixture('backup.gz');

export async function unpackReleasedFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const unpack = extract({ cwd: folder, preserveOwner: false });
  await pipeline(createReadStream(fixture('data.tar.br')), createBrotliDecompress(), unpack);
}
