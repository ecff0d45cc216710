// Run by set-up. Opening a grader compiles its native tools into the cache, so a first grade does not wait for them.
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { messageOf } from '../runtime/log.ts';
import { processTerminal } from './display/terminal.ts';
import { interruptible, openGraderUntil } from './interruptible.ts';

const { tell } = processTerminal();
const cachedWithinMs = 3000;
const notice = setTimeout(tell, cachedWithinMs, 'warpgrade: compiling the native tools, which happens once');

await interruptible(async (signal) => {
  await openGraderUntil(signal, graderSettingsFromEnv(process.env));
})
  // This does not fail the set-up, because a host that cannot grade can still run the API.
  .catch((error: unknown) => tell(`warpgrade: this host cannot grade yet. ${messageOf(error)}`))
  .finally(() => clearTimeout(notice));
