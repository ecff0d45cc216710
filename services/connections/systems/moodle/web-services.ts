import { z } from 'zod';
import type { SyncErrorCode } from '../../common/kinds.ts';
import { SyncError } from '../../common/sync-error.ts';
import { type Http, jsonIn, parseAnswer } from '../../outbound/http.ts';

const exceptionSchema = z.object({
  errorcode: z.string(),
  message: z.string().optional(),
  error: z.string().optional(),
});

const meanings: Record<string, SyncErrorCode> = {
  invalidtoken: 'unauthorised',
  accessexception: 'missing-permission',
  nopermissions: 'missing-permission',
  requireloginerror: 'missing-permission',
  invalidrecord: 'not-found',
  sitemaintenance: 'busy',
  dbconnectionfailed: 'busy',
  dmlreadexception: 'busy',
  dmlwriteexception: 'busy',
};

/** Moodle reports its errors under HTTP 200. */
export function refuseException(answer: unknown, token: string): void {
  const exception = exceptionSchema.safeParse(answer).data;
  if (!exception) return;
  const { errorcode, message, error } = exception;
  throw new SyncError(
    meanings[errorcode] ?? 'refused',
    `${errorcode}: ${message ?? error ?? ''}`.replaceAll(token, '…'),
  );
}

export type CallMoodle = <Shape>(
  name: string,
  args: Record<string, string | number>,
  schema: z.ZodType<Shape>,
) => Promise<Shape>;

export function webServices(http: Http, baseUrl: string, token: string): CallMoodle {
  return async (name, args, schema) => {
    const fields = Object.entries({ ...args, wstoken: token, wsfunction: name, moodlewsrestformat: 'json' });
    const answer = await http({
      method: 'POST',
      url: `${baseUrl}/webservice/rest/server.php`,
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: String(new URLSearchParams(fields.map(([key, value]): [string, string] => [key, String(value)]))),
      credential: { origin: baseUrl, secret: token },
    });
    const value = jsonIn(answer);
    refuseException(value, token);
    return parseAnswer(schema, value);
  };
}

export const warningsSchema = z.array(z.object({ warningcode: z.string(), message: z.string() })).default([]);

/** Warning code 3 means that nothing matched. The others mean no access, which must not look like an empty class. */
export function refuseWarnings(warnings: z.infer<typeof warningsSchema>): void {
  const warning = warnings.find(({ warningcode }) => warningcode !== '3');
  if (warning) throw new SyncError('missing-permission', warning.message);
}
