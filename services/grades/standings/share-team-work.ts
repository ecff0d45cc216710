import { rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { audit } from '../../courses/audit.ts';
import type { TeamChange } from '../../courses/roster/teams.ts';
import { writable } from '../../courses/states.ts';
import type { Transaction } from '../../storage/database.ts';
import { updateStandings } from './update-standings.ts';

/** Makes every member of a team an author of what any of them has handed in to the course's team assignments. */
export async function shareTeamWork(
  tx: Transaction,
  courseId: number,
  { name, members }: TeamChange,
  actorId: number,
): Promise<void> {
  const assignments = await tx.assignment.findMany({ where: { courseId, ...writable } });
  for (const assignment of assignments.filter((each) => rulesOf(each).teams)) {
    const earlier = await tx.submission.findMany({
      where: { assignmentId: assignment.id, studentId: { in: members } },
    });
    const data = earlier.flatMap(({ id: submissionId }) => members.map((personId) => ({ submissionId, personId })));
    if ((await tx.authorship.createMany({ data, skipDuplicates: true })).count === 0) continue;
    const cause = { kind: 'team-changed', actorId } as const;
    const entries = members.map((studentId) => ({ ...cause, studentId, detail: { team: name } }));
    await audit(tx, assignment, entries);
    await updateStandings(tx, assignment.id, members, cause);
  }
}
