import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Evidence, LaneId } from '../../core/evidence/evidence.ts';
import { profileFile } from '../../core/evidence/study.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { readReport } from '../../workers/stages/report/read-report.ts';
import { renderPages } from '../../workers/stages/report/render-pages.ts';

/** Evidence of one correct vector addition, whose kernel's name identifies it. */
export function preparedEvidence(kernel: string, seed = 'seed'): Evidence {
  const place = { file: 'add.cu', line: 3 };
  return {
    version: 1,
    lane: 'gpu',
    device: { name: 'Prepared', architecture: 'sm_90' },
    tools: { nvcc: '13.0' },
    seed,
    programs: ['add'],
    facts: [{ code: 'no-readme', values: {}, file: null, line: null }],
    doubts: [],
    solutions: [
      {
        ...place,
        task: 'vector-add',
        kernel,
        status: 'correct',
        auxiliary: false,
        commented: true,
        launch: {
          at: place,
          grid: [4, 1, 1],
          block: [256, 1, 1],
          blockSizeFrom: 'fixed',
          elementBytes: 4,
          usesSharedMemory: false,
          usesShuffles: false,
          usesSharedAtomics: false,
        },
        facts: [],
        doubts: [],
        measurements: null,
        notMeasured: null,
      },
    ],
    unaccounted: [],
    timings: {},
  };
}

/** Opened only by a submission that has a PDF. */
const sandbox: Sandbox = {
  name: 'bubblewrap',
  run: async (job) => (await openSandbox(graderSettingsFromEnv(process.env).sandbox)).run(job),
};

/** Called with the text of `add.cu`. A test holds a submission up, or makes the grader fail, from here. */
export interface GraderHooks {
  build?(text: string): unknown;
  examine?(text: string, built: string): unknown;
  study?(text: string): unknown;
}

/**
 * Stands in for the GPU stages, which have their own tests. The kernel is named after the text of `add.cu`, so a
 * grade shows which source came through the store.
 */
export function preparedGrader(hooks: GraderHooks = {}, architecture = 'sm_90', lane: LaneId = 'gpu'): Grader {
  const textIn = (folder: string) => readFile(join(folder, 'add.cu'), 'utf8');
  return {
    lane,
    architecture,
    async build(source, into, { progress } = {}) {
      progress?.('build');
      await hooks.build?.(await textIn(source));
      await cp(source, into, { recursive: true });
    },
    async examine(built, seed, { progress } = {}) {
      progress?.('validate');
      const text = await textIn(built);
      await hooks.examine?.(text, built);
      return { ...preparedEvidence(text, seed), lane };
    },
    readReport: (request) => readReport({ ...request, sandbox }),
    renderPages: (pdf) => renderPages({ sandbox, pdf }),
    async study(built, _seed, { device }, into) {
      const text = await textIn(built);
      await hooks.study?.(text);
      await writeFile(join(into, profileFile), `profile of ${text}`);
      return { version: 1, device, roofline: null, kernels: [], hasProfile: true };
    },
  };
}
