import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, it, onTestFinished } from 'vitest';
import { filesOf, packFromRubric, parsePack } from '../../core/pack/pack.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { packText } from '../../services/courses/packs/pack-archives.ts';
import { knownMigrations } from '../../services/storage/migrate.ts';

it('makes a pack of each stored rubric, and leaves the built-in one as it was', async () => {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const apply = async (name: string) => db.exec(await readFile(`prisma/migrations/${name}/migration.sql`, 'utf8'));
  for (const name of (await knownMigrations()).filter((each) => each < '0011')) await apply(name);
  const own = structuredClone(defaultRubric);
  own.courseShare = 7;
  own.code.title.es = 'Código: «ñ» # \\ "sí"\n';
  const codeOnly = packFromRubric('tasks: [gemm]').rubric;
  await db.exec(`INSERT INTO "Course" (id, name) VALUES (7, 'Old')`);
  for (const [id, rubric] of [null, own, own, codeOnly].entries()) {
    const insert =
      'INSERT INTO "Assignment" (id, "courseId", slug, title, rubric) VALUES ($1, 7, $2, $2, $3::text::json)';
    await db.query(insert, [id, `old-${id}`, rubric && JSON.stringify(rubric)]);
  }
  await apply('0011_packs');

  const { rows } = await db.query<{ hasReport: boolean; files: Record<string, string> | null }>(
    'SELECT "hasReport", files FROM "Assignment" LEFT JOIN "PackVersion" ON digest = "packDigest" ORDER BY id',
  );
  const packs = rows.map(({ files }) => files && parsePack(filesOf({ files })));
  expect(rows.map(({ hasReport }) => hasReport)).toEqual([true, true, true, false]);
  expect(packs.map((pack) => pack?.rubric)).toMatchObject([undefined, own, own, codeOnly]);
  expect(packs[1] && packText(packs[1])).toContain('\ncourseShare: 7\n');
});
