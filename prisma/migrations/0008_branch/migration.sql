ALTER TABLE "Submission" ADD COLUMN "branch" TEXT;
