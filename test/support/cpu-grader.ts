import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { type Allowance, graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { withBuiltFiles } from './grade-folder.ts';

export const cpuSettings = graderSettingsFromEnv({ ...process.env, WARPGRADE_LANE: 'cpu' });

export const cpuGrader = (limits: Partial<Allowance> = {}): Promise<Grader> =>
  openGrader({ ...cpuSettings, allowance: { ...cpuSettings.allowance, ...limits } });

/** Builds these files and examines them on the cpu lane. */
export async function examineFiles(
  files: Record<string, string>,
  seed = 'test',
  limits: Partial<Allowance> = {},
): Promise<Evidence> {
  const grader = await cpuGrader(limits);
  return withBuiltFiles(grader, { files }, (built) => grader.examine(built, seed));
}
