import { graderSettingsFromEnv } from '../../../workers/settings/grader-settings.ts';
import { loadConfig } from '../../runtime/config.ts';
import { paragraph } from '../display/layout.ts';
import { type Display, paint, type Style, type Terminal } from '../display/terminal.ts';
import type { Check } from './check.ts';
import { hostChecks } from './host-checks.ts';
import { storageChecks } from './storage-checks.ts';

const styles: Record<Check['state'], Style> = { ok: 'green', warning: 'yellow', failed: 'red', skipped: 'dim' };
const stateWidth = 9;
const nameWidth = 19;

function formatCheck(display: Display, { name, state, detail, fix }: Check): string[] {
  const indent = stateWidth + nameWidth;
  const [first = '', ...rest] = detail.split('\n').flatMap((line) => paragraph(display, line, indent));
  return [
    paint(display, state.padEnd(stateWidth), styles[state]) + name.padEnd(nameWidth) + first.trimStart(),
    ...rest,
    ...(fix ? paragraph(display, `Fix: ${fix}`, indent) : []),
  ];
}

/** `warpgrade doctor`. True if this host can grade. */
export async function doctorCommand(env: NodeJS.ProcessEnv, terminal: Terminal): Promise<boolean> {
  const settings = graderSettingsFromEnv(env);
  const { storage } = loadConfig(env);
  const checks = (await Promise.all([hostChecks(settings), storageChecks(storage)])).flat();
  terminal.print(checks.flatMap((check) => formatCheck(terminal, check)).join('\n'));
  return checks.every(({ state }) => state !== 'failed');
}
