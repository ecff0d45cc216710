import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Fact } from '../../../core/evidence/evidence.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Outcome, Sandbox } from '../../sandbox/job/sandbox.ts';
import { withScratch } from '../../system/scratch.ts';

/** The fault is in the file. Any other error while reading a report is ours. */
export class UnreadableError extends Error {
  override name = 'UnreadableError';
  readonly variant: string;
  readonly values: Fact['values'];

  constructor(variant: string, values: Fact['values'] = {}) {
    super(`The report cannot be read: ${variant}.`);
    this.variant = variant;
    this.values = values;
  }
}

/** Where the tools find the PDF. */
export const pdfPath = '/report/report.pdf';

export interface ToolOutcome extends Outcome {
  /** What the tool left in `/out`, by name. */
  files: Map<string, Buffer>;
}

/** Runs one of poppler's or Tesseract's programs. `input` is shown to it as `/input/file`. */
export type RunTool = (command: string[], input?: Buffer) => Promise<ToolOutcome>;

// Two tools run at a time, and with the worker they stay under 1 GiB.
const limits = { memoryBytes: 384 * 2 ** 20, diskBytes: 128 * 2 ** 20, outputBytes: 8 * 2 ** 20 };

async function filesIn(folder: string): Promise<Map<string, Buffer>> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isFile());
  return new Map(
    await Promise.all(entries.map(async ({ name }) => [name, await readFile(join(folder, name))] as const)),
  );
}

/** Lends `work` the tools, each in a sandbox of its own that sees a copy of this PDF and nothing beside it. */
export function withPdfTools<T>(sandbox: Sandbox, pdf: string, work: (run: RunTool) => Promise<T>): Promise<T> {
  return withScratch(async (report) => {
    await copyFile(pdf, join(report, 'report.pdf'));
    const deadline = performance.now() + 1000 * reportLimits.seconds;
    return work((command, input) =>
      withScratch(async (scratch) => {
        const inputs = join(scratch, 'input');
        const out = join(scratch, 'out');
        await Promise.all([mkdir(inputs), mkdir(out)]);
        if (input) await writeFile(join(inputs, 'file'), input);
        const outcome = await sandbox.run({
          command,
          // Tesseract's threads cost more than they save.
          env: { OMP_THREAD_LIMIT: '1' },
          mounts: [
            { source: report, target: '/report', mode: 'read' },
            { source: inputs, target: '/input', mode: 'read' },
          ],
          collectInto: out,
          limits: { ...limits, timeMs: Math.max(100, Math.ceil(deadline - performance.now())) },
        });
        if (outcome.exitCode === 127) {
          throw new Error(`${command[0]} is missing from the sandbox. Run \`warpgrade doctor\` for the fix.`);
        }
        return { ...outcome, files: await filesIn(out) };
      }),
    );
  });
}
