import { auditKindSchema } from '../../../core/audit-kinds.ts';
import { rubricIds } from '../../../core/course/rules.ts';
import { otherShare } from '../../../core/course/total.ts';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import type { Counted } from '../../../core/grade/standing-schema.ts';
import { rubricOf } from '../../store/assignment-rules.ts';
import type { Prisma } from '../../store/generated/client.ts';
import { withoutDocuments } from '../../store/grades.ts';
import { namesIn } from '../../store/people.ts';
import { aboutWorkOf, addRequest, answerRequest, type Request, readRequests } from '../../store/regrade-requests.ts';
import { readGradeDocument } from '../../store/submission-state.ts';
import type { AssignmentScope } from '../access.ts';
import { viewAssignment } from '../assignment-view.ts';
import type { ApiContext } from '../context.ts';
import * as api from '../contract/appeals.ts';
import { langOf, unknown } from '../errors.ts';
import type { Serve } from '../serve-route.ts';
import { viewStudent } from '../student-view.ts';

export function appealRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  async function requestIn({ assignment }: AssignmentScope, id: number): Promise<Request> {
    const [request] = await readRequests(db, assignment, { id });
    if (!request) throw unknown('request');
    return request;
  }

  async function eventsOf(
    { assignment, course }: AssignmentScope,
    query: Pick<Prisma.AuditEventFindManyArgs, 'where' | 'orderBy' | 'take'>,
  ): Promise<api.AuditEventView[]> {
    const rows = await db.auditEvent.findMany({ ...query, where: { ...query.where, assignmentId: assignment.id } });
    const named = await namesIn(
      db,
      course.id,
      rows.flatMap(({ actorId, studentId }) => [actorId ?? [], studentId ?? []].flat()),
    );
    return rows.map(({ id, createdAt, kind, actorId, studentId, submissionId, reason, detail }) => ({
      id,
      at: createdAt.toISOString(),
      kind: auditKindSchema.parse(kind),
      actor: actorId === null ? null : named(actorId),
      student: studentId === null ? null : named(studentId),
      submission: submissionId,
      reason,
      detail: api.auditEventSchema.shape.detail.parse(detail),
    }));
  }

  async function groundsOf({ gradeId, basis, report: number }: Counted) {
    const { submission, run, rubricDigest, createdAt } = await db.grade.findUniqueOrThrow({
      where: { id: gradeId },
      omit: withoutDocuments,
      include: { submission: { include: { reports: { where: { number } } } }, run: { include: { evidence: true } } },
    });
    const [report] = basis === 'report' ? submission.reports : [];
    return {
      submission: submission.id,
      repoUrl: submission.repoUrl,
      commit: submission.commit,
      report: report ? { number, name: report.name, sha256: report.digest } : null,
      run: run.number,
      scoredAt: createdAt.toISOString(),
      graderVersion: run.evidence?.graderVersion ?? '',
      rubricDigest,
      evidence: evidenceSchema.parse(run.evidence?.body),
    };
  }

  serve(api.requestRegrade, async ({ scope, body }) =>
    requestIn(scope, await addRequest(db, scope.submission.id, scope.personId, body)),
  );

  serve(api.listRegradeRequests, ({ scope: { assignment, role, personId } }) =>
    readRequests(db, assignment, role === 'student' ? aboutWorkOf(personId) : {}),
  );

  serve(api.answerRegradeRequest, async ({ scope, params, body }) => {
    await answerRequest(db, await requestIn(scope, params.request), scope.personId, body.answer);
    return requestIn(scope, params.request);
  });

  serve(api.getAuditTrail, async ({ scope, query: { student, before, limit } }) => {
    const found = await eventsOf(scope, {
      where: { studentId: student, id: { lt: before } },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    const events = found.slice(0, limit);
    return { events, next: found.length > limit ? (events.at(-1)?.id ?? null) : null };
  });

  serve(api.getRecord, async ({ scope, params: { person }, request }) => {
    const [standing, rubric] = [await viewStudent(db, scope, person), await rubricOf(db, scope.assignment.id)];
    const grounds: api.GradeRecord['grounds'] = [];
    for (const id of rubricIds) {
      const { counted } = standing[id].standing;
      if (!counted) continue;
      const grade = await readGradeDocument(db, counted.gradeId, langOf(request));
      grounds.push({ rubric: id, share: rubric[id].share, ...(await groundsOf(counted)), grade });
    }
    return {
      issuedAt: new Date().toISOString(),
      assignment: viewAssignment(scope),
      standing,
      courseShare: rubric.courseShare,
      otherShare: otherShare(rubric),
      grounds,
      requests: await readRequests(db, scope.assignment, aboutWorkOf(person)),
      events: await eventsOf(scope, {
        where: { OR: [{ studentId: person }, { studentId: null }] },
        orderBy: { id: 'asc' },
      }),
    };
  });
}
