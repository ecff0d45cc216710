import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { accountWords } from '../../../../core/messages/pages/account.ts';
import { useWords } from '../../language.ts';
import { queryClient, send, useAction } from '../client/api.ts';
import { Bare } from '../ui/bare.tsx';
import { Form } from '../ui/form.tsx';
import { useTitle } from '../ui/page.tsx';
import { Loading, Problem } from '../ui/states.tsx';
import { NewPassword } from './new-password.tsx';

export function Invitation(): ReactElement {
  const t = useWords(accountWords);
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const { data: invited, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => send('POST', '/invitations/look-up', {}, { token }),
    staleTime: 'static',
  });
  const redeem = async (password?: string) => {
    await send('POST', '/invitations/redeem', {}, { token, password });
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'invitation' });
    await navigate('/', { replace: true });
  };
  const { mutate: enter, error: refusal } = useAction<void>(() => redeem());
  useEffect(() => {
    if (invited?.needsPassword === false) enter();
  }, [invited, enter]);
  useTitle(t('welcome'));
  const problem = error ?? refusal;
  return (
    <Bare>
      <div className="card gate stack">
        <h1>{t('welcome')}</h1>
        {problem && (
          <>
            <Problem error={problem} />
            <Link to="/">{t('signIn')}</Link>
          </>
        )}
        {!problem && invited?.needsPassword && (
          <Form submit={t('signIn')} send={(entries) => redeem(entries.raw('password'))}>
            <p>{t('invitedAs', { login: invited.login })}</p>
            <NewPassword login={invited.login} />
          </Form>
        )}
        {!problem && !invited?.needsPassword && <Loading />}
      </div>
    </Bare>
  );
}
