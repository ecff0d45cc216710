import { createHash } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Report } from '../../../core/evidence/report.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import { withScratch } from '../../system/scratch.ts';
import { candidatesIn } from './candidates.ts';
import { type ReadPages, readPages } from './read-pages.ts';
import { type ReportRequest, readReport } from './read-report.ts';
import { renderPages } from './render-pages.ts';

/**
 * What was read ahead of time. A part is null where that failed, and the later read then tries again and reports the
 * cause.
 */
interface Ahead {
  pages?: Promise<ReadPages | null>;
  pictures?: Promise<Buffer[] | null>;
}

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');
const bytesOf = async (pdf: string): Promise<Buffer | null> =>
  (await stat(pdf)).size > reportLimits.bytes ? null : readFile(pdf);

export interface ReportReader {
  /**
   * Unless it is busy with another, fetches a report that is likely to be asked for and starts reading it. Resolves
   * once the files are no longer needed.
   */
  readAhead?(fetchFiles: () => Promise<Pick<ReportRequest, 'source' | 'uploaded'>>): Promise<void>;
  /** Needs no GPU. Null means that there is no report. */
  readReport(request: Omit<ReportRequest, 'sandbox'>): Promise<Report | null>;
  /** A PDF's first pages as PNGs. */
  renderPages(pdf: string): Promise<Buffer[]>;
}

/** A PDF's words and pages do not depend on the code, so they can be worked out while that is examined. */
export function reportReader(sandbox: Sandbox): Required<ReportReader> {
  const kept = new LRUCache<string, Ahead>({ max: 8, ttl: 5 * 60_000, ttlAutopurge: true });
  let isBusy = false;

  async function take<Part extends keyof Ahead>(pdf: string, part: Part): Promise<Ahead[Part]> {
    const bytes = kept.size > 0 && (await bytesOf(pdf));
    const ahead = bytes ? kept.get(digestOf(bytes)) : undefined;
    const work = ahead?.[part];
    delete ahead?.[part];
    return work;
  }
  const pagesOf = async (pdf: string) => (await take(pdf, 'pages')) ?? readPages(sandbox, pdf);

  function start(bytes: Buffer): void {
    const onCopy = <T>(work: (pdf: string) => Promise<T>): Promise<T | null> =>
      withScratch(async (scratch) => {
        await writeFile(join(scratch, 'report.pdf'), bytes);
        return work(join(scratch, 'report.pdf'));
      }).catch(() => null);
    isBusy = true;
    const pages = onCopy((pdf) => readPages(sandbox, pdf));
    const pictures = pages.then((read) => read && onCopy((pdf) => renderPages({ sandbox, pdf })));
    kept.set(digestOf(bytes), { pages, pictures });
    void pictures.then(() => {
      isBusy = false;
    });
  }

  return {
    async readAhead(fetchFiles) {
      if (isBusy) return;
      const { source, uploaded } = await fetchFiles();
      const [likeliest] = uploaded ? [] : await candidatesIn(source);
      const pdf = likeliest && likeliest.likelihood >= 0 ? join(source, likeliest.path) : uploaded?.path;
      const bytes = pdf && (await bytesOf(pdf));
      if (bytes && !isBusy) start(bytes);
    },
    readReport: (request) => readReport({ ...request, sandbox, pagesOf }),
    renderPages: async (pdf) => (await take(pdf, 'pictures')) ?? renderPages({ sandbox, pdf }),
  };
}
