import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Lang, Localised } from '../../core/language.ts';
import { stageLabels } from '../../core/messages/grade/labels.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { startService } from '../app/start-service.ts';
import { formatGrade, formatTotal } from '../cli/display/format-grade.ts';
import { table } from '../cli/display/layout.ts';
import { readSourceLines } from '../cli/display/source-lines.ts';
import { paint, type Terminal } from '../cli/display/terminal.ts';
import { openGraderUntil } from '../cli/interruptible.ts';
import { loadConfig } from '../runtime/config.ts';
import { createLog } from '../runtime/log.ts';
import { type ExampleRepositories, exampleFolder, examples, serveExamples } from './example-repositories.ts';
import { type Client, submitAndWait } from './submit-and-wait.ts';

const stages: Record<string, Localised> = stageLabels;

async function gradeExamples(client: Client, repositories: ExampleRepositories, terminal: Terminal): Promise<void> {
  const totals: string[][] = [];
  for (const example of examples) {
    const name = `examples/${example}`;
    const repoUrl = repositories.urlOf(example);
    const started = performance.now();
    const seconds = () => `${((performance.now() - started) / 1000).toFixed(1)} s`;
    terminal.print(`\n${paint(terminal, `══ ${name} `.padEnd(terminal.columns, '═'), 'bold')}`);
    terminal.tell(`POST /api/v1/submissions ${repoUrl}`);
    const grade = await submitAndWait(client, { student: example, repoUrl }, (stage) =>
      terminal.tell(`[${seconds().padStart(7)}] ${stages[stage]?.[client.lang] ?? stage}`),
    );
    totals.push([name, seconds(), formatTotal(grade)]);
    terminal.print(`\n${formatGrade(grade, terminal, await readSourceLines(exampleFolder(example), grade))}`);
  }
  terminal.print(['', '═'.repeat(terminal.columns), ...table(terminal, totals)].join('\n'));
}

/** Grades both examples through a service of its own, which is gone afterwards with all its data. */
export async function demo(env: NodeJS.ProcessEnv, terminal: Terminal, lang: Lang, signal: AbortSignal): Promise<void> {
  // The grader is opened first, because a service without one would accept the submissions and never grade them.
  const grader = await openGraderUntil(signal, graderSettingsFromEnv(env));
  await withScratch(async (folder) => {
    const repositories = await serveExamples(folder);
    try {
      const token = randomBytes(24).toString('hex');
      // The environment's own settings are ignored, so that the demo cannot reach a real deployment's database.
      const settings = { WARPGRADE_ADMIN_TOKEN: token, WARPGRADE_GIT_HOSTS: repositories.host, WARPGRADE_STUDY: 'off' };
      const service = await startService({
        config: loadConfig(settings, { data: join(folder, 'data'), port: 0 }),
        log: createLog('silent'),
        openGrader: async () => grader,
        tell: terminal.tell,
      });
      await gradeExamples({ url: service.url, token, lang, signal }, repositories, terminal).finally(service.close);
    } finally {
      await repositories.close();
    }
  });
}
