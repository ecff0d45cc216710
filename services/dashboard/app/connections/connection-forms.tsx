import { type ReactElement, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords, kindHelp, kindWords } from '../../../../core/messages/pages/connections.ts';
import type { ConnectionKind } from '../../../connections/common/kinds.ts';
import type { ConnectionView } from '../../../connections/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { Checkbox, CopyField, Input, Select, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Loaded } from '../ui/states.tsx';

export const isClassroom = (kind: ConnectionKind): kind is 'moodle' | 'canvas' =>
  kind === 'moodle' || kind === 'canvas';
const hasNoToken = (kind: ConnectionKind): kind is 'lti' | 'webhook' => kind === 'lti' || kind === 'webhook';
export const isForge = (kind: ConnectionKind): boolean => !isClassroom(kind) && !hasNoToken(kind);

const kinds = Object.keys(kindWords) as ConnectionKind[];

function CourseIdInput({ defaultValue }: { defaultValue?: string }): ReactElement {
  const t = useWords(connectionWords);
  return (
    <Input
      name="remoteCourse"
      label={t('remoteCourse')}
      help={t('remoteCourseHelp')}
      required
      inputMode="numeric"
      pattern="\d+"
      defaultValue={defaultValue}
    />
  );
}

export function NewConnection(): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const name = useWords(kindWords);
  const help = useWords(kindHelp);
  const { id: course } = useCourse();
  const [kind, setKind] = useState<ConnectionKind>('moodle');
  function create({ text }: Entries) {
    const baseUrl = text('baseUrl');
    const token = text('token');
    const remoteCourse = text('remoteCourse');
    const path = '/courses/:course/connections';
    if (isClassroom(kind)) return send('POST', path, { course }, { kind, baseUrl, token, remoteCourse });
    if (hasNoToken(kind)) return send('POST', path, { course }, { kind, baseUrl });
    return send('POST', path, { course }, { kind, baseUrl, token });
  }
  return (
    <Form submit={commonText('create')} send={create}>
      <Select
        label={t('system')}
        help={help(kind)}
        value={kind}
        onChange={(event) => setKind(event.target.value as ConnectionKind)}
        options={kinds.map((each) => [each, name(each)])}
      />
      <Input
        name="baseUrl"
        label={t('address')}
        type="url"
        required
        placeholder={kind === 'github' ? 'https://github.com' : 'https://'}
      />
      {isClassroom(kind) && <CourseIdInput />}
      {!hasNoToken(kind) && (
        <Input
          name="token"
          label={t('token')}
          help={t('tokenHelp')}
          type="password"
          required
          autoComplete="new-password"
        />
      )}
    </Form>
  );
}

export function EditConnection({ connection }: { connection: ConnectionView }): ReactElement {
  // The page refreshes behind the dialog. The form keeps what it opened with, so that the service can see it is stale.
  const [{ id, kind, baseUrl, remoteCourse, settings, revision }] = useState(connection);
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const { id: course } = useCourse();
  function save({ text, optional, checked }: Entries) {
    const urls = { authUrl: text('authUrl'), tokenUrl: text('tokenUrl'), keysUrl: text('keysUrl') };
    const platform = optional('issuer')
      ? { ...urls, issuer: text('issuer'), clientId: text('clientId'), audience: optional('audience') }
      : null;
    return send(
      'PUT',
      '/courses/:course/connections/:connection',
      { course, connection: id },
      {
        settings: { platform, eventsKeysUrl: optional('eventsKeysUrl'), rootAccount: optional('rootAccount') },
        revision,
        baseUrl: text('baseUrl'),
        remoteCourse: optional('remoteCourse') ?? undefined,
        token: optional('token') ?? undefined,
        newSecret: checked('newSecret'),
      },
    );
  }
  return (
    <Form submit={commonText('save')} send={save}>
      <Input
        name="baseUrl"
        label={t('address')}
        help={kind === 'lti' && t('ltiAddressHelp')}
        type="url"
        required
        defaultValue={baseUrl}
      />
      {isClassroom(kind) && <CourseIdInput defaultValue={remoteCourse ?? ''} />}
      {!hasNoToken(kind) && (
        <Input
          name="token"
          label={t('newToken')}
          help={t('newTokenHelp')}
          type="password"
          autoComplete="new-password"
        />
      )}
      {kind === 'lti' &&
        (['issuer', 'clientId', 'authUrl', 'tokenUrl', 'keysUrl', 'audience'] as const).map((field) => (
          <Input
            key={field}
            name={field}
            label={t(field)}
            help={field === 'issuer' && t('issuerHelp')}
            defaultValue={settings.platform?.[field] ?? ''}
          />
        ))}
      {kind === 'canvas' &&
        (['eventsKeysUrl', 'rootAccount'] as const).map((field) => (
          <Input key={field} name={field} label={t(field)} defaultValue={settings[field] ?? ''} />
        ))}
      {kind !== 'lti' && <Checkbox name="newSecret" label={t('newSecret')} />}
    </Form>
  );
}

const pasted = ['hookUrl', 'hookSecret', 'registrationUrl', 'launchUrl', 'loginUrl', 'deepLinkUrl', 'keysUrl'] as const;

export function SetUpDetails({ connection: { id, kind } }: { connection: ConnectionView }): ReactElement {
  const t = useWords(connectionWords);
  const [repository, setRepository] = useState<string | null>(null);
  const query = useGet('/courses/:course/connections/:connection/set-up', {
    course: useCourse().id,
    connection: id,
    repository,
  });
  return (
    <>
      <Loaded query={query}>
        {(details) => (
          <>
            {pasted.map((field) => details[field] && <CopyField key={field} label={t(field)} value={details[field]} />)}
            {details.publicKey && (
              <TextArea label={t('publicKey')} className="mono" rows={9} readOnly value={details.publicKey} />
            )}
          </>
        )}
      </Loaded>
      {isForge(kind) && (
        <Form submit={t('show')} staysOpen send={async ({ optional }) => setRepository(optional('repository'))}>
          <Input name="repository" type="url" label={t('oneRepository')} help={t('oneRepositoryHelp')} />
        </Form>
      )}
    </>
  );
}
