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
  /** The checked-out tree. It is only read. */
  source: string;
  /** A file on this worker, with the name that the student gave it. Null picks the report from the repository. */
  uploaded: { path: string; name: string } | null;
  evidence: Evidence;
  /** In place of `readPages`. */
  pagesOf?(pdf: string): Promise<ReadPages>;
}

export type ReadReport = (request: ReportRequest) => Promise<Report | null>;

type Contents = Omit<Report, 'version' | 'source' | 'recompiled'>;
type Taken = Contents & { source: ReportSource };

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

/** A file that is named as a report is one, whatever it holds. Any other has to show it, with figures of its own. */
async function fromRepository(request: ReportRequest): Promise<Taken | null> {
  const all = await candidatesIn(request.source);
  const named = all.filter(({ promise }) => promise === 2);
  const opened = (named.length > 0 ? named : all.filter(({ promise }) => promise >= 0)).slice(
    0,
    reportLimits.candidates,
  );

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
  const why = passedOver.length === 0 ? 'only-one' : named.length === 1 ? 'by-name' : 'by-content';
  return { ...best.contents, source: { name, why, passedOver: passedOver.slice(0, mostNamesListed) } };
}

/**
 * Reads the report, with no GPU. Null means that there is none. A file that cannot be read gives a `Report` that says
 * why; whatever is thrown is our fault. One from the repository is at `join(source, report.source.name)`.
 */
export async function readReport(request: ReportRequest): Promise<Report | null> {
  const { sandbox, source, uploaded, evidence } = request;
  const taken: Taken | null = uploaded
    ? {
        ...(await contentsOf(uploaded.path, request)),
        source: { name: uploaded.name, why: 'uploaded', passedOver: [] },
      }
    : await fromRepository(request);
  if (!taken) return null;
  const recompiled = taken.claims.length > 0 ? await recompile(sandbox, source, taken.gpus, evidence) : [];
  return { version: 1, ...taken, recompiled };
}
