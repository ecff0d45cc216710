import type { ReactElement } from 'react';
import { accountWords } from '../../../../core/messages/pages/account.ts';
import type { shortestPassword } from '../../../accounts/contract.ts';
import { useWords } from '../../language.ts';
import { Input } from '../ui/fields.tsx';

const shortest: typeof shortestPassword = 10;

/** The field for a new password. The hidden login beside it is for password managers. */
export function NewPassword({ login }: { login: string }): ReactElement {
  const t = useWords(accountWords);
  return (
    <>
      <input hidden readOnly autoComplete="username" value={login} />
      <Input
        name="password"
        label={t('newPassword')}
        help={t('atLeast', { count: shortest })}
        type="password"
        required
        minLength={shortest}
        maxLength={200}
        autoComplete="new-password"
      />
    </>
  );
}
