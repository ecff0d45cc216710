import { join } from 'node:path';
import { CheckoutError } from '../../core/git/checkout-error.ts';
import { readPastedAddress } from '../../core/git/pasted-address.ts';
import type { Grade } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { checkoutMessage } from '../../core/messages/service/checkout.ts';
import { batchMessage } from '../../core/messages/service/class-uploads.ts';
import { serviceMessages } from '../../core/messages/service/service.ts';
import type { Pack } from '../../core/pack/pack.ts';
import { score } from '../../core/scoring/score.ts';
import { checkout } from '../../workers/stages/checkout/checkout.ts';
import { digestOf } from '../../workers/stages/unpack/tree-digest.ts';
import { openWork } from '../../workers/stages/unpack/unpack.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import type { ClassHandIn } from '../class-uploads/layouts/class-hand-in.ts';
import { refuseDownloadOfClass } from '../class-uploads/layouts/many-students.ts';
import { textPage } from '../class-uploads/lms-returns.ts';
import { gatherHandIn, type OpenedClass } from '../class-uploads/open-class.ts';
import { messageOf } from '../runtime/log.ts';
import type { GradingSlots } from './grading-slots.ts';
import { hashOf, type Outcome, savedOutcome, saveOutcome } from './outcomes.ts';

export interface Batch {
  opened: OpenedClass;
  out: string;
  pack: Pack;
  lang: Lang;
  gitHosts: readonly string[];
  slots: GradingSlots;
  /** A hash of the assignment, the grader and the options. An outcome that was saved under another is not used. */
  basis: string;
  signal: AbortSignal | undefined;
  /** Puts a grade into words. `source` is the folder that was graded. */
  present(subject: string, grade: Grade, source: string): Promise<Pick<Outcome, 'html' | 'text'>>;
}

async function gradeOnce(batch: Batch, handIn: ClassHandIn, scratch: string): Promise<Outcome> {
  const { opened, out, pack, lang, gitHosts, slots, signal } = batch;
  const { sender } = handIn;
  const attached = join(scratch, 'attached');
  const { repoUrl, report: pdf, skipped } = await gatherHandIn(opened, handIn, attached);
  const source = repoUrl ? join(scratch, 'repository') : attached;
  const pasted = repoUrl ? readPastedAddress(repoUrl, null, gitHosts) : null;
  const fetched =
    pasted &&
    (await checkout({
      url: pasted.repoUrl,
      ref: pasted.ref ?? undefined,
      into: source,
      allowedHosts: gitHosts,
      signal,
    }));
  const basis = hashOf([batch.basis, await digestOf(attached, await listFiles(attached)), fetched?.commit]);
  const saved = await savedOutcome(out, sender, basis);
  if (saved) return saved;

  const leftOut = [...skipped, ...(fetched?.skipped ?? []), ...(await openWork(source))];
  // A folder that holds only the LMS's zip looks like a class of one.
  await refuseDownloadOfClass(source);
  const uploaded = pdf === null ? null : { path: join(attached, pdf), name: pdf };
  const { evidence, report } = await slots.examine({ source, uploaded, built: join(scratch, 'built'), pack, signal });
  // A job that Ctrl-C killed must not be scored as the student's crash.
  signal?.throwIfAborted();
  const grade = score(evidence, pack.rubric, [], lang, report);
  const notices = leftOut.map((problem) => checkoutMessage(problem, lang));
  const outcome = {
    grade,
    cause: null,
    isOurFault: false,
    notices,
    ...(await batch.present(sender.name, grade, source)),
  };
  await saveOutcome(out, sender, basis, outcome);
  return outcome;
}

/** Grades one hand-in, or says why it has no grade. A fault of ours is tried once more. It throws only when stopped. */
export async function gradeHandIn(batch: Batch, handIn: ClassHandIn, triesLeft = 2): Promise<Outcome> {
  const { lang, signal } = batch;
  signal?.throwIfAborted();
  try {
    return await withScratch((scratch) => gradeOnce(batch, handIn, scratch));
  } catch (error) {
    signal?.throwIfAborted();
    const isTheirs = error instanceof CheckoutError && !error.transient;
    if (!isTheirs && triesLeft > 1) return gradeHandIn(batch, handIn, triesLeft - 1);
    const detail = error instanceof CheckoutError ? error.messageIn(lang) : messageOf(error).slice(0, 300);
    const cause = isTheirs ? detail : batchMessage('ourFault', lang, { detail });
    // The detail of our fault may quote a reference or describe this machine, so only the instructor's table has it.
    const told = isTheirs ? cause : serviceMessages['grader-fault'][lang];
    const html = textPage(handIn.sender.name, [told], lang);
    return { grade: null, cause, isOurFault: !isTheirs, notices: [], html, text: `${told}\n` };
  }
}
