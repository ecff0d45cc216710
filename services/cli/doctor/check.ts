import { messageOf } from '../../runtime/log.ts';

export interface Check {
  name: string;
  /** `failed` stops grading; with a `warning` some submissions or criteria suffer; `skipped` waits on another check. */
  state: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  fix?: string;
}

/** Runs a probe that returns what it found, or throws what is wrong. */
export async function check(
  name: string,
  probe: () => Promise<string>,
  otherwise: { state: 'warning' | 'failed'; fix?: string },
): Promise<Check> {
  try {
    return { name, state: 'ok', detail: await probe() };
  } catch (error) {
    return { name, detail: messageOf(error), ...otherwise };
  }
}
