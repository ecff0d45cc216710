import { worksheetFaults } from '../../../core/messages/service/lms.ts';
import type { Hub } from '../../lms/hub.ts';
import { faultSchema } from '../../lms/kinds.ts';
import { fillWorksheet, type Marks, WorksheetFault } from '../../lms/moodle/worksheet.ts';
import { feedbackLines } from '../../lms/outbox/feedback.ts';
import { outgoingGrade } from '../../lms/outbox/outgoing-grade.ts';
import { cargoSchema } from '../../lms/outbox/parcel.ts';
import { gradeSubject } from '../../lms/outbox/record.ts';
import { resend } from '../../lms/outbox/resend.ts';
import { membersOf } from '../../lms/roster.ts';
import { isRescoreUnfinished } from '../../store/batches.ts';
import { namesIn } from '../../store/people.ts';
import { settleDue } from '../../store/settle.ts';
import * as api from '../contract/sync.ts';
import { textOfCsv } from '../csv/csv-upload.ts';
import { langOf, Refusal } from '../errors.ts';
import type { Serve } from '../serve-route.ts';
import { baseUrl, statusKey } from '../status-key.ts';

export function syncRoutes(serve: Serve, hub: Hub): void {
  const { db, statusSecret } = hub.store;

  serve(api.getSync, async ({ scope: { assignment, course } }) => {
    const parcels = await db.parcel.findMany({
      where: {
        link: { assignmentId: assignment.id },
        state: { not: 'superseded' },
        OR: [{ subject: gradeSubject }, { state: { not: 'sent' } }],
      },
      orderBy: { id: 'asc' },
      include: { link: { select: { remoteName: true, connection: { select: { id: true, kind: true } } } } },
    });
    const named = await namesIn(
      db,
      course.id,
      parcels.map(({ personId }) => personId),
    );
    return parcels.flatMap(({ id, personId, link, body, state, tries, fault, sentAt, dueAt }) => {
      if (state === 'superseded') return [];
      const cargo = cargoSchema.parse(body);
      return {
        id,
        student: named(personId),
        connection: link.connection.id,
        kind: link.connection.kind,
        remoteName: link.remoteName,
        grade: cargo.kind === 'grade' ? cargo : null,
        commit: cargo.kind === 'status' ? cargo.commit : null,
        state,
        tries,
        fault: faultSchema.nullable().parse(fault),
        at: (state === 'pending' ? dueAt : sentAt)?.toISOString() ?? null,
      };
    });
  });

  serve(api.retrySync, async ({ scope, body: { rows } }) => ({
    queued: await resend(hub, {
      link: { assignmentId: scope.assignment.id },
      ...(rows ? { id: { in: rows } } : { state: { not: 'sent' } }),
    }),
  }));

  serve(api.fillMoodleWorksheet, async ({ scope: { assignment, course }, body, request }) => {
    const text = await textOfCsv(body, langOf(request));
    if (await isRescoreUnfinished(db, assignment.id)) {
      throw new Refusal(
        409,
        'rescore-unfinished',
        'Some grades are still under the earlier rubric. Wait for the rescore.',
      );
    }
    await settleDue(db, assignment.id);
    const students = (await membersOf(db, course.id)).filter(({ role }) => role === 'student');
    const marksOf: Marks = async (personId) => {
      const grade = await outgoingGrade(db, assignment, personId, body.column, course.language);
      if (!grade) return null;
      const resultUrl = `${baseUrl(hub, request)}/status/${statusKey(statusSecret, grade.submission)}`;
      return { ...grade, lines: feedbackLines(grade, course.language, resultUrl) };
    };
    return fillWorksheet(text, students, marksOf).catch((error: unknown) => {
      if (!(error instanceof WorksheetFault)) throw error;
      throw new Refusal(400, 'invalid-worksheet', `${worksheetFaults[error.code][langOf(request)]} ${error.message}`);
    });
  });
}
