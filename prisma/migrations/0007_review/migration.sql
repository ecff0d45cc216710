ALTER TABLE "Override" ALTER COLUMN "level" DROP NOT NULL;

CREATE TABLE "Dismissal" (
    "id" SERIAL NOT NULL,
    "submissionId" UUID NOT NULL,
    "authorId" INTEGER NOT NULL,
    "rubric" "RubricId" NOT NULL,
    "reportNumber" INTEGER NOT NULL,
    "findings" JSON NOT NULL,
    "message" JSON NOT NULL,
    "reason" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dismissal_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Comment" (
    "id" SERIAL NOT NULL,
    "submissionId" UUID NOT NULL,
    "authorId" INTEGER NOT NULL,
    "place" JSON NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "Dismissal_submissionId_idx" ON "Dismissal"("submissionId");

CREATE INDEX "Comment_submissionId_idx" ON "Comment"("submissionId");

ALTER TABLE "Dismissal" ADD CONSTRAINT "Dismissal_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Dismissal" ADD CONSTRAINT "Dismissal_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Comment" ADD CONSTRAINT "Comment_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Comment" ADD CONSTRAINT "Comment_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
