import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { reportSchema } from '../../core/evidence/report.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { captured } from '../support/captured-tools.ts';
import { recordedGrader } from '../support/recorded-grader.ts';

/** The text of `add.cu`, which names the recording to answer with, the time to take and a unique tag. */
export const sourceText = (recording: string, ms: number, index: number): string => `${recording} ${ms} ${index}`;

const takeTime = (text: string, share: number) => sleep(share * Number(text.split(' ')[1]));

/**
 * Replays the H100's recordings at a real grader's pace, and names the source in the grade so that a mix-up shows.
 * After `sicken` it finds every submission broken, until a health check has failed.
 */
export function replayingGrader(reportFile: string): Grader & { sicken(): void } {
  const recorded = recordedGrader({ build: (text) => takeTime(text, 0.5), examine: (text) => takeTime(text, 1) });
  let isSick = false;
  return {
    ...recorded,
    sicken() {
      isSick = true;
    },
    async checkHealth() {
      await sleep(100);
      if (!isSick) return;
      isSick = false;
      throw new Error('The GPU has fallen off the bus');
    },
    async examine(built, ...rest) {
      const wasSick = isSick;
      const evidence = await recorded.examine(built, ...rest);
      if (wasSick || isSick) return evidenceSchema.parse(JSON.parse(captured('evidence/broken.json')));
      return { ...evidence, device: { ...evidence.device, name: await readFile(join(built, 'add.cu'), 'utf8') } };
    },
    async readReport() {
      await sleep(300);
      return reportSchema.parse(JSON.parse(await readFile(reportFile, 'utf8')));
    },
    renderPages: async () => [Buffer.from('a page')],
  };
}
