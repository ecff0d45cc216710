import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { captured } from '../support/captured-tools.ts';
import type { GitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { pdfs } from '../support/recorded-grader.ts';
import { randomFrom } from './faults.ts';
import { sourceText } from './replaying-grader.ts';

export interface HandIn {
  repoUrl: string;
  ref: string;
}

const recordings = ['model', 'flawed', 'broken', 'double', 'near-misses', 'print-only', 'shuffle'];

const folderOf = (name: string): string =>
  join(packageRoot, name === 'model' || name === 'flawed' ? 'examples' : 'test/submissions', name);

/** Commits that all differ, for the replaying grader. About a fifth have a report. */
export async function replayedHandIns(git: GitServer, seed: string, count: number): Promise<HandIn[]> {
  const random = randomFrom(`hand-ins ${seed}`);
  const plain = await git.repository();
  const withReport = await git.repository();
  const handIns: HandIn[] = [];
  for (let index = 0; index < count; index++) {
    const recording = recordings[Math.floor(random() * recordings.length)] ?? 'model';
    const code = { 'add.cu': sourceText(recording, Math.round(200 + 1300 * random()), index) };
    const repository = index % 5 === 0 ? withReport : plain;
    const ref = await repository.commit(repository === plain ? code : { ...code, 'informe.pdf': pdfs.good });
    handIns.push({ repoUrl: repository.url, ref });
  }
  return handIns;
}

/** Reads the model's report once with the real reader, and returns the file that the replaying grader answers from. */
export async function recordReport(folder: string): Promise<string> {
  const source = join(folder, 'report');
  const file = join(folder, 'report.json');
  await mkdir(source);
  await writeFile(join(source, 'informe.pdf'), pdfs.good);
  const evidence = evidenceSchema.parse(JSON.parse(captured('evidence/model.json')));
  await writeFile(file, JSON.stringify(await preparedGrader().readReport({ source, uploaded: null, evidence })));
  return file;
}

/** The labelled submissions themselves, for the real grader. */
export async function realHandIns(git: GitServer, count: number): Promise<HandIn[]> {
  const handIns: HandIn[] = [];
  for (let index = 0; index < count; index++) {
    const repository = await git.repository();
    await cp(folderOf(recordings[index % recordings.length] ?? 'model'), repository.folder, { recursive: true });
    await repository.git('add', '.');
    handIns.push({ repoUrl: repository.url, ref: await repository.commit({}) });
  }
  return handIns;
}
