import type { FastifyRequest } from 'fastify';
import { type ConnectionRefusalCode, connectionRefusals } from '../../core/messages/service/connections.ts';
import { faultWords } from '../../core/messages/service/lms.ts';
import { langOf, Refusal } from '../http/errors.ts';
import type { CourseScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import { SyncError } from './common/sync-error.ts';

const statuses: Partial<Record<ConnectionRefusalCode, number>> = { 'token-needed': 400 };

/** A refusal of this folder, in both languages. `name` fills the sentence's `{name}`. */
export function refuse(code: ConnectionRefusalCode, name = ''): Refusal {
  const { es, en } = connectionRefusals[code];
  const status = statuses[code] ?? (code.startsWith('unknown-') ? 404 : 409);
  return new Refusal(status, code, { es: es.replace('{name}', () => name), en: en.replace('{name}', () => name) });
}

export async function findConnection(
  db: Database,
  { scope, params }: { scope: CourseScope; params: { connection: number } },
): Promise<Connection> {
  const connection = await db.connection.findFirst({ where: { id: params.connection, courseId: scope.course.id } });
  if (!connection) throw refuse('unknown-connection');
  return connection;
}

export const notFor = ({ kind }: Connection): Refusal =>
  new Refusal(400, 'invalid-request', {
    es: `Una conexión de tipo ${kind} no puede hacer esto.`,
    en: `A ${kind} connection cannot do this.`,
  });

/** Runs work that calls another system, and turns that system's fault into a refusal in the caller's language. */
export async function relayingFaults<Result>(request: FastifyRequest, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof SyncError)) throw error;
    const { code, detail } = error.fault;
    throw new Refusal(422, `remote-${code}`, `${faultWords[code][langOf(request)]} ${detail}`.trim());
  }
}
