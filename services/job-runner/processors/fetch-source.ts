import { writeFile } from 'node:fs/promises';
import { type CheckedOut, checkout } from '../../../workers/stages/checkout/checkout.ts';
import { Allowance } from '../../../workers/stages/unpack/allowance.ts';
import { openWork, unpackUpload } from '../../../workers/stages/unpack/unpack.ts';
import { refuseDownloadOfClass } from '../../class-uploads/layouts/many-students.ts';
import { remoteOf } from '../../courses/repositories/git-credentials.ts';
import { chunksOf } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Submission } from '../../storage/generated/client.ts';
import type { Vault } from '../../storage/vault.ts';

interface Means {
  db: Database;
  vault: Vault;
  allowedHosts: readonly string[];
}

/** Puts a submission's repository or uploaded file in `into`, ready to build. An upload's hash stands for its commit. */
export async function fetchSource(
  { db, vault, allowedHosts }: Means,
  submission: Submission,
  into: string,
): Promise<CheckedOut> {
  const { uploadId, uploadName, uploadDigest, ref } = submission;
  const allowance = new Allowance();
  let fetched: CheckedOut;
  if (uploadId && uploadName !== null && uploadDigest) {
    const file = `${into}.upload`;
    await writeFile(file, chunksOf(db, uploadId));
    fetched = { commit: uploadDigest, branch: null, skipped: await unpackUpload(file, uploadName, into, allowance) };
    await refuseDownloadOfClass(into);
  } else {
    fetched = await checkout({ ...(await remoteOf(db, vault, submission)), ref: ref ?? undefined, into, allowedHosts });
  }
  return { ...fetched, skipped: [...fetched.skipped, ...(await openWork(into, allowance))] };
}
