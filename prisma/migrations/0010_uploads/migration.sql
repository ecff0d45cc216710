ALTER TABLE "Submission" ADD COLUMN "uploadName" TEXT, ADD COLUMN "uploadDigest" TEXT, ADD COLUMN "uploadId" UUID;
CREATE UNIQUE INDEX "Submission_uploadId_key" ON "Submission"("uploadId");
ALTER TABLE "Submission" ADD CONSTRAINT "Submission_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Artefact"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TABLE "ClassUpload" (
    "id" SERIAL NOT NULL,
    "assignmentId" INTEGER NOT NULL,
    "authorId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "layout" TEXT NOT NULL,
    "strays" TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ClassUpload_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "ClassUpload_assignmentId_digest_key" ON "ClassUpload"("assignmentId", "digest");
ALTER TABLE "ClassUpload" ADD CONSTRAINT "ClassUpload_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TABLE "ClassUploadItem" (
    "id" SERIAL NOT NULL,
    "uploadId" INTEGER NOT NULL,
    "sender" JSONB NOT NULL,
    "digest" TEXT NOT NULL,
    "fileId" UUID,
    "submissionId" UUID,
    "obstacle" JSONB,

    CONSTRAINT "ClassUploadItem_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "ClassUploadItem_fileId_key" ON "ClassUploadItem"("fileId");
CREATE INDEX "ClassUploadItem_uploadId_idx" ON "ClassUploadItem"("uploadId");
ALTER TABLE "ClassUploadItem" ADD CONSTRAINT "ClassUploadItem_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "ClassUpload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "ClassUploadItem" ADD CONSTRAINT "ClassUploadItem_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "Artefact"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "ClassUploadItem" ADD CONSTRAINT "ClassUploadItem_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE SET NULL ON UPDATE CASCADE;
