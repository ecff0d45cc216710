import querystring from 'node:querystring';
import type { Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { Prisma } from '../../storage/generated/client.ts';
import type { Role } from '../../storage/generated/enums.ts';
import { type JsonQuery, queryTogether, rowsOf } from '../../storage/json-queries.ts';
import { idsIn } from '../../storage/prepared.ts';
import { storableText } from '../../storage/storable.ts';
import { rulesOf } from '../assignments/assignment-rules.ts';

/** Normalises a URL, because Git servers ignore case, a `.git` suffix and trailing slashes. */
const canonical = (url: string): string =>
  URL.canParse(url) ? new URL(url).href.toLowerCase().replace(/(\.git)?\/*$/, '') : url;

interface Registered {
  personId: number;
  role: Role;
  repoUrl: string | null;
  student: string | null;
  gitUser: string | null;
  team: string | null;
}

const enrolled = Prisma.sql`
  SELECT e."personId", e.role::text, e."repoUrl", e."gitUser", p."externalId" AS student, t.name AS team
  FROM "Enrolment" e JOIN "Person" p ON p.id = e."personId" LEFT JOIN "Team" t ON t.id = e."teamId"`;

/** The repositories that the staff have registered for a student, in the roster or by the assignment's pattern. */
function urlsOf(assignment: Assignment, { repoUrl, student, gitUser, team }: Registered): string[] {
  const values: Record<string, string | null> = { student, gitUser, team };
  const filled = rulesOf(assignment).repoPattern?.replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = values[name];
    return value ? encodeURIComponent(value) : whole;
  });
  return [repoUrl, filled?.includes('{') ? null : filled].flatMap((url) => url ?? []);
}

const isGivenTo = (assignment: Assignment, person: Registered, url: string): boolean =>
  urlsOf(assignment, person).some((own) => canonical(own) === canonical(url));

export const registeredRepositories = (courseId: number, personIds: number[]): JsonQuery<Registered[]> =>
  rowsOf(Prisma.sql`${enrolled} WHERE e."courseId" = ${courseId} AND e."personId" = ANY(${idsIn(personIds)})`);

export async function repositoriesOf(tx: Transaction, assignment: Assignment, personIds: number[]): Promise<string[]> {
  const [rows] = await queryTogether(tx, registeredRepositories(assignment.courseId, personIds));
  return rows.flatMap((row) => urlsOf(assignment, row));
}

/** The members to whom a repository is registered. SQL finds the likely ones, and the exact comparison is done here. */
export async function ownersOf(
  tx: Transaction,
  assignment: Assignment,
  url: string,
): Promise<Pick<Registered, 'personId' | 'role'>[]> {
  const wanted = canonical(url);
  // Only the path up to its first percent escape is searched for, since that part is the same in every spelling.
  const path = storableText(/\/\/[^/]*(\/[^%]*)/.exec(wanted)?.[1] ?? '');
  const spelt = storableText(querystring.unescape(url));
  const rows = await (rulesOf(assignment).repoPattern
    ? tx.$queryRaw<Registered[]>`${enrolled}
        WHERE e."courseId" = ${assignment.courseId} AND (strpos(lower(e."repoUrl"), ${path}) > 0
          OR strpos(lower(${spelt}), lower(p."externalId")) > 0 OR strpos(lower(${spelt}), lower(e."gitUser")) > 0
          OR strpos(lower(${spelt}), lower(t.name)) > 0)`
    : tx.$queryRaw<Registered[]>`/* prepared */ ${enrolled}
        WHERE e."courseId" = ${assignment.courseId} AND e."repoUrl" IS NOT NULL
          AND strpos(lower(e."repoUrl"), ${path}) > 0`);
  return rows.filter((row) => isGivenTo(assignment, row, url)).sort((a, b) => a.personId - b.personId);
}

/** The URL as the staff wrote it, if `url` is a repository that is registered to one of the authors. */
export async function ownRepository(
  tx: Transaction,
  assignment: Assignment,
  authors: number[],
  url: string,
): Promise<string | undefined> {
  return (await repositoriesOf(tx, assignment, authors)).find((own) => canonical(own) === canonical(url));
}

export const rosterHasRepositories = (courseId: number): JsonQuery<boolean> => ({
  sql: Prisma.sql`EXISTS (SELECT FROM "Enrolment" WHERE "courseId" = ${courseId} AND "repoUrl" IS NOT NULL)`,
});

export async function refuseOthersRepository(
  tx: Transaction,
  assignment: Assignment,
  url: string,
  { authors, inRoster }: { authors: Registered[]; inRoster: boolean },
): Promise<void> {
  if (!inRoster && !rulesOf(assignment).repoPattern) return;
  if (authors.some((author) => isGivenTo(assignment, author, url))) return;
  if ((await ownersOf(tx, assignment, url)).length > 0) throw new Declined('not-your-repository');
}
