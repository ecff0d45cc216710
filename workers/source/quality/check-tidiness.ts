import { join } from 'node:path';
import type { Fact } from '../../../core/evidence/evidence.ts';
import { outermostFirst } from '../../system/list-files.ts';
import { readText } from '../../system/read-text.ts';
import { isSource } from '../cuda/read-sources.ts';
import { crypticNames } from './cryptic-names.ts';
import { deadCode } from './dead-code.ts';
import { lenient, strict, type Tolerance, withExtent } from './extent.ts';
import { isOwnCudaCode } from './own-code.ts';
import { pastedCode } from './pasted-code.ts';
import { type Code, readCode } from './read-code.ts';
import type { Sign } from './sign.ts';
import { crammedLines, longFunction, unindentedLines } from './structure.ts';
import { type UsedElsewhere, wordsIn } from './unused-functions.ts';

const limits = {
  files: 400,
  /** A longer file is generated or a library. */
  fileCharacters: 128 * 1024,
  /**
   * The total size of the files that are parsed. A repository with more is judged on those that fit, outermost first.
   */
  totalCharacters: 1024 * 1024,
};

export interface SourceText {
  file: string;
  text: string;
}

async function readOwnCode(sources: SourceText[]): Promise<Code[]> {
  const codes: Code[] = [];
  let room = limits.totalCharacters;
  for (const { file, text } of sources) {
    if (text.length >= limits.fileCharacters || text.length > room || !isOwnCudaCode(file, text)) continue;
    room -= text.length;
    const code = await readCode(file, text);
    // A parse that ran out of time took seconds, and the next file may be no better.
    if (!code) break;
    codes.push(code);
  }
  return codes;
}

/** A function counts as used by any file that mentions its name, unless that file defines a function so named. */
function usageAmong(sources: SourceText[], codes: Code[]): UsedElsewhere {
  const definedIn = new Map(codes.map(({ file, functions }) => [file, new Set(functions.map(({ name }) => name))]));
  const borrowed = sources.flatMap(({ file, text }) =>
    [...new Set(wordsIn(text))].filter((word) => !definedIn.get(file)?.has(word)),
  );
  const words = new Set(borrowed);
  return (name) => words.has(name);
}

/** Finds cryptic names, pasted blocks, dead code and lack of structure in the student's own CUDA code. */
export async function tidinessOf(sources: SourceText[], starterFiles: string[] = []): Promise<Fact[]> {
  const codes = await readOwnCode(sources.filter(({ file }) => !starterFiles.includes(file)));
  const isUsedElsewhere = usageAmong(sources, codes);
  const findingsOf = (check: (code: Code) => Sign[], tolerance: Tolerance): Fact[] => {
    const judged = codes.map((code) => ({ size: code.statements.length, signs: check(code) }));
    return withExtent(judged, tolerance);
  };
  return [
    ...findingsOf(crypticNames, strict),
    ...findingsOf(crammedLines, strict),
    ...findingsOf(unindentedLines, strict),
    ...findingsOf(longFunction, lenient),
    ...findingsOf(pastedCode, lenient),
    ...findingsOf((code) => deadCode(code, isUsedElsewhere), lenient),
  ];
}

/** `files` are regular files, relative to `root`. Starter files are not judged, but what they call is in use. */
export async function checkTidiness(root: string, files: string[], starterFiles: string[] = []): Promise<Fact[]> {
  const sources: SourceText[] = [];
  for (const file of outermostFirst(files.filter(isSource)).slice(0, limits.files)) {
    sources.push({ file, text: await readText(join(root, file), limits.fileCharacters) });
  }
  return tidinessOf(sources, starterFiles);
}
