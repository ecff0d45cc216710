import { type Total, totalFields, totalOf } from '../../../core/course/total.ts';
import { nothingHandedIn, type Standing } from '../../../core/grade/standing-schema.ts';
import { adminName } from '../../accounts/people.ts';
import { rubricOf } from '../../courses/assignments/assignment-rules.ts';
import type { NamedPerson } from '../../courses/names.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { updateDueStandings } from '../standings/update-standings.ts';
import type { Standings } from '../stored-standings.ts';

export interface ClassRow extends Standings {
  student: NamedPerson;
  email: string | null;
  section: string | null;
  lmsId: string | null;
  team: string | null;
  other: number | null;
  total: Total | null;
}

type Stored = NamedPerson &
  Omit<ClassRow, 'student' | 'total' | keyof Standings> &
  Record<keyof Standings, Standing | null>;

/**
 * One row for each student of the course, ordered by login. Only the stored standings are read, not the submissions.
 */
export async function readClass(db: Database, { id, courseId }: Assignment): Promise<ClassRow[]> {
  await updateDueStandings(db, id);
  const rubric = await rubricOf(db, id);
  const rows = await db.$queryRaw<Stored[]>`
    SELECT p.id, p."externalId" AS login, e.name, e.email, e.section, e."lmsId", t.name AS team,
      c.body AS code, r.body AS profiling, o.points AS other
    FROM "Enrolment" e
    JOIN "Person" p ON p.id = e."personId"
    LEFT JOIN "Team" t ON t.id = e."teamId"
    LEFT JOIN "Standing" c ON c."assignmentId" = ${id} AND c."personId" = p.id AND c.rubric = 'code'
    LEFT JOIN "Standing" r ON r."assignmentId" = ${id} AND r."personId" = p.id AND r.rubric = 'profiling'
    LEFT JOIN "OtherMark" o ON o."assignmentId" = ${id} AND o."personId" = p.id
    WHERE e."courseId" = ${courseId} AND e.role = 'student'
    ORDER BY login`;
  return rows.map(({ id: personId, login, name, code, profiling, ...rest }) => {
    const standings = { code: code ?? nothingHandedIn, profiling: profiling ?? nothingHandedIn };
    return {
      student: { id: personId, login, name },
      ...rest,
      ...standings,
      ...totalFields(rubric, totalOf(standings, rest.other, rubric)),
    };
  });
}

/** Where a student's grade came from, for our own CSV: the submission whose code counts, or else the newest one. */
export interface Provenance {
  personId: number;
  latestStatus: string;
  submission: string;
  commit: string | null;
  receivedAt: string;
  acceptedBy: string | null;
  acceptedAt: string | null;
}

export function readProvenance(db: Database, assignmentId: number): Promise<Provenance[]> {
  return db.$queryRaw`
    WITH newest AS (
      SELECT DISTINCT ON (a."personId") a."personId", s.id
      FROM "Submission" s JOIN "Authorship" a ON a."submissionId" = s.id
      WHERE s."assignmentId" = ${assignmentId} ORDER BY a."personId", s."receivedAt" DESC, s.id DESC
    )
    SELECT newest."personId", s.id::text AS submission, s.commit,
      (SELECT status::text FROM "Run" WHERE "submissionId" = newest.id ORDER BY number DESC LIMIT 1) AS "latestStatus",
      to_char(s."receivedAt", 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS "receivedAt",
      CASE WHEN author.id IS NOT NULL THEN coalesce(author."externalId", ${adminName}) END AS "acceptedBy",
      to_char(accepted."createdAt", 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS "acceptedAt"
    FROM newest
    JOIN "Standing" c ON c."assignmentId" = ${assignmentId} AND c."personId" = newest."personId" AND c.rubric = 'code'
    JOIN "Standing" r ON r."assignmentId" = ${assignmentId} AND r."personId" = newest."personId" AND r.rubric = 'profiling'
    JOIN "Submission" s ON s.id = coalesce((c.body #>> '{counted,submission}')::uuid, newest.id)
    LEFT JOIN LATERAL (
      SELECT a.* FROM (VALUES (c.rubric, c.body), (r.rubric, r.body)) standing (rubric, body)
      JOIN "Grade" g ON g.id = (standing.body #>> '{counted,gradeId}')::int
      JOIN "Acceptance" a ON a."runId" = g."runId" AND a.rubric = standing.rubric
        AND a."reportNumber" = (standing.body #>> '{counted,report}')::int
      ORDER BY a."createdAt" DESC LIMIT 1
    ) accepted ON true
    LEFT JOIN "Person" author ON author.id = accepted."authorId"`;
}
