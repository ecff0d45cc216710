import { mapValues, memoize, uniq } from 'es-toolkit';
import type { Evidence, TaskId } from '../../core/evidence/evidence.ts';
import type { Finding, Grade, TaskGrade } from '../../core/grade/grade.ts';
import { filesOf, type Pack } from '../../core/pack/pack.ts';
import { score } from '../../core/scoring/score.ts';
import { versionOf } from '../../core/tasks/definition.ts';
import { taskDescriptionSchema } from '../../core/tasks/described/description.ts';
import { type FaultyVariant, faultyVariantsOf } from './faulty-variants.ts';
import type { SolutionExaminer } from './solution-examiner.ts';

/** `tolerated` survives only because of the pack's tolerance, and `survived` does so at the default one too. */
export type VariantOutcome = 'caught' | 'review' | 'tolerated' | 'survived';

export interface TriedVariant extends Omit<FaultyVariant, 'source'> {
  task: TaskId;
  file: string;
  outcome: VariantOutcome;
  /** The codes of the findings that caught it. */
  by: string[];
}

type Verdict = Pick<TriedVariant, 'outcome' | 'by'>;

const defaultTolerance = taskDescriptionSchema.shape.tolerance.parse(undefined);
/** A change may not compile, as when a vector type is scaled. This many more are tried in place of such ones. */
const spareVariants = 3;

/** Scores the task by one kernel, so that another right solution in the same folder cannot hide its fault. */
function gradeBy({ id, kernel }: TaskGrade, evidence: Evidence, pack: Pack): Grade {
  const solutions = evidence.solutions.filter((one) => one.task !== id || one.kernel === kernel || one.auxiliary);
  return score({ ...evidence, solutions }, pack.rubric, [], 'en');
}

/** A student's program may have no check of its own, so the one in the instructor's must not do the pack's work. */
const restsOnOwnCheck = ({ code, variant }: Finding): boolean => variant === 'own-run' || code.endsWith('self-check');

/** Tidiness and speed are left out, because neither shows that the fault was noticed. */
function faultsIn({ findings, rubrics }: Grade, task: TaskId): string[] {
  const criteria = rubrics.find(({ id }) => id === 'code')?.criteria ?? [];
  const telling = criteria.filter(({ judges }) => judges !== 'quality' && judges !== 'speed').map(({ id }) => id);
  const isTelling = ({ costs }: Finding): boolean => costs.some(({ criterion }) => telling.includes(criterion));
  const ofTask = findings.filter((one) => (one.task ?? task) === task);
  return uniq(ofTask.filter((one) => isTelling(one) && !restsOnOwnCheck(one)).map(({ code }) => code));
}

function verdictOf(task: TaskId, variant: Grade, original: Grade): Verdict {
  const known = faultsIn(original, task);
  const by = faultsIn(variant, task).filter((code) => !known.includes(code));
  if (by.length > 0) return { outcome: 'caught', by };
  const statusIn = ({ tasks }: Grade) => tasks.find(({ id }) => id === task)?.status;
  if (statusIn(variant) === 'missing') return { outcome: 'caught', by: ['missing'] };
  const doubtsIn = ({ notes }: Grade) => notes.filter(({ affects }) => affects.some(({ rubric }) => rubric === 'code'));
  const isDoubted = statusIn(variant) === 'unrecognised' || doubtsIn(variant).length > doubtsIn(original).length;
  return { outcome: isDoubted ? 'review' : 'survived', by: [] };
}

/** The same pack with no tolerance above the default. */
function tightened(pack: Pack): Pack {
  const tasks = pack.tasks.map((task) => {
    if (!task.description) return task;
    const tolerance = Math.min(task.description.tolerance, defaultTolerance);
    return { ...task, description: { ...task.description, tolerance } };
  });
  const versions = new Map(tasks.map((task) => [task.id, versionOf(task)]));
  const entries = mapValues(pack.rubric.tasks, (entry, id) => ({ ...entry, version: versions.get(id) ?? '' }));
  return { ...pack, tasks, rubric: { ...pack.rubric, tasks: entries } };
}

const buildFailuresIn = ({ facts }: Evidence): number => facts.filter(({ code }) => code === 'build-failed').length;

/** Returns a function that grades up to `most` faulty variants of one task's kernel, and gives each as it is done. */
export function variantTrier(pack: Pack, original: Evidence, examine: SolutionExaminer) {
  const tightPack = tightened(pack);
  const originalUnder = memoize(async (one: Pack) => (one === pack ? original : examine(one)));

  async function judge(task: TaskGrade, under: Pack, replaced: Record<string, string>): Promise<Verdict | null> {
    const evidence = await examine(under, replaced);
    if (buildFailuresIn(evidence) > buildFailuresIn(original)) return null;
    return verdictOf(task.id, gradeBy(task, evidence, under), gradeBy(task, await originalUnder(under), under));
  }

  async function judgeSurvivorsTwice(task: TaskGrade, replaced: Record<string, string>): Promise<Verdict | null> {
    const verdict = await judge(task, pack, replaced);
    const tolerance = pack.tasks.find(({ id }) => id === task.id)?.description?.tolerance ?? 0;
    if (!verdict || verdict.outcome === 'caught' || tolerance <= defaultTolerance) return verdict;
    const again = await judge(task, tightPack, replaced);
    return again?.outcome === 'caught' ? { ...again, outcome: 'tolerated' } : verdict;
  }

  return async function* tryVariants(task: TaskGrade, most: number): AsyncGenerator<TriedVariant> {
    const { file, line } = task;
    // A starter file would replace the variant before the build.
    if (file === null || line === null || original.starterFiles?.includes(file)) return;
    const variants = await faultyVariantsOf(String(filesOf(pack, 'solution').get(file) ?? ''), line);
    let tried = 0;
    for (const { source, ...change } of variants.slice(0, most + spareVariants)) {
      const verdict = await judgeSurvivorsTwice(task, { [file]: source });
      if (!verdict) continue;
      yield { ...change, ...verdict, task: task.id, file };
      if (++tried === most) return;
    }
  };
}
