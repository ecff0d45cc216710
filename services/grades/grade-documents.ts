import { type Grade, storedGrade, withTotal } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { type Rubric, storedRubric } from '../../core/rubric/rubric.ts';
import type { Database } from '../storage/database.ts';
import { idsIn } from '../storage/prepared.ts';

export async function readGradeDocument(db: Database, id: number, lang: Lang): Promise<Grade> {
  const row = await db.grade.findUniqueOrThrow({ where: { id }, select: { es: lang === 'es', en: lang === 'en' } });
  return storedGrade(row[lang]);
}

/** Grade documents by id, as raw JSON text. Parsing and serialising one would cost ten times the rest of a poll. */
export async function readGradeTexts(db: Database, ids: string[], lang: Lang): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ id: string; body: string; hasTotal: boolean }[]>`/* prepared */
    SELECT id::text, body::text, body -> 'total' IS NOT NULL AS "hasTotal"
    FROM "Grade", LATERAL (SELECT CASE WHEN ${lang} = 'es' THEN es ELSE en END AS body) AS chosen
    WHERE id = ANY(${idsIn(ids.map(Number))})`;
  const completed = (body: string): string => JSON.stringify(withTotal(JSON.parse(body)));
  return new Map(rows.map(({ id, body, hasTotal }) => [id, hasTotal ? body : completed(body)]));
}

export async function readRubricVersion(db: Database, digest: string): Promise<Rubric> {
  return storedRubric((await db.rubricVersion.findUniqueOrThrow({ where: { digest } })).body);
}
