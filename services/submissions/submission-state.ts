import type { RubricId } from '../../core/grade/grade.ts';
import type { CheckoutProblem } from '../../core/messages/service/checkout.ts';
import { adminName } from '../accounts/people.ts';
import type { ExceptionJson } from '../courses/assignments/assignment-rules.ts';
import type { NamedPerson } from '../courses/names.ts';
import type { AcceptanceKey, GradeFlags } from '../grades/finality.ts';
import type { Database } from '../storage/database.ts';
import type { Assignment, Course, Run, Submission } from '../storage/generated/client.ts';
import type { JobStatus, RunStatus } from '../storage/generated/enums.ts';
import type { Failure } from './runs/failure.ts';

export interface GradeState extends GradeFlags {
  id: number;
  rubricDigest: string;
  codeHeld: boolean;
  profilingHeld: boolean;
  acceptances: (AcceptanceKey & { by: string; at: string })[];
  study: { status: JobStatus; profileId: string | null } | null;
}

export interface AuthorState extends NamedPerson {
  exceptions: ExceptionJson[];
  /** The submission whose report counts for this author. */
  reportIn: string | null;
  /** The number of that report. */
  countingReport: number | null;
  /** The submission whose code counts for this author. */
  codeIn: string | null;
}

type Plain =
  | 'id'
  | 'assignmentId'
  | 'studentId'
  | 'repoUrl'
  | 'uploadName'
  | 'ref'
  | 'reportOnly'
  | 'commit'
  | 'branch'
  | 'sourceId'
  | 'awaitsGpu'
  | 'statusEpoch';

/** Everything that a submission's view depends on, except the grade and study documents. Times are ISO 8601. */
export interface SubmissionState extends Pick<Submission, Plain> {
  assignment: Assignment;
  course: Course;
  receivedAt: string;
  skipped: CheckoutProblem[];
  /** The student who handed the submission in comes first. */
  authors: AuthorState[];
  reports: { number: number; name: string; receivedAt: string; pages: number }[];
  run: Pick<Run, 'id' | 'number' | 'turn' | 'lane' | 'hints'>;
  status: RunStatus;
  stage: string | null;
  /** When the build began, for a run that is built and waits to be examined. */
  waitingSince: string | null;
  failure: Failure | null;
  /** The current grade with each report, newest report first. A held grade is followed by the one that stands. */
  grades: GradeState[];
}

interface Rows {
  submissions: Omit<SubmissionState, 'assignment' | 'course'>[] | null;
  assignments: (Assignment & { course: Course })[] | null;
}

const iso = 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"';

/** Reads any number of submissions in one statement, so that a grade and the rules that release it are one snapshot. */
export async function readSubmissions(db: Database, ids: string[]): Promise<Map<string, SubmissionState>> {
  const [row] = await db.$queryRaw<{ body: string }[]>`/* prepared */
    WITH found AS (
      SELECT s.id, s."assignmentId", s."studentId", s."repoUrl", s.ref, s."reportOnly", s.commit, s.branch, s."sourceId",
        s."uploadName",
        s."awaitsGpu", s."statusEpoch", s.skipped, to_char(s."receivedAt", ${iso}) AS "receivedAt", run.failure,
        json_build_object('id', run.id, 'number', run.number, 'turn', run.turn, 'lane', run.lane, 'hints', run.hints) AS run,
        CASE WHEN report_job.id IS NULL THEN run.status ELSE 'running' END AS status,
        CASE WHEN report_job.id IS NULL THEN run.stage ELSE 'report' END AS stage,
        CASE WHEN run.status = 'running' AND run.step = 'examine' AND run.starts = 0
          THEN to_char(run."startedAt", ${iso}) END AS "waitingSince",
        ARRAY(
          SELECT json_build_object('id', a."personId",
            'login', (SELECT coalesce("externalId", ${adminName}) FROM "Person" WHERE id = a."personId"),
            'name', (SELECT name FROM "Enrolment" WHERE "personId" = a."personId"
              AND "courseId" = (SELECT "courseId" FROM "Assignment" WHERE id = s."assignmentId")),
            'exceptions', ARRAY(
              SELECT e FROM "Exception" e
              WHERE e."assignmentId" = s."assignmentId" AND e."personId" = a."personId"),
            'codeIn', (SELECT body #>> '{counted,submission}' FROM "Standing"
              WHERE "assignmentId" = s."assignmentId" AND "personId" = a."personId" AND rubric = 'code'),
            'countingReport', (SELECT body #> '{counted,report}' FROM "Standing"
              WHERE "assignmentId" = s."assignmentId" AND "personId" = a."personId" AND rubric = 'profiling'),
            'reportIn', (SELECT body #>> '{counted,submission}' FROM "Standing"
              WHERE "assignmentId" = s."assignmentId" AND "personId" = a."personId" AND rubric = 'profiling'
                AND body #>> '{counted,basis}' = 'report'))
          FROM "Authorship" a WHERE a."submissionId" = s.id ORDER BY a."personId" <> s."studentId", a."personId"
        ) AS authors,
        ARRAY(
          SELECT json_build_object('number', number, 'name', name, 'receivedAt', to_char(r."receivedAt", ${iso}), 'pages',
            (SELECT count(*) FROM "ReportPage" WHERE "submissionId" = s.id AND "reportNumber" = r.number))
          FROM "Report" r WHERE r."submissionId" = s.id ORDER BY number
        ) AS reports,
        ARRAY(
          SELECT json_build_object('id', id, 'runId', "runId", 'reportNumber', "reportNumber", 'reportState', "reportState",
            'rubricDigest', "rubricDigest", 'provisional', provisional, 'codeReview', "codeReview",
            'profilingReview', "profilingReview", 'codeHeld', "codeHeld", 'profilingHeld', "profilingHeld",
            'codeUnmarked', "codeUnmarked", 'profilingUnmarked', "profilingUnmarked",
            'acceptances', ARRAY(
              SELECT json_build_object('runId', a."runId", 'rubric', a.rubric, 'reportNumber', a."reportNumber",
                'by', (SELECT coalesce("externalId", ${adminName}) FROM "Person" WHERE id = a."authorId"),
                'at', to_char(a."createdAt", ${iso}))
              FROM "Acceptance" a WHERE a."runId" = g."runId"),
            'study', (SELECT json_build_object('status', status, 'profileId',
                (SELECT id FROM "Artefact" WHERE id = "profileId" AND "removedAt" IS NULL))
              FROM "Study" WHERE "runId" = g."runId"))
          FROM (
            SELECT DISTINCT ON ("reportNumber", "codeHeld", "profilingHeld") * FROM "Grade" WHERE "submissionId" = s.id
            ORDER BY "reportNumber", "codeHeld", "profilingHeld", "runId" DESC, id DESC
          ) g ORDER BY "reportNumber" DESC, "runId" DESC, id DESC
        ) AS grades
      FROM json_array_elements_text(${JSON.stringify(ids)}::text::json) AS wanted (id)
      JOIN LATERAL (SELECT * FROM "Submission" WHERE id = wanted.id::uuid LIMIT 1) s ON true
      JOIN LATERAL (SELECT * FROM "Run" WHERE "submissionId" = s.id ORDER BY number DESC LIMIT 1) run ON true
      LEFT JOIN LATERAL (
        SELECT id FROM "Reading" WHERE run.status = 'graded' AND "runId" = run.id AND status = 'queued' LIMIT 1
      ) report_job ON true
    )
    SELECT json_build_object(
      'submissions', (SELECT json_agg(found) FROM found),
      'assignments', (
        SELECT json_agg(json_build_object(
          'id', a.id, 'courseId', a."courseId", 'slug', a.slug, 'title', a.title, 'rules', a.rules,
          'packDigest', a."packDigest", 'hasReport', a."hasReport",
          'draft', a.draft, 'archived', a.archived, 'deleted', a.deleted, 'course', c))
        FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId" WHERE a.id IN (SELECT "assignmentId" FROM found))
    )::text AS body`;
  const { submissions, assignments }: Rows = JSON.parse(row?.body ?? '{}');
  const states = new Map<string, SubmissionState>();
  for (const { course, ...assignment } of assignments ?? []) {
    for (const each of submissions ?? []) {
      if (each.assignmentId === assignment.id) states.set(each.id, Object.assign(each, { assignment, course }));
    }
  }
  return states;
}

/** The current grade with the newest report, or with the one given. */
export const gradeIn = ({ grades }: SubmissionState, report?: number): GradeState | null =>
  grades.find(({ reportNumber }) => report === undefined || reportNumber === report) ?? null;

/** The grade that stands in each rubric: `current`, or the released one that it waits to replace. */
export function gradesThatStand({ grades }: SubmissionState, current: GradeState): Record<RubricId, GradeState> {
  const code = current.codeHeld ? grades.find(({ codeHeld }) => !codeHeld) : current;
  const profiling = grades.find((each) => each.reportNumber === current.reportNumber && !each.profilingHeld);
  return { code: code ?? current, profiling: profiling ?? current };
}

export async function readSubmission(
  db: Database,
  id: string,
): Promise<SubmissionState & { grade: GradeState | null }> {
  const state = (await readSubmissions(db, [id])).get(id);
  if (!state) throw new Error(`There is no submission ${id}`);
  return { ...state, grade: gradeIn(state) };
}
