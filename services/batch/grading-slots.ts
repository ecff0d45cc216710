import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Report } from '../../core/evidence/report.ts';
import type { Pack } from '../../core/pack/pack.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import type { ReportRequest } from '../../workers/stages/report/read-report.ts';
import { mayShowGpuFault } from '../job-runner/processors/gpu-faults.ts';
import type { Config } from '../runtime/config.ts';

export interface Work extends Pick<ReportRequest, 'source' | 'uploaded'> {
  /** A folder for the build, which does not exist yet. */
  built: string;
  pack: Pack;
  signal: AbortSignal | undefined;
}

export interface GradingSlots {
  /** How many hand-ins keep every slot busy. */
  size: number;
  examine(work: Work): Promise<{ evidence: Evidence; report: Report | null }>;
}

/** Shares the graders among hand-ins with a worker's limits, so that some build while others are examined. */
export function gradingSlots(graders: Grader[], concurrency: Config['concurrency']): GradingSlots {
  const limitBuilds = pLimit(concurrency.build);
  const limitReports = pLimit(concurrency.report);
  const stations = graders.map((grader) => ({ grader, limit: pLimit(concurrency.examine), load: 0 }));
  return {
    size: concurrency.build + concurrency.examine * graders.length + concurrency.report,
    async examine({ source, uploaded, built, pack, signal }) {
      const station = stations.reduce((least, each) => (each.load < least.load ? each : least));
      const { grader } = station;
      station.load++;
      try {
        await mkdir(built);
        await limitBuilds(() => grader.build(source, built, { pack, signal }));
        const evidence = await station.limit(() =>
          grader.examine(built, randomBytes(16).toString('hex'), { pack, signal }),
        );
        // A crash may be the GPU's and not the student's. The check then throws, which makes it our fault.
        if (mayShowGpuFault(evidence)) await grader.checkHealth?.();
        return { evidence, report: await limitReports(() => grader.readReport({ source, uploaded, evidence })) };
      } finally {
        station.load--;
      }
    },
  };
}
