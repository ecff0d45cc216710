import { type Grade, gradeSchema } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { type Rubric, rubricSchema } from '../../core/rubric/rubric.ts';
import type { Database } from '../storage/database.ts';
import { idsIn } from '../storage/prepared.ts';

export async function readGradeDocument(db: Database, id: number, lang: Lang): Promise<Grade> {
  const row = await db.grade.findUniqueOrThrow({ where: { id }, select: { es: lang === 'es', en: lang === 'en' } });
  return gradeSchema.parse(row[lang]);
}

/** Grade documents by id, as raw JSON text. Parsing and serialising one would cost ten times the rest of a poll. */
export async function readGradeTexts(db: Database, ids: string[], lang: Lang): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ id: string; body: string }[]>`/* prepared */
    SELECT id::text, (CASE WHEN ${lang} = 'es' THEN es ELSE en END)::text AS body
    FROM "Grade" WHERE id = ANY(${idsIn(ids.map(Number))})`;
  return new Map(rows.map(({ id, body }) => [id, body]));
}

export async function readRubricVersion(db: Database, digest: string): Promise<Rubric> {
  return rubricSchema.parse((await db.rubricVersion.findUniqueOrThrow({ where: { digest } })).body);
}
