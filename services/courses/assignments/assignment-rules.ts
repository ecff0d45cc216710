import { createHash } from 'node:crypto';
import { type Rules, rubricRulesSchema, rulesSchema } from '../../../core/course/rules.ts';
import type { StudentRules } from '../../../core/course/standing.ts';
import { termsFor } from '../../../core/course/terms.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import type { Rubric } from '../../../core/rubric/rubric.ts';
import type { Transaction } from '../../storage/database.ts';
import { type Assignment, type Exception, Prisma } from '../../storage/generated/client.ts';
import { type JsonQuery, queryTogether, rowsOf } from '../../storage/json-queries.ts';
import { idsIn } from '../../storage/prepared.ts';
import type { PackDigest } from '../stored-packs.ts';
import { readRubric } from '../stored-packs.ts';

const parsedRules = new WeakMap<object, Rules>();

/** An assignment with no report has no deadline, limit or release time for one, whatever is stored. */
function parseRules({ rules, hasReport }: Pick<Assignment, 'rules' | 'hasReport'>): Rules {
  const parsed = rulesSchema.parse(rules);
  return hasReport ? parsed : { ...parsed, profiling: rubricRulesSchema.parse({}), withholdStudy: false };
}

/** Parses an assignment's rules. The result is cached for the row, which a whole batch of polls shares. */
export function rulesOf(assignment: Pick<Assignment, 'rules' | 'hasReport'>): Rules {
  const { rules } = assignment;
  if (typeof rules !== 'object' || rules === null) return parseRules(assignment);
  const parsed = parsedRules.get(rules) ?? parseRules(assignment);
  parsedRules.set(rules, parsed);
  return parsed;
}

/** The version of the pack that an assignment has at this moment. */
export async function currentPackOf(tx: Transaction, id: number): Promise<PackDigest> {
  return (await tx.assignment.findUniqueOrThrow({ where: { id }, select: { packDigest: true } })).packDigest;
}

export const rubricOf = async (tx: Transaction, assignmentId: number): Promise<Rubric> =>
  readRubric(tx, await currentPackOf(tx, assignmentId));

export const digestOf = (rubric: Rubric): string => createHash('sha256').update(JSON.stringify(rubric)).digest('hex');

/** An `Exception` row as Postgres writes it in JSON, where a time is in UTC but carries no zone. */
export type ExceptionJson = Omit<Exception, 'dueAt'> & { dueAt: string | null };

export const exceptionFrom = (row: ExceptionJson): Exception => ({
  ...row,
  dueAt: row.dueAt === null ? null : new Date(`${row.dueAt}Z`),
});

/** Applies one student's extensions and chosen attempts to the assignment's rules. */
export function studentRulesOf(rules: Rules, exceptions: Exception[]): Record<RubricId, StudentRules> {
  const ownRules = (rubric: RubricId): StudentRules => {
    const own = exceptions.find((each) => each.rubric === rubric);
    const choice = own?.chosenSubmissionId
      ? { submission: own.chosenSubmissionId, report: own.chosenReportNumber, byStaff: own.chosenByStaff }
      : null;
    return { terms: termsFor(rules[rubric], own), choice };
  };
  return { code: ownRules('code'), profiling: ownRules('profiling') };
}

export const exceptionsOf = (assignmentId: number, personIds: number[]): JsonQuery<ExceptionJson[]> =>
  rowsOf(Prisma.sql`
    SELECT * FROM "Exception" WHERE "assignmentId" = ${assignmentId} AND "personId" = ANY(${idsIn(personIds)})`);

export async function readStudentRules(
  tx: Transaction,
  assignment: Assignment,
  personId: number,
): Promise<Record<RubricId, StudentRules>> {
  const [exceptions] = await queryTogether(tx, exceptionsOf(assignment.id, [personId]));
  return studentRulesOf(rulesOf(assignment), exceptions.map(exceptionFrom));
}
