// Grades every repository in a folder through the API, with default settings: class [FOLDER] [--rounds LIST] [--each]
//   --rounds LIST  any of these, separated by commas. Default: at-once
//                    at-once       the whole class, as at a deadline
//                    alone         one repository after another
//                    never-ending  examples/model alone, and then beside four programs that never end
//   --pack NAME|DIR  grade with this pack, and read the labels of its tasks only. Default: ec4
//   --each         also print a line for each repository
//   --labels FILE  compare the statuses with these: {"REPOSITORY": {"TASK": {"status": "correct", "builds": true}}}
//   --save FILE    write every round's grades and evidence there

import { readdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { loadPack } from '../../core/pack/load-pack.ts';
import { defaultPack } from '../../core/pack/pack.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { type Classroom, type Repository, type Result, withClassroom } from './class/classroom.ts';
import { readLabels } from './class/labels.ts';
import { writeNeverEnding } from './class/never-ending.ts';
import { lineOf, type Round, tableOf } from './class/report.ts';
import { withUtilisation } from './class/utilisation.ts';
import { median, secondsSince } from './speed/figures.ts';
import { openMeter } from './speed/meter.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: 'at-once' },
    pack: { type: 'string' },
    each: { type: 'boolean' },
    save: { type: 'string' },
    labels: { type: 'string' },
  },
});
const asked = z.array(z.enum(['at-once', 'alone', 'never-ending'])).parse(options.rounds.split(','));
const pack = options.pack === undefined ? undefined : await loadPack(options.pack);
const tasks = Object.keys((pack ?? defaultPack).rubric.tasks);
const labels = options.labels === undefined ? undefined : await readLabels(options.labels, tasks);
const folder = positionals[0] ?? join(packageRoot, 'test/class/repositories');
const entries = await readdir(folder, { withFileTypes: true });
const folders = entries
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => join(folder, name))
  .sort();
if (folders.length === 0) throw new Error(`${folder} has to hold one folder for each repository.`);

const settings = graderSettingsFromEnv(process.env);
const sandbox = await openSandbox(settings.sandbox);
const meter = await openMeter(settings, sandbox);
const { lane, architecture } = meter.grader;
console.log(`${lane} lane, ${architecture}, ${sandbox.name}, ${availableParallelism()} cores\n`);

const finished: Round[] = [];

async function handIn(room: Classroom, repository: Repository): Promise<Result> {
  const result = await room.handIn(repository);
  if (options.each || result.failure) console.log(lineOf(result));
  if (result.failure) process.exitCode = 1;
  return result;
}

async function oneByOne(room: Classroom, repositories: Repository[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const repository of repositories) results.push(await handIn(room, repository));
  return results;
}

async function timeRound(room: Classroom, title: string, work: () => Promise<Result[]>): Promise<void> {
  room.takeEvidence();
  const started = performance.now();
  const { result: results, utilisation } = await withUtilisation(work);
  const round = { title, seconds: secondsSince(started), results, evidence: room.takeEvidence(), utilisation };
  console.log(`\n${tableOf(round, labels)}\n`);
  finished.push(round);
  if (options.save) await writeFile(options.save, JSON.stringify(finished));
}

async function timeBesideNeverEnding(room: Classroom): Promise<void> {
  const model = await room.publish(join(packageRoot, 'examples/model'));
  const others = await withScratch(async (scratch) => Promise.all((await writeNeverEnding(scratch)).map(room.publish)));
  async function timeModel(): Promise<number> {
    const results = await oneByOne(room, [model, model, model]);
    if (results.some(({ grade }) => grade?.rubrics[0]?.points !== 100)) throw new Error('The model lost points.');
    return median(results.map(({ seconds }) => seconds));
  }
  const alone = await timeModel();
  const neverEnding = others.map((repository) => handIn(room, repository));
  // Long enough for their builds, so that the model meets the programs themselves.
  await sleep(lane === 'gpu' ? 3000 : 8000);
  const beside = await timeModel();
  const times = `${alone.toFixed(1)} s alone, ${beside.toFixed(1)} s beside four programs that never end`;
  console.log(`examples/model, median of three: ${times}, or ${(beside / alone).toFixed(2)} times.`);
  const slowest = Math.max(...(await Promise.all(neverEnding)).map(({ seconds }) => seconds));
  console.log(`The last of the four was graded after ${slowest.toFixed(0)} s.\n`);
}

await withClassroom(meter.grader, process.env, async (room) => {
  if (pack) await room.setPack(pack);
  const repositories: Repository[] = [];
  for (const each of folders) repositories.push(await room.publish(each));
  await meter.checked;
  for (const round of asked) {
    if (round === 'never-ending') await timeBesideNeverEnding(room);
    else if (round === 'alone') await timeRound(room, 'One after another', () => oneByOne(room, repositories));
    else await timeRound(room, 'All at once', () => Promise.all(repositories.map((each) => handIn(room, each))));
  }
});
