CREATE TABLE "PackVersion" (
    "digest" TEXT NOT NULL,
    "files" JSON NOT NULL,

    CONSTRAINT "PackVersion_pkey" PRIMARY KEY ("digest")
);

CREATE TABLE "PackTrial" (
    "id" SERIAL NOT NULL,
    "submissionId" UUID NOT NULL,
    "packDigest" TEXT,
    "status" "JobStatus" NOT NULL DEFAULT 'queued',
    "starts" INTEGER NOT NULL DEFAULT 0,
    "isRun" BOOLEAN NOT NULL,
    "evidence" JSON,
    "failure" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PackTrial_pkey" PRIMARY KEY ("id")
);

ALTER TABLE "Assignment" ADD COLUMN "packDigest" TEXT, ADD COLUMN "hasReport" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "Run" ADD COLUMN "packDigest" TEXT;
ALTER TABLE "Grade" ADD COLUMN "packDigest" TEXT,
    ADD COLUMN "codeUnmarked" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "profilingUnmarked" BOOLEAN NOT NULL DEFAULT false;

-- JSON is also YAML, so a stored rubric becomes the pack.yml of a pack with no other file.
UPDATE "Assignment" SET
    "packDigest" = encode(sha256(convert_to("rubric"::text, 'UTF8')), 'hex'),
    "hasReport" = ("rubric"::jsonb #> '{profiling,criteria}') IS DISTINCT FROM '{}'::jsonb
WHERE json_typeof("rubric") = 'object';

INSERT INTO "PackVersion" ("digest", "files")
SELECT DISTINCT ON ("packDigest") "packDigest",
    json_build_object('pack.yml', replace(encode(convert_to("rubric"::text, 'UTF8'), 'base64'), E'\n', ''))
FROM "Assignment" WHERE "packDigest" IS NOT NULL;

ALTER TABLE "Assignment" DROP COLUMN "rubric";

ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_packDigest_fkey" FOREIGN KEY ("packDigest") REFERENCES "PackVersion"("digest") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Run" ADD CONSTRAINT "Run_packDigest_fkey" FOREIGN KEY ("packDigest") REFERENCES "PackVersion"("digest") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Grade" ADD CONSTRAINT "Grade_packDigest_fkey" FOREIGN KEY ("packDigest") REFERENCES "PackVersion"("digest") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "PackTrial" ADD CONSTRAINT "PackTrial_packDigest_fkey" FOREIGN KEY ("packDigest") REFERENCES "PackVersion"("digest") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "PackTrial" ADD CONSTRAINT "PackTrial_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE CASCADE ON UPDATE CASCADE;
