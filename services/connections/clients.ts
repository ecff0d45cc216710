import { z } from 'zod';
import type { Connection } from '../storage/generated/client.ts';
import { isForge, type Settings, settingsSchema } from './common/kinds.ts';
import type { Classroom, Gradebook } from './common/remote.ts';
import { type Secrets, secretsSchema } from './common/secrets.ts';
import { SyncError } from './common/sync-error.ts';
import type { ConnectionContext } from './context.ts';
import { canvasClassroom } from './systems/canvas/classroom.ts';
import { type Forge, forgeApi } from './systems/forges/forge-api.ts';
import { accessTokens } from './systems/lti/access-tokens.ts';
import { type Advantage, advantage } from './systems/lti/advantage.ts';
import { moodleClassroom } from './systems/moodle/classroom.ts';

type Sealing = Pick<Connection, 'hook' | 'baseUrl'>;

const purposeOf = ({ hook, baseUrl }: Sealing): string => `connection ${hook} ${baseUrl}`;

export const sealSecrets = ({ store }: ConnectionContext, connection: Sealing, secrets: Secrets): string =>
  store.vault.seal(JSON.stringify(secrets), purposeOf(connection));

export const secretsOf = ({ store }: ConnectionContext, connection: Connection): Secrets =>
  secretsSchema.parse(JSON.parse(store.vault.open(connection.sealed, purposeOf(connection))));

export const settingsOf = ({ settings }: Connection): Settings => settingsSchema.parse(settings);

const movedSchema = z.object({ firstBaseUrl: z.string().optional() });

/** The address with which the connection was made. Hand-ins are keyed by it, so that a move does not repeat them. */
export const firstAddressOf = ({ settings, baseUrl }: Connection): string =>
  movedSchema.parse(settings).firstBaseUrl ?? baseUrl;

export const serviceUrlOf = ({ config }: ConnectionContext, { serviceUrl }: Connection): string =>
  config.publicUrl ?? serviceUrl;

export const isClassroom = ({ kind }: Connection): boolean => kind === 'moodle' || kind === 'canvas';
export const isGradebook = (connection: Connection): boolean => isClassroom(connection) || connection.kind === 'lti';

export function classroomOf(context: ConnectionContext, connection: Connection): Classroom {
  const { kind, baseUrl, remoteCourse } = connection;
  if (remoteCourse === null) throw new Error(`A ${kind} connection is no classroom`);
  const open = kind === 'moodle' ? moodleClassroom : canvasClassroom;
  return open(context.http, baseUrl, secretsOf(context, connection).token, remoteCourse);
}

export function toolKeyOf(context: ConnectionContext, connection: Connection): string {
  const { privateKey } = secretsOf(context, connection);
  if (!privateKey) throw new Error(`A ${connection.kind} connection has no key`);
  return privateKey;
}

export async function advantageOf(context: ConnectionContext, connection: Connection): Promise<Advantage> {
  const { platform } = settingsOf(connection);
  if (!platform) throw new SyncError('not-registered');
  const course = await context.store.db.ltiContext.findFirst({
    where: { connectionId: connection.id, approved: true },
  });
  return advantage(
    context.http,
    accessTokens(context.http, context.tokens, platform, toolKeyOf(context, connection)),
    connection.baseUrl,
    course,
  );
}

export const gradebookOf = async (context: ConnectionContext, connection: Connection): Promise<Gradebook> =>
  connection.kind === 'lti' ? advantageOf(context, connection) : classroomOf(context, connection);

export function forgeOf(context: ConnectionContext, connection: Connection): Forge {
  const { kind, baseUrl } = connection;
  if (!isForge(kind)) throw new Error(`A ${kind} connection is no forge`);
  return forgeApi(context.http, kind, baseUrl, secretsOf(context, connection).token);
}
