import { type Evidence, evidenceSchema } from '../../../core/evidence/evidence.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import type { Lang } from '../../../core/language.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { score } from '../../../core/scoring/score.ts';
import { needsRegrade, readRubric, storePack } from '../../courses/stored-packs.ts';
import { unknown } from '../../http/errors.ts';
import { refuseIfRemoved } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment, PackTrial } from '../../storage/generated/client.ts';
import type { Job } from '../../storage/job-queues.ts';
import { storable, storableText } from '../../storage/storable.ts';
import { readGradeDocument } from '../grade-documents.ts';
import type { GradeHead } from '../stored-grades.ts';
import { currentGrade, readScoringInputs, scoredIn } from '../stored-grades.ts';
import type { TrialView } from './contract.ts';

const keptForMs = 24 * 60 * 60 * 1000;
/** Each holds a version of a pack, and may take a GPU for as long as a submission. */
const mostWaiting = 5;

export const trialJob = ({ id, submissionId }: Pick<PackTrial, 'id' | 'submissionId'>): Job => ({
  id,
  submissionId,
  step: 'trial',
  lane: null,
  architecture: null,
  turn: 1,
});

/** A trial that needs no run is done at once. The job of any other has to be queued. */
export function addTrial(db: Database, assignment: Assignment, submissionId: string, pack: Pack): Promise<PackTrial> {
  const assignmentId = assignment.id;
  return db.$transaction(async (tx) => {
    const submission = await tx.submission.findFirst({ where: { id: submissionId, assignmentId } });
    if (!submission) throw unknown('submission');
    if (!submission.sourceId) throw new Declined('not-graded');
    const grade = await currentGrade(tx, submissionId);
    const run = grade && (await tx.run.findUniqueOrThrow({ where: { id: grade.runId } }));
    const isRun = !run || (await needsRegrade(tx, run.packDigest, pack));
    if (isRun) {
      await refuseIfRemoved(tx, submission.sourceId);
      const waiting = await tx.packTrial.count({ where: { status: 'queued', submission: { assignmentId } } });
      if (waiting >= mostWaiting) throw new Declined('trials-waiting');
    }
    const packDigest = await storePack(tx, pack);
    return tx.packTrial.create({ data: { submissionId, packDigest, isRun, status: isRun ? 'queued' : 'done' } });
  });
}

/** Scores a trial with the report and the reviewers' decisions that the submission's own grade has. */
async function gradeOfTrial(db: Database, trial: PackTrial, own: GradeHead | null, lang: Lang): Promise<Grade> {
  const inputs = own && (await readScoringInputs(db, scoredIn(own)));
  const evidence = evidenceSchema.parse(trial.evidence ?? inputs?.evidence);
  const rubric = await readRubric(db, trial.packDigest);
  return score(evidence, rubric, inputs?.overrides ?? [], lang, inputs?.report, inputs?.dismissed);
}

export async function viewTrial(db: Database, assignmentId: number, id: number, lang: Lang): Promise<TrialView> {
  const trial = await db.packTrial.findFirst({ where: { id, submission: { assignmentId } } });
  if (!trial) throw unknown('trial');
  const own = await currentGrade(db, trial.submissionId);
  return {
    id,
    status: trial.status,
    isRun: trial.isRun,
    before: own && (await readGradeDocument(db, own.id, lang)),
    after: trial.status === 'done' ? await gradeOfTrial(db, trial, own, lang) : null,
    error: trial.failure,
  };
}

export async function waitingTrials(db: Database): Promise<Job[]> {
  const select = { id: true, submissionId: true };
  return (await db.packTrial.findMany({ where: { status: 'queued' }, select, orderBy: { id: 'asc' } })).map(trialJob);
}

/** Counts a start of the trial's job. Null if the trial has already ended. */
export async function beginTrial(db: Database, id: number): Promise<PackTrial | null> {
  const where = { id, status: 'queued' } as const;
  const [started] = await db.packTrial.updateManyAndReturn({ where, data: { starts: { increment: 1 } } });
  return started ?? null;
}

export async function finishTrial(db: Database, id: number, evidence: Evidence): Promise<void> {
  const data = { status: 'done', evidence: storable(evidenceSchema.parse(evidence)) } as const;
  await db.packTrial.updateMany({ where: { id, status: 'queued' }, data });
}

export async function failTrial(db: Database, id: number, cause: string): Promise<void> {
  const data = { status: 'failed', failure: storableText(cause) } as const;
  await db.packTrial.updateMany({ where: { id, status: 'queued' }, data });
}

/** Deletes old trials, and then the versions of packs that no assignment, run, grade or trial has. */
export async function sweepTrials(db: Database): Promise<void> {
  await db.packTrial.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - keptForMs) } } });
  const unused = { none: {} };
  await db.packVersion.deleteMany({ where: { assignments: unused, runs: unused, grades: unused, trials: unused } });
}
