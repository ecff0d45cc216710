import type { ReactElement } from 'react';
import { accountWords } from '../../../../core/messages/pages/account.ts';
import { useWords } from '../../language.ts';
import { forgetEverything, send } from '../client/api.ts';
import { Bare } from '../ui/bare.tsx';
import { Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { useTitle } from '../ui/page.tsx';

async function signIn(entries: Entries): Promise<void> {
  await send('POST', '/session', {}, { login: entries.text('login'), password: entries.raw('password') });
  await forgetEverything();
}

export function SignIn(): ReactElement {
  const t = useWords(accountWords);
  useTitle(t('signIn'));
  return (
    <Bare>
      <div className="card gate stack">
        <h1>{t('signIn')}</h1>
        <Form submit={t('signIn')} send={signIn}>
          <Input name="login" label={t('login')} required autoComplete="username" autoCapitalize="none" />
          <Input name="password" label={t('password')} type="password" required autoComplete="current-password" />
        </Form>
        <small>{t('forgot')}</small>
      </div>
    </Bare>
  );
}
