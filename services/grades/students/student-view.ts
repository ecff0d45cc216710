import { type Attempt, attemptsAt } from '../../../core/course/attempts.ts';
import { withMarksForCountingCode } from '../../../core/course/code-that-counts.ts';
import { stateOf } from '../../../core/course/lifecycle.ts';
import { rubricsOf } from '../../../core/course/rules.ts';
import type { StudentRules } from '../../../core/course/standing.ts';
import { isClosed, isEmbargoed, isHiddenFromStudent, lateness, minuteMs } from '../../../core/course/terms.ts';
import { totalFields, totalOf } from '../../../core/course/total.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import type { Standing } from '../../../core/grade/standing-schema.ts';
import { rubricOf, rulesOf, studentRulesOf } from '../../courses/assignments/assignment-rules.ts';
import { inZone } from '../../courses/assignments/course-time.ts';
import { namesIn } from '../../courses/names.ts';
import { repositoriesOf } from '../../courses/repositories/repository-owners.ts';
import { authorsFor } from '../../courses/roster/authors.ts';
import { unknown } from '../../http/errors.ts';
import { secondsSince, tenthOf } from '../../http/retry-after.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { readHandIns } from '../hand-ins.ts';
import { updateDueStandings } from '../standings/update-standings.ts';
import { readOwnStandings } from '../stored-standings.ts';
import type { RubricProgress, StudentView } from './contract.ts';
import { studentMayChoose, studentRevision } from './exceptions.ts';

export async function requireEnrolled(
  db: Database,
  { course }: AssignmentScope,
  personId: number,
): Promise<{ team: string | null }> {
  const enrolment = await db.enrolment.findFirst({ where: { courseId: course.id, personId }, include: { team: true } });
  if (!enrolment) throw unknown('student');
  return { team: enrolment.team?.name ?? null };
}

/** Hides a grade that the student may not see yet. Which attempt counts is hidden too, since that can rank them. */
function standingForStudent(standing: Standing, { terms: { rules } }: StudentRules, now: number): Standing {
  const isHidden = isEmbargoed(rules, now) || (rules.hideUntilFinal && standing.state !== 'released');
  if (!isHidden || !standing.counted) return standing;
  return {
    ...standing,
    state: standing.state === 'awaiting-report' ? standing.state : 'held',
    counted: null,
    review: null,
  };
}

function statusOf(rubric: RubricId, { mark, pending }: Attempt): RubricProgress['attempts'][number]['status'] {
  if (!mark) return pending ? 'pending' : 'grader-fault';
  if (rubric === 'profiling' && mark.reportState === 'failed') return 'grader-fault';
  return rubric === 'profiling' && mark.reportState === 'unreadable' ? 'unreadable' : 'graded';
}

export async function viewStudent(db: Database, scope: AssignmentScope, personId: number): Promise<StudentView> {
  const { assignment, course } = scope;
  const { team } = await requireEnrolled(db, scope, personId);
  await updateDueStandings(db, assignment.id, personId);
  const isStudent = scope.role === 'student';
  const now = Date.now();
  const rules = rulesOf(assignment);
  const own = { assignmentId: assignment.id, personId };
  const exceptions = await db.exception.findMany({ where: own });
  const studentRules = studentRulesOf(rules, exceptions);
  const standings = await readOwnStandings(db, assignment.id, personId);
  const handIns = await readHandIns(db, assignment.id, [personId]);
  const lastMinuteBefore = (time: number | null) => (time === null ? null : inZone(time - minuteMs, course.timeZone));

  function progressIn(rubric: RubricId): RubricProgress {
    const { terms } = studentRules[rubric];
    const standing = isStudent ? standingForStudent(standings[rubric], studentRules[rubric], now) : standings[rubric];
    const extension = exceptions.find((each) => each.rubric === rubric && (each.dueAt || each.extraAttempts > 0));
    const countingCode = rubric === 'profiling' ? standings.code.counted?.submission : undefined;
    const isAskedFor = rubricsOf(assignment).includes(rubric);
    const attempts = withMarksForCountingCode(isAskedFor ? attemptsAt(rubric, handIns) : [], handIns, countingCode).map(
      (attempt) => {
        const { submissionId: submission, reportNumber: report, receivedAt, mark } = attempt;
        const status = statusOf(rubric, attempt);
        const isShown = mark && status === 'graded' && !(isStudent && isHiddenFromStudent(terms.rules, mark, now));
        return {
          submission,
          report,
          gradedIn: attempt.markedIn ?? submission,
          receivedAt: new Date(receivedAt).toISOString(),
          status,
          ...lateness(terms, receivedAt),
          earned: isShown ? mark.points : null,
          counts:
            standing.counted?.submission === (attempt.markedIn ?? submission) && standing.counted.report === report,
        };
      },
    );
    return {
      standing,
      dueAt: lastMinuteBefore(terms.lateFrom),
      closesAt: lastMinuteBefore(terms.closedFrom),
      attemptsAllowed: terms.attempts,
      open:
        isAskedFor &&
        stateOf(course, assignment) === 'published' &&
        !isClosed(terms, now) &&
        (terms.attempts === null || standing.attemptsUsed < terms.attempts),
      lateNow: lateness(terms, now),
      mayChoose: !isStudent || studentMayChoose(studentRules[rubric], now),
      extension: extension
        ? {
            dueAt: extension.dueAt && inZone(extension.dueAt.getTime(), course.timeZone),
            extraAttempts: extension.extraAttempts,
            // A teammate reads this page too, and the reason may be personal.
            reason: isStudent ? null : extension.reason,
          }
        : null,
      attempts: attempts.reverse(),
    };
  }

  const members = await authorsFor(db, assignment, personId);
  const named = await namesIn(db, course.id, members);
  const other = (await db.otherMark.findFirst({ where: own }))?.points ?? null;
  const rubric = await rubricOf(db, assignment.id);
  const total = totalOf(standings, other, rubric);
  const showsTotal = !isStudent || total?.released;
  const submissions = await db.submission.findMany({
    where: { id: { in: handIns.map(({ id }) => id) } },
    include: { runs: { orderBy: { number: 'desc' }, take: 1 } },
    orderBy: [{ receivedAt: 'desc' }, { id: 'desc' }],
  });
  return {
    student: named(personId),
    team: rules.teams && team !== null ? { name: team, members: members.map(named) } : null,
    repoUrl: (await repositoriesOf(db, assignment, [personId]))[0] ?? null,
    code: progressIn('code'),
    profiling: progressIn('profiling'),
    revision: isStudent ? null : await studentRevision(db, assignment.id, personId),
    other: showsTotal ? other : null,
    ...totalFields(rubric, showsTotal ? total : null),
    submissions: submissions.map(
      ({ id, receivedAt, repoUrl, uploadName, ref, branch, commit, reportOnly, runs: [run] }) => {
        const isReading =
          run?.status === 'graded' && handIns.some((each) => each.id === id && each.progress === 'pending');
        const status = isReading ? 'running' : (run?.status ?? 'queued');
        return {
          id,
          status,
          receivedAt: receivedAt.toISOString(),
          repoUrl,
          uploadName,
          ref,
          branch,
          commit,
          reportOnly,
        };
      },
    ),
  };
}

/** How long a client should wait before it asks for this view again. Null when nothing is being graded. */
export function secondsToNextStudentPoll({ submissions, profiling }: StudentView): number | null {
  const pendingReport = profiling.attempts.find(({ status }) => status === 'pending');
  const pending = pendingReport ?? submissions.find(({ status }) => status === 'queued' || status === 'running');
  return pending ? tenthOf(secondsSince(pending.receivedAt), 5, 30) : null;
}
