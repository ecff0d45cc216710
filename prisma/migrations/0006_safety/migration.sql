ALTER TABLE "Submission" ADD COLUMN "statusEpoch" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Report" ADD COLUMN "requestKey" TEXT;
ALTER TABLE "Token" ADD COLUMN "courseId" INTEGER;
ALTER TABLE "Grade"
  ADD COLUMN "codeHeld" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "profilingHeld" BOOLEAN NOT NULL DEFAULT false;

-- A login without its case. The letters are listed because lower() depends on the locale of the database, and an index
-- must give the same answer wherever a backup is restored.
CREATE OR REPLACE FUNCTION login_key(login TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT translate(login,
    'ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ',
    'abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ')
$$;

-- Accounts that differ only by case may be one person or two, so they are marked and nothing is merged.
ALTER TABLE "Person" ADD COLUMN "caseTwin" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "Person_login_idx" ON "Person" (login_key("externalId"));
UPDATE "Person" p SET "caseTwin" = true WHERE EXISTS (
  SELECT FROM "Person" older WHERE login_key(older."externalId") = login_key(p."externalId") AND older.id < p.id);
CREATE UNIQUE INDEX "Person_login_key" ON "Person" (login_key("externalId")) WHERE NOT "caseTwin";
