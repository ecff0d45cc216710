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
  accessexception: 'missing-function',
  nopermissions: 'missing-permission',
  requireloginerror: 'missing-permission',
  invalidrecord: 'not-found',
  sitemaintenance: 'busy',
  dbconnectionfailed: 'busy',
  dmlreadexception: 'busy',
  dmlwriteexception: 'busy',
};

/** Moodle reports its errors under HTTP 200. */
export function refuseException(answer: unknown, token: string, functionName = 'pluginfile.php'): void {
  const exception = exceptionSchema.safeParse(answer).data;
  if (!exception) return;
  const { errorcode, message, error } = exception;
  throw new SyncError(
    meanings[errorcode] ?? 'refused',
    `${message ?? error ?? ''} (${errorcode}, ${functionName})`.replaceAll(token, '…'),
  );
}

/** Moodle answers a bare 403 while its web services are off, and any other server lacks the script that we call. */
function explainStatus(error: unknown): never {
  if (!(error instanceof SyncError)) throw error;
  if (error.fault.detail === 'HTTP 403') throw new SyncError('services-off', error.fault.detail);
  throw error.status === 404 || error.status === 405 ? new SyncError('not-moodle', `HTTP ${error.status}`) : error;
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
    }).catch(explainStatus);
    const value = jsonIn(answer);
    refuseException(value, token, name);
    return parseAnswer(schema, value);
  };
}

export const warningsSchema = z.array(z.object({ warningcode: z.string(), message: z.string() })).default([]);

/** Warning code 3 means that nothing matched. The others mean no access, which must not look like an empty class. */
export function refuseWarnings(warnings: z.infer<typeof warningsSchema>): void {
  const warning = warnings.find(({ warningcode }) => warningcode !== '3');
  if (warning) throw new SyncError('missing-permission', warning.message);
}
