import type { FastifyRequest } from 'fastify';
import { faultWords } from '../../core/messages/service/lms.ts';
import { SyncError } from '../lms/sync-error.ts';
import type { Database } from '../store/database.ts';
import type { Connection } from '../store/generated/client.ts';
import type { CourseScope } from './access.ts';
import { langOf, Refusal, unknown } from './errors.ts';

export async function findConnection(
  db: Database,
  { scope, params }: { scope: CourseScope; params: { connection: number } },
): Promise<Connection> {
  const connection = await db.connection.findFirst({ where: { id: params.connection, courseId: scope.course.id } });
  if (!connection) throw unknown('connection');
  return connection;
}

export const notFor = ({ kind }: Connection): Refusal =>
  new Refusal(400, 'invalid-request', `A ${kind} connection cannot do this.`);

/** Passes the other system's fault on to the caller, in their language. */
export async function relayingFaults<Result>(
  request: FastifyRequest,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof SyncError)) throw error;
    const { code, detail } = error.fault;
    throw new Refusal(422, `remote-${code}`, `${faultWords[code][langOf(request)]} ${detail}`.trim());
  }
}
