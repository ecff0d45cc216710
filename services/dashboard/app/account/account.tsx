import { KeyRound, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { accountWords } from '../../../../core/messages/pages/account.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useScope } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { CopyField, Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Page, Panel } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { NewPassword } from './new-password.tsx';

function NewToken(): ReactElement {
  const t = useWords(accountWords);
  const commonText = useWords(commonWords);
  const [token, setToken] = useState<string>();
  const create = async (entries: Entries) =>
    setToken((await send('POST', '/me/tokens', {}, { label: entries.text('label') })).token);
  if (token) return <CopyField label={t('token')} help={t('onlyOnce')} value={token} />;
  return (
    <Form submit={commonText('create')} send={create} staysOpen>
      <Input name="label" label={t('tokenLabel')} required maxLength={200} />
    </Form>
  );
}

function Tokens(): ReactElement {
  const t = useWords(accountWords);
  const commonText = useWords(commonWords);
  return (
    <Panel
      title={t('tokens')}
      help={
        <>
          {t('tokensHelp')} <a href="/docs">{t('apiDocs')}</a>
        </>
      }
      flush
      actions={
        <DialogButton label={t('newToken')} icon={Plus}>
          <NewToken />
        </DialogButton>
      }
    >
      <Loaded query={useGet('/me/tokens', {})}>
        {(tokens) => (
          <Table
            label={t('tokens')}
            rows={tokens}
            keyOf={({ id }) => id}
            empty={<Empty icon={KeyRound} title={t('noTokens')} />}
            columns={[
              { title: commonText('name'), cell: ({ label }) => label },
              { title: commonText('date'), cell: ({ createdAt }) => <When at={createdAt} /> },
              {
                title: commonText('actions'),
                untitled: true,
                numeric: true,
                cell: ({ id, label }) => (
                  <ConfirmButton
                    kind="quiet"
                    label={t('revoke')}
                    warning={t('revokeWarning', { label })}
                    run={() => send('DELETE', '/me/tokens/:token', { token: id })}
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

function ResetPassword(): ReactElement {
  const t = useWords(accountWords);
  const [made, setMade] = useState<{ login: string; url: string }>();
  const reset = async (entries: Entries) => {
    const login = entries.text('login');
    setMade({ login, url: (await send('POST', '/password-resets', {}, { login })).url });
  };
  return (
    <Panel title={t('resetPassword')} help={t('resetHelp')}>
      <Form submit={t('reset')} send={reset}>
        <Input name="login" label={t('resetWhose')} required maxLength={200} autoComplete="off" />
      </Form>
      {made && <CopyField label={t('resetLink', { login: made.login })} value={made.url} />}
    </Panel>
  );
}

export function Account(): ReactElement {
  const t = useWords(accountWords);
  const commonText = useWords(commonWords);
  const { me } = useScope();
  const save = (entries: Entries) =>
    send(
      'PUT',
      '/me/password',
      {},
      { current: entries.raw('current') || undefined, password: entries.raw('password') },
    );
  return (
    <Page title={t('account')} subtitle={[me.name, me.login].filter(Boolean).join(' · ')}>
      <div className="columns">
        <Panel title={t('password')} help={t('passwordHelp')}>
          <Form submit={commonText('save')} done={commonText('saved')} send={save}>
            {me.hasPassword && (
              <Input
                name="current"
                label={t('currentPassword')}
                type="password"
                required
                autoComplete="current-password"
              />
            )}
            <NewPassword login={me.login} />
          </Form>
        </Panel>
        <Tokens />
        {me.admin && <ResetPassword />}
      </div>
    </Page>
  );
}
