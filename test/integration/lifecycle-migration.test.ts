import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, it, onTestFinished } from 'vitest';
import { knownMigrations } from '../../services/storage/migrate.ts';

it('leaves old courses and assignments published', async () => {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const apply = async (name: string) => db.exec(await readFile(`prisma/migrations/${name}/migration.sql`, 'utf8'));
  for (const name of (await knownMigrations()).filter((each) => each < '0009')) await apply(name);
  await db.exec(`INSERT INTO "Course" (id, name) VALUES (7, 'Old');
    INSERT INTO "Assignment" ("courseId", slug, title) VALUES (7, 'old', 'Old')`);
  await apply('0009_lifecycle');

  const { rows } = await db.query(`SELECT draft, archived, deleted FROM "Course"
    UNION SELECT draft, archived, deleted FROM "Assignment"`);
  expect(rows).toEqual([{ draft: false, archived: false, deleted: false }]);
});
