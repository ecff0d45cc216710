import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { access, constants, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { CheckoutError } from '../../core/git/checkout-error.ts';
import type { Grade } from '../../core/grade/grade.ts';
import { stageLabels } from '../../core/messages/grade/labels.ts';
import { checkoutMessage } from '../../core/messages/service/checkout.ts';
import { checkWords } from '../../core/messages/service/student-check.ts';
import { publicPartOf } from '../../core/pack/public-part.ts';
import { defaultPackName } from '../../core/rubric/built-in-files.ts';
import { weightOf } from '../../core/rubric/rubric-schema.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { abortableBy } from '../../workers/sandbox/job/sandbox.ts';
import { NoSandboxError } from '../../workers/sandbox/job/sandbox-error.ts';
import { openUnconfined } from '../../workers/sandbox/unconfined/unconfined.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { isSource } from '../../workers/source/cuda/read-sources.ts';
import { copyFolder } from '../../workers/stages/checkout/checkout.ts';
import { openWork, unpackUpload } from '../../workers/stages/unpack/unpack.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { type CheckVerdict, formatCheck, verdictOf } from './display/format-check.ts';
import { readSourceLines } from './display/source-lines.ts';
import type { Terminal } from './display/terminal.ts';
import type { GradeEnvironment, GradeOptions } from './grade-command.ts';
import { openGraderUntil } from './interruptible.ts';
import { isBuiltIn, openPack } from './packs/open-pack.ts';
import { withheldTasksOf } from './packs/withheld-references.ts';
import { annotationsOf, type Repository } from './reports/annotations.ts';
import { asPlainLog, codeQualityOf, sarifOf, workflowCommandsOf } from './reports/formats.ts';

export interface CheckOptions extends Pick<GradeOptions, 'lang' | 'lane' | 'pack'> {
  sarif?: string;
  codeQuality?: string;
  githubAnnotations?: boolean;
  /** False for `--no-sandbox`. */
  sandbox?: boolean;
}

/** Only this command can do without a sandbox, and only when it is told to. It then uses the cpu lane. */
export function openGraderForCheck(
  { sandbox, lang }: CheckOptions,
  terminal: Terminal,
  signal: AbortSignal,
): GradeEnvironment['openGrader'] {
  return async (settings) => {
    if (sandbox === false) {
      terminal.tell(checkWords.unconfined[lang]);
      return openGrader(
        { ...settings, lane: 'cpu' },
        abortableBy(signal, await openUnconfined(settings.sandbox, settings.cache)),
      );
    }
    return openGraderUntil(signal, settings).catch((error: unknown) => {
      if (!(error instanceof NoSandboxError)) throw error;
      throw new Error(`${error.message}\n${checkWords.orNoSandbox[lang]}`, { cause: error });
    });
  };
}

/** The path from a folder to something in it. Null for anything outside. */
function pathWithin(folder: string, path: string): string | null {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === '..' ? null : inside;
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** A pack that is kept beside the work is left out, so that its files are not taken for the student's. */
async function copyWork(target: string, into: string, { pack, lang }: CheckOptions): Promise<string[]> {
  try {
    const skipped = isFile(target)
      ? await unpackUpload(target, basename(target), into)
      : (await copyFolder(target, into)).skipped;
    const ownPack = pack !== undefined && !isBuiltIn(pack) && pathWithin(target, pack);
    if (ownPack) await rm(join(into, ownPack), { recursive: true, force: true });
    return [...skipped, ...(await openWork(into))].map((problem) => checkoutMessage(problem, lang));
  } catch (error) {
    throw error instanceof CheckoutError ? new Error(error.messageIn(lang), { cause: error }) : error;
  }
}

/** A forge's job runs at the top of the repository, so paths start from the current folder if the work is in it. */
async function repositoryOf(target: string, copy: string, grade: Grade): Promise<Repository> {
  const folder = isFile(target) ? dirname(target) : target;
  const fromTop = (file: string): string => join(pathWithin('.', folder) ?? '', file);
  const handedIn = isFile(target)
    ? [basename(target)]
    : (await listFiles(copy)).filter((file) => existsSync(join(folder, file)));
  return {
    pathOf: (file) => (handedIn.includes(file) ? fromTop(file) : null),
    fallback: fromTop(handedIn.find(isSource) ?? handedIn[0] ?? 'README.md'),
    source: await readSourceLines(copy, grade),
  };
}

const writeJson = (file: string, value: unknown) => writeFile(file, `${JSON.stringify(value, null, 2)}\n`);

/** `warpgrade check`. It uses only the public part of the pack, and throws when the check could not be made. */
export async function checkCommand(
  target: string,
  options: CheckOptions,
  environment: GradeEnvironment,
): Promise<CheckVerdict> {
  const { env, terminal, signal } = environment;
  const { lang, sarif, codeQuality } = options;
  const pack = publicPartOf(await openPack(options.pack ?? defaultPackName, lang, { mayLackReferences: true }));
  for (const file of [sarif, codeQuality]) if (file !== undefined) await access(dirname(file), constants.W_OK);
  const settings = graderSettingsFromEnv(env);
  const progress = (stage: keyof typeof stageLabels): void => terminal.tell(stageLabels[stage][lang]);

  return withScratch(async (scratch) => {
    const [copy, built] = [join(scratch, 'source'), join(scratch, 'built')];
    await Promise.all([mkdir(copy), mkdir(built)]);
    for (const notice of await copyWork(target, copy, options)) terminal.tell(notice);
    const grader = await environment.openGrader({ ...settings, lane: options.lane ?? settings.lane });
    await grader.build(copy, built, { pack, progress });
    const evidence = await grader.examine(built, randomBytes(16).toString('hex'), { pack, progress });
    signal?.throwIfAborted();

    const scored = score(evidence, pack.rubric, [], lang);
    const grade = { ...scored, tasks: scored.tasks.filter(({ id }) => weightOf(pack.rubric, id) > 0) };
    const repository = await repositoryOf(target, copy, grade);
    const annotations = annotationsOf(grade, repository);
    const findings = formatCheck(grade, terminal, repository.source);
    if (options.githubAnnotations) for (const command of workflowCommandsOf(annotations)) terminal.print(command);
    terminal.print(options.githubAnnotations ? asPlainLog(findings) : findings);
    const withheld = withheldTasksOf(pack).join(', ');
    if (withheld) terminal.print(`${checkWords.withheld[lang]} ${withheld}`);
    if (sarif !== undefined) await writeJson(sarif, sarifOf(annotations, lang));
    if (codeQuality !== undefined) await writeJson(codeQuality, codeQualityOf(annotations));
    return verdictOf(grade);
  });
}
