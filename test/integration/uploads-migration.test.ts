import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, it, onTestFinished } from 'vitest';
import { knownMigrations } from '../../services/storage/migrate.ts';

it('leaves an old submission with its repository and no upload', async () => {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const apply = async (name: string) => db.exec(await readFile(`prisma/migrations/${name}/migration.sql`, 'utf8'));
  for (const name of (await knownMigrations()).filter((each) => each < '0010')) await apply(name);
  await db.exec(`INSERT INTO "Course" (id, name) VALUES (7, 'Old');
    INSERT INTO "Assignment" (id, "courseId", slug, title) VALUES (8, 7, 'old', 'Old');
    INSERT INTO "Person" (id, "externalId") VALUES (9, 'ana');
    INSERT INTO "Submission" (id, "assignmentId", "studentId", "repoUrl")
    VALUES (gen_random_uuid(), 8, 9, 'https://git.example.edu/ana.git')`);
  await apply('0010_uploads');

  const { rows } = await db.query('SELECT "repoUrl", "uploadName", "uploadId" FROM "Submission"');
  expect(rows).toEqual([{ repoUrl: 'https://git.example.edu/ana.git', uploadName: null, uploadId: null }]);
});
