import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

export function withoutCredentials(text: string): string {
  return text.replace(/:\/\/[^\s/]*@/g, '://[redacted]@');
}

export function messageOf(error: unknown): string {
  return withoutCredentials(error instanceof Error ? error.message || error.name : String(error));
}

/**
 * Keeps only an error's message and stack, because database drivers attach connection settings and arguments to theirs.
 */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: messageOf(error) };
  const cause = error.cause === undefined ? undefined : messageOf(error.cause);
  return { type: error.name, message: messageOf(error), cause, stack: withoutCredentials(error.stack ?? '') };
}

/** Hides the signature of a status URL, wherever in a line some error has quoted one. */
const withoutStatusKeys = (line: string): string =>
  line.replace(/(status(?:\/|%2F)[0-9a-f-]{36})\.[\w.-]+/gi, '$1.[redacted]');

export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino({ level, serializers: { err: describeError }, hooks: { streamWrite: withoutStatusKeys } }, destination);
}
