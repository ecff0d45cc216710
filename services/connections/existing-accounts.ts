import { mayInvite } from '../accounts/invitations.ts';
import { peopleWithLogin } from '../accounts/people.ts';
import type { Transaction } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import type { Match } from './common/match-people.ts';
import type { Profile } from './common/remote.ts';

/**
 * Finds the account that an LMS's student already has from another course. A login is trusted everywhere. An email is
 * trusted only from courses that the importer teaches, because any instructor can type any email into their own roster.
 */
export async function findAccount(
  tx: Transaction,
  connection: Connection,
  profile: Profile,
  importerId: number,
): Promise<Match> {
  const { email, username, idNumber } = profile;
  const byLogin: number[] = [];
  for (const login of [email, username, idNumber]) {
    if (login) byLogin.push(...(await peopleWithLogin(tx, login)).map(({ id }) => id));
  }
  // `in` is used because a case-insensitive `equals` would read `_` as a wildcard.
  const sameEmail = { in: email ? [email] : [], mode: 'insensitive' as const };
  const isAdmin = (await tx.person.count({ where: { id: importerId, admin: true } })) > 0;
  const taught = isAdmin ? {} : { enrolments: { some: { personId: importerId, role: 'instructor' as const } } };
  const people = await tx.person.findMany({
    where: {
      admin: false,
      OR: [{ id: { in: byLogin } }, { enrolments: { some: { email: sameEmail, course: taught } } }],
    },
    include: { enrolments: true },
  });
  const [person, rival] = people;
  if (!person) return 'stranger';

  // The same login with other emails may well be another person's.
  const emails = person.enrolments.flatMap((each) => each.email?.toLowerCase() ?? []);
  const known = [...emails, person.externalId?.toLowerCase()];
  const isContradicted = email !== null && emails.length > 0 && !known.includes(email.toLowerCase());
  const isMember = person.enrolments.some(({ courseId }) => courseId === connection.courseId);
  if (rival || isContradicted || isMember) return 'doubt';
  if (connection.kind !== 'lti') return person.id;

  // A launch signs the student in to the whole account, so it must be one that the platform may be trusted with.
  const isOnlyStudent = person.enrolments.every(({ role }) => role === 'student');
  return isOnlyStudent && (await mayInvite(tx, connection.ownerId, person.id)) ? person.id : 'stranger';
}
