import { rubricIds, rubricsOf } from '../../../core/course/rules.ts';
import { dueFrom, isEmbargoed, type Terms, termsFor } from '../../../core/course/terms.ts';
import { totalOf } from '../../../core/course/total.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import { type Counted, nothingHandedIn, type Standing } from '../../../core/grade/standing-schema.ts';
import { rubricOf, rulesOf } from '../../courses/assignments/assignment-rules.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import type { Standings } from '../stored-standings.ts';
import type { LeftOutReason, Missing } from './contract.ts';
import { type ClassRow, readClass } from './gradebook.ts';

/** A student as the exports see them. The standings and the total have the zeros that were asked for in them. */
export interface ExportRow extends ClassRow {
  /** The standings without those zeros. */
  stored: Standings;
  /** The rubrics in which the student gets 0 for handing nothing in. */
  zeros: RubricId[];
  /** For each rubric, `released` or else why it is not. */
  outcome: Record<RubricId, LeftOutReason | 'released'>;
}

/** It exists only in an export, and is never stored, so it names no submission. */
const zero: Counted = {
  submission: '',
  report: 0,
  gradeId: 0,
  receivedAt: '',
  basis: 'overdue',
  earned: 0,
  daysLate: 0,
  penaltyPercent: 0,
  points: 0,
  provisional: false,
  needsReview: false,
  accepted: false,
  by: 'staff',
};

/** Code that is still being graded, or that failed, may have a report in it, so that report is not yet missing. */
function stateIn(row: ClassRow, id: RubricId): Standing['state'] {
  return row[id].state === 'missing' && row.code.counted === null ? row.code.state : row[id].state;
}

function hasTimeLeft(terms: Terms, now: number): boolean {
  const due = dueFrom(terms);
  const grace = terms.lateFrom === null ? 0 : terms.rules.graceMinutes * 60_000;
  return due !== null && now < due + grace;
}

function exportedStanding(row: ClassRow, id: RubricId, terms: Terms, missing: Missing) {
  const now = Date.now();
  const state = stateIn(row, id);
  const isAbsent = state === 'missing' || state === 'awaiting-report';
  if (isAbsent && hasTimeLeft(terms, now)) return { standing: row[id], outcome: 'not-due' } as const;
  if (!isAbsent || missing === 'omit') return { standing: row[id], outcome: state };
  // A zero is a grade like any other, so it waits while the release rule holds the class's grades.
  const outcome = isEmbargoed(terms.rules, now) ? 'held' : 'released';
  return { standing: { ...nothingHandedIn, state: outcome, counted: zero }, outcome } as const;
}

export async function readExportRows(db: Database, assignment: Assignment, missing: Missing): Promise<ExportRow[]> {
  const rows = await readClass(db, assignment);
  const rubric = await rubricOf(db, assignment.id);
  const rules = rulesOf(assignment);
  const extensions = await db.exception.findMany({ where: { assignmentId: assignment.id } });
  const extensionOf = new Map(extensions.map((each) => [`${each.personId} ${each.rubric}`, each]));

  return rows.map((row) => {
    const inRubric = (id: RubricId) =>
      exportedStanding(
        row,
        id,
        termsFor(rules[id], extensionOf.get(`${row.student.id} ${id}`)),
        rubricsOf(assignment).includes(id) ? missing : 'omit',
      );
    const [code, profiling] = [inRubric('code'), inRubric('profiling')];
    const standings = { code: code.standing, profiling: profiling.standing };
    return {
      ...row,
      ...standings,
      total: totalOf(standings, row.other, rubric),
      stored: { code: row.code, profiling: row.profiling },
      zeros: rubricIds.filter((id) => standings[id].counted === zero),
      outcome: { code: code.outcome, profiling: profiling.outcome },
    };
  });
}
