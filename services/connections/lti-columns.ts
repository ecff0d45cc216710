import { withoutFloatNoise } from '../../core/grade/rounding.ts';
import type { Lang } from '../../core/language.ts';
import { columnWords } from '../../core/messages/service/lms.ts';
import { rubricOf, rulesOf } from '../courses/assignments/assignment-rules.ts';
import { isSameColumn } from '../grades/outbox/columns.ts';
import type { Column } from '../grades/outbox/payload.ts';
import { isTotal } from '../grades/outbox/payload.ts';
import type { Database } from '../storage/database.ts';
import type { Assignment, Connection } from '../storage/generated/client.ts';
import { advantageOf } from './clients.ts';
import type { ConnectionContext } from './context.ts';
import type { LineItem } from './systems/lti/advantage.ts';

export async function describeColumn(db: Database, assignment: Assignment, column: Column, lang: Lang) {
  const { code, profiling } = await rubricOf(db, assignment.id);
  const rules = isTotal(column) ? null : rulesOf(assignment)[column];
  return {
    label: rules?.columnName ?? `${assignment.title}: ${columnWords[isTotal(column) ? 'total' : column][lang]}`,
    scoreMaximum: rules?.columnOutOf ?? withoutFloatNoise(code.share + profiling.share),
    resourceId: assignment.slug,
    tag: column,
  };
}

/** The platform's column for this grade, which is created if there is none. */
export async function columnFor(
  context: ConnectionContext,
  connection: Connection,
  assignment: Assignment,
  column: Column,
  lang: Lang,
): Promise<LineItem> {
  const platform = await advantageOf(context, connection);
  const found = (await platform.columns({})).find(
    ({ resourceId, tag }) => resourceId === assignment.slug && isSameColumn(tag, column),
  );
  return found ?? platform.addColumn(await describeColumn(context.store.db, assignment, column, lang));
}
