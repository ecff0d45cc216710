import type { Connection } from '../storage/generated/client.ts';
import { isForge, type Settings, settingsSchema } from './common/kinds.ts';
import type { Classroom, Gradebook } from './common/remote.ts';
import { type Secrets, secretsSchema } from './common/secrets.ts';
import { SyncError } from './common/sync-error.ts';
import type { Hub } from './context.ts';
import { canvasClassroom } from './systems/canvas/classroom.ts';
import { type Forge, forgeApi } from './systems/forges/forge-api.ts';
import { accessTokens } from './systems/lti/access-tokens.ts';
import { type Advantage, advantage } from './systems/lti/advantage.ts';
import { moodleClassroom } from './systems/moodle/classroom.ts';

type Sealing = Pick<Connection, 'hook' | 'baseUrl'>;

const purposeOf = ({ hook, baseUrl }: Sealing): string => `connection ${hook} ${baseUrl}`;

export const sealSecrets = ({ store }: Hub, connection: Sealing, secrets: Secrets): string =>
  store.vault.seal(JSON.stringify(secrets), purposeOf(connection));

export const secretsOf = ({ store }: Hub, connection: Connection): Secrets =>
  secretsSchema.parse(JSON.parse(store.vault.open(connection.sealed, purposeOf(connection))));

export const settingsOf = ({ settings }: Connection): Settings => settingsSchema.parse(settings);

export const serviceUrlOf = ({ config }: Hub, { serviceUrl }: Connection): string => config.publicUrl ?? serviceUrl;

export const isClassroom = ({ kind }: Connection): boolean => kind === 'moodle' || kind === 'canvas';
export const isGradebook = (connection: Connection): boolean => isClassroom(connection) || connection.kind === 'lti';

export function classroomOf(hub: Hub, connection: Connection): Classroom {
  const { kind, baseUrl, remoteCourse } = connection;
  if (remoteCourse === null) throw new Error(`A ${kind} connection is no classroom`);
  const open = kind === 'moodle' ? moodleClassroom : canvasClassroom;
  return open(hub.http, baseUrl, secretsOf(hub, connection).token, remoteCourse);
}

export function toolKeyOf(hub: Hub, connection: Connection): string {
  const { privateKey } = secretsOf(hub, connection);
  if (!privateKey) throw new Error(`A ${connection.kind} connection has no key`);
  return privateKey;
}

export async function advantageOf(hub: Hub, connection: Connection): Promise<Advantage> {
  const { platform } = settingsOf(connection);
  if (!platform) throw new SyncError('not-registered');
  const course = await hub.store.db.ltiContext.findFirst({ where: { connectionId: connection.id, approved: true } });
  return advantage(
    hub.http,
    accessTokens(hub.http, hub.tokens, platform, toolKeyOf(hub, connection)),
    connection.baseUrl,
    course,
  );
}

export const gradebookOf = async (hub: Hub, connection: Connection): Promise<Gradebook> =>
  connection.kind === 'lti' ? advantageOf(hub, connection) : classroomOf(hub, connection);

export function forgeOf(hub: Hub, connection: Connection): Forge {
  const { kind, baseUrl } = connection;
  if (!isForge(kind)) throw new Error(`A ${kind} connection is no forge`);
  return forgeApi(hub.http, kind, baseUrl, secretsOf(hub, connection).token);
}
