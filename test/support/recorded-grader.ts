import { readFileSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import type { Report } from '../../core/evidence/report.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { captured } from './captured-tools.ts';
import { type GraderHooks, preparedGrader } from './prepared-grader.ts';

export const pdfs = {
  good: readFileSync(join(packageRoot, 'examples/model/informe.pdf')),
  poor: readFileSync(join(packageRoot, 'test/reports/pdf/solo-teoria.pdf')),
  unreadable: Buffer.from('%PDF-1.7 and then nothing that can be read'),
};

export interface RecordedHooks extends GraderHooks {
  readReport?(): unknown;
  /** The recording that every submission gets while this is set, as if the grader had changed. */
  recording?: string;
}

const reports = new Map<number, Promise<Report | null>>();
const pages = new Map<number, Promise<Buffer[]>>();

async function onceFor<Result>(pdf: string, known: Map<number, Promise<Result>>, work: () => Promise<Result>) {
  const { size } = await stat(pdf);
  const result = known.get(size) ?? work();
  known.set(size, result);
  return result;
}

/**
 * Answers with the H100's evidence on the labelled submission that the first word of `add.cu` names. PDFs go through
 * the real reader, each one once.
 */
export function recordedGrader(hooks: RecordedHooks = {}): Grader {
  const prepared = preparedGrader(hooks);
  return {
    ...prepared,
    async examine(...given) {
      const [name] = (await prepared.examine(...given)).solutions[0]?.kernel.split(' ') ?? [];
      return evidenceSchema.parse(JSON.parse(captured(`evidence/${hooks.recording ?? name}.json`)));
    },
    async readReport(request) {
      await hooks.readReport?.();
      const { source, uploaded } = request;
      const name = uploaded?.name ?? (await readdir(source)).find((file) => file.endsWith('.pdf')) ?? '';
      const report = await onceFor(uploaded?.path ?? join(source, name), reports, () => prepared.readReport(request));
      return report && { ...report, source: { name, why: uploaded ? 'uploaded' : 'only-one', passedOver: [] } };
    },
    renderPages: (pdf) => onceFor(pdf, pages, () => prepared.renderPages(pdf)),
  };
}
