import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, it, onTestFinished } from 'vitest';
import { knownMigrations } from '../../services/storage/migrate.ts';

it('marks old accounts that differ only by case, merges none, and admits no more', async () => {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const apply = async (name: string) => db.exec(await readFile(`prisma/migrations/${name}/migration.sql`, 'utf8'));
  for (const name of (await knownMigrations()).filter((each) => each < '0006')) await apply(name);
  await db.exec(`INSERT INTO "Person" ("externalId") VALUES ('iñaki'), ('IÑAKI'), ('inaki')`);
  await apply('0006_safety');

  const { rows } = await db.query(`SELECT "externalId", "caseTwin" FROM "Person" WHERE NOT admin ORDER BY id`);
  expect(rows).toEqual([
    { externalId: 'iñaki', caseTwin: false },
    { externalId: 'IÑAKI', caseTwin: true },
    { externalId: 'inaki', caseTwin: false },
  ]);
  await expect(db.exec(`INSERT INTO "Person" ("externalId") VALUES ('Iñaki')`)).rejects.toThrow(/unique/);
});
