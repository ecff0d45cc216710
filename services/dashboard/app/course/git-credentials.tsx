import { LockKeyhole, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, Select, TextArea } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';

function NewCredential({ course }: { course: number }): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  const [kind, setKind] = useState('token');
  const save = ({ text, optional, number, raw }: Entries) => {
    const common = { origin: text('origin'), user: optional('user') ?? undefined };
    return send(
      'POST',
      '/courses/:course/git-credentials',
      { course },
      kind === 'token'
        ? { ...common, kind, token: text('token') }
        : {
            ...common,
            kind: 'deploy-key',
            sshPort: number('sshPort') ?? undefined,
            privateKey: raw('privateKey'),
            hostKey: raw('hostKey'),
          },
    );
  };
  return (
    <Form submit={commonText('save')} send={save}>
      <div className="fields">
        <Select
          label={t('kind')}
          value={kind}
          onChange={(event) => setKind(event.target.value)}
          options={[
            ['token', t('token')],
            ['deploy-key', t('deploy-key')],
          ]}
        />
        <Input name="origin" label={t('origin')} type="url" required placeholder="https://github.com" />
        <Input
          name="user"
          label={t('gitLogin')}
          autoComplete="off"
          placeholder={kind === 'token' ? 'x-access-token' : 'git'}
        />
        {kind === 'token' ? (
          <Input key="token" name="token" label={t('token')} type="password" required autoComplete="new-password" />
        ) : (
          <Input key="port" name="sshPort" label={t('sshPort')} type="number" min={1} max={65535} defaultValue={22} />
        )}
      </div>
      {kind !== 'token' && (
        <>
          <TextArea name="privateKey" label={t('privateKey')} className="mono" required spellCheck={false} />
          <TextArea
            name="hostKey"
            label={t('hostKey')}
            help={t('hostKeyHelp')}
            className="mono"
            required
            spellCheck={false}
          />
        </>
      )}
    </Form>
  );
}

export function GitCredentials({ course }: { course: number }): ReactElement {
  const t = useWords(courseWords);
  const commonText = useWords(commonWords);
  return (
    <Panel
      title={t('credentials')}
      help={t('credentialsHelp')}
      flush
      actions={
        <DialogButton label={t('addCredential')} icon={Plus}>
          <NewCredential course={course} />
        </DialogButton>
      }
    >
      <Loaded query={useGet('/courses/:course/git-credentials', { course })}>
        {(credentials) => (
          <Table
            label={t('credentials')}
            rows={credentials}
            keyOf={({ id }) => id}
            empty={<Empty icon={LockKeyhole} title={t('noCredentials')} />}
            columns={[
              { title: t('origin'), cell: ({ origin }) => origin },
              { title: t('kind'), cell: ({ kind }) => t(kind) },
              { title: commonText('date'), cell: ({ createdAt }) => <When at={createdAt} /> },
              {
                title: commonText('actions'),
                untitled: true,
                numeric: true,
                cell: ({ id, origin }) => (
                  <ConfirmButton
                    kind="quiet"
                    label={commonText('remove')}
                    worksWhileArchived
                    warning={t('forgetCredential', { origin })}
                    run={() =>
                      send('DELETE', '/courses/:course/git-credentials/:credential', { course, credential: id })
                    }
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
