import { join } from 'node:path';
import { type Evidence, nowhere } from '../../../core/evidence/evidence.ts';
import type { Report, ReportSource } from '../../../core/evidence/report.ts';
import { extract } from '../../../core/report/extract.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { candidatesIn } from './candidates.ts';
import { UnreadableError } from './pdf-tools.ts';
import { type ReadPages, readPages } from './read-pages.ts';
import { recompile } from './recompile.ts';

export { renderPages } from './render-pages.ts';

export interface ReportRequest {
  sandbox: Sandbox;
  /** The checked-out tree, which is left unchanged. */
  source: string;
  /** A file on this worker, with the name that the student gave it. Null picks the report from the repository. */
  uploaded: { path: string; name: string } | null;
  evidence: Evidence;
  /** Replaces `readPages`, for a caller that may have read the pages already. */
  pagesOf?(pdf: string): Promise<ReadPages>;
}

export type ReadReport = (request: ReportRequest) => Promise<Report | null>;

type Contents = Omit<Report, 'version' | 'source' | 'recompiled'>;
type ChosenReport = Contents & { source: ReportSource };

const mostNamesListed = 10;

async function contentsOf(pdf: string, { sandbox, evidence, pagesOf }: ReportRequest): Promise<Contents> {
  try {
    const { count, pages, facts } = await (pagesOf?.(pdf) ?? readPages(sandbox, pdf));
    return { pages: count, facts, ...extract(pages, evidence) };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    const { variant, values } = error;
    return {
      pages: null,
      facts: [{ code: 'report-unreadable', variant, ...nowhere, values }],
      ...extract([], evidence),
    };
  }
}

function whyChosen(passedOver: number, namedAsReports: number): ReportSource['why'] {
  if (passedOver === 0) return 'only-one';
  return namedAsReports === 1 ? 'by-name' : 'by-content';
}

/**
 * Picks the report among the repository's PDFs. A file that is named as a report is one, whatever it holds. Any other
 * file has to state measurements of its own.
 */
async function fromRepository(request: ReportRequest): Promise<ChosenReport | null> {
  const all = await candidatesIn(request.source);
  const named = all.filter(({ likelihood }) => likelihood === 2);
  const possible = named.length > 0 ? named : all.filter(({ likelihood }) => likelihood >= 0);
  const opened = possible.slice(0, reportLimits.candidates);

  let best: { path: string; contents: Contents; weight: number } | null = null;
  for (const { path } of opened) {
    const contents = await contentsOf(join(request.source, path), request);
    const figures = contents.claims.filter(
      ({ aside, guessed, kind }) => !aside && !guessed && kind !== 'block-size',
    ).length;
    const weight = contents.pages === null ? -1 : figures;
    if ((named.length > 0 || weight > 0) && (!best || weight > best.weight)) best = { path, contents, weight };
  }
  if (!best) return null;

  const name = best.path;
  const passedOver = all.map(({ path }) => path).filter((path) => path !== name);
  const why = whyChosen(passedOver.length, named.length);
  return { ...best.contents, source: { name, why, passedOver: passedOver.slice(0, mostNamesListed) } };
}

/**
 * Reads the report, with no GPU. Null means that there is none. A file that cannot be read gives a `Report` that says
 * why; whatever is thrown is our fault. One from the repository is at `join(source, report.source.name)`.
 */
export async function readReport(request: ReportRequest): Promise<Report | null> {
  const { sandbox, source, uploaded, evidence } = request;
  const chosen: ChosenReport | null = uploaded
    ? {
        ...(await contentsOf(uploaded.path, request)),
        source: { name: uploaded.name, why: 'uploaded', passedOver: [] },
      }
    : await fromRepository(request);
  if (!chosen) return null;
  const recompiled = chosen.claims.length > 0 ? await recompile(sandbox, source, chosen.gpus, evidence) : [];
  return { version: 1, ...chosen, recompiled };
}
