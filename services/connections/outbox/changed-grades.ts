import { refuse } from '../access.ts';
import { faultSchema } from '../common/kinds.ts';
import type { ConnectionContext } from '../context.ts';
import type { Settlement } from './contract.ts';

/** Records an instructor's choice for grades that were held back because someone had changed them in the LMS. */
export async function settleChangedGrades(
  { store: { db }, wakeUp }: ConnectionContext,
  assignmentId: number,
  { choice, rows }: Settlement,
): Promise<void> {
  const now = new Date();
  await db.$transaction(async (tx) => {
    const held = await tx.outboxMessage.findMany({ where: { link: { assignmentId }, state: 'failed' } });
    const faults = new Map(held.map(({ id, fault }) => [id, faultSchema.nullable().parse(fault)]));
    for (const [id, seen] of new Map(rows.map((row) => [row.id, row.found]))) {
      const fault = faults.get(id);
      if (fault?.found?.points !== seen) throw refuse('sync-changed');
      const { code, detail, found } = fault;
      const again = { state: 'pending', dueAt: now, queuedAt: now, tries: 0 } as const;
      const { count } = await tx.outboxMessage.updateMany({
        where: { id, state: 'failed' },
        data:
          choice === 'keep'
            ? { fault: { ...fault, kept: true } }
            : { ...again, fault: { code, detail, mayReplace: found } },
      });
      if (count === 0) throw refuse('sync-changed');
    }
  });
  wakeUp.emit('work');
}
