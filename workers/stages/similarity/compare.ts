import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { File, FingerprintIndex, Region, TokenizedFile } from '@dodona/dolos-core';
import { plainTokens } from './plain-tokens.ts';

export interface Work {
  id: string;
  /** Works that share an author are not compared. */
  authors: number[];
  files: { path: string; text: string }[];
}

interface Passage {
  file: string;
  from: number;
  to: number;
}

export interface SimilarWorks {
  left: string;
  right: string;
  similarity: number;
  matches: { left: Passage; right: Passage }[];
}

const [kgramTokens, windowKgrams] = [20, 8];
const limits = { tokens: 20_000, repeats: 10, pairs: 200, matches: 100 };
const least = { similarity: 0.4, fingerprints: 10 };

/** Dolos compares single files, so each of a work's files gets a range of rows. */
const rowsPerFile = 1_000_000;

interface Indexed extends Omit<Work, 'files'> {
  paths: string[];
  lastLines: number[];
}

async function tokenise({ id, files }: Work): Promise<TokenizedFile> {
  const [tokens, regions]: [string[], Region[]] = [[], []];
  for (const [index, { text: source }] of files.entries()) {
    for (const { text, line } of (await plainTokens(source)).slice(0, limits.tokens - tokens.length)) {
      const row = index * rowsPerFile + line;
      regions.push(new Region(row, tokens.length, row, tokens.length));
      tokens.push(text);
    }
  }
  return new TokenizedFile(new File(id, ''), tokens, regions);
}

function passageOf({ paths, lastLines }: Indexed, { startRow, endRow }: Region): Passage {
  const index = Math.floor(startRow / rowsPerFile);
  const to = Math.min(endRow - index * rowsPerFile, lastLines[index] ?? 1);
  return { file: paths[index] ?? '', from: startRow % rowsPerFile, to };
}

/** A passage that more works than this have is the course's, a textbook's or the obvious way, and counts for nothing. */
export const mostWorksSharing = (works: number): number => Math.min(50, Math.max(3, Math.floor(works / 3)));

/** The pairs that share most of what the rest of the class does not, most similar first. */
export async function compareWorks(works: AsyncIterable<Work> | Work[]): Promise<SimilarWorks[]> {
  const index = new FingerprintIndex(kgramTokens, windowKgrams);
  const indexed = new Map<TokenizedFile, Indexed>();
  for await (const work of works) {
    const file = await tokenise(work);
    index.addFiles([file]);
    const [paths, lastLines] = [
      work.files.map(({ path }) => path),
      work.files.map(({ text }) => text.split('\n').length),
    ];
    indexed.set(file, { id: work.id, authors: work.authors, paths, lastLines });
    await yieldToOthers();
  }
  index.updateMaxFingerprintFileCount(mostWorksSharing(indexed.size));
  const repetitive = index
    .sharedFingerprints()
    .filter((print) => print.files().some((file) => print.occurrencesOf(file).length > limits.repeats));
  index.addIgnoredHashes(repetitive.map(({ hash }) => hash));

  // Counting through the fingerprints visits only the pairs that share one.
  const sizes = new Map(index.entries().map(({ file, shared }) => [file, shared.size]));
  const candidates: { files: [TokenizedFile, TokenizedFile]; works: [Indexed, Indexed]; similarity: number }[] = [];
  for (const { file, shared } of index.entries()) {
    const counts = new Map<TokenizedFile, number>();
    for (const other of [...shared].flatMap((print) => print.files())) counts.set(other, (counts.get(other) ?? 0) + 1);
    for (const [other, count] of counts) {
      const [left, right] = [indexed.get(file), indexed.get(other)];
      const similarity = (2 * count) / (shared.size + (sizes.get(other) ?? 0));
      if (!left || !right || other.id <= file.id || count < least.fingerprints || similarity < least.similarity)
        continue;
      if (!left.authors.some((id) => right.authors.includes(id)))
        candidates.push({ files: [file, other], works: [left, right], similarity });
    }
    await yieldToOthers();
  }

  const pairs: SimilarWorks[] = [];
  for (const {
    files,
    works: [left, right],
    similarity,
  } of candidates.sort((a, b) => b.similarity - a.similarity).slice(0, limits.pairs)) {
    const fragments = index
      .getPair(...files)
      .buildFragments(2)
      .slice(0, limits.matches);
    const matches = fragments.map((each) => ({
      left: passageOf(left, each.leftSelection),
      right: passageOf(right, each.rightSelection),
    }));
    pairs.push({ left: left.id, right: right.id, similarity, matches });
    await yieldToOthers();
  }
  return pairs;
}
