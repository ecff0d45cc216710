import type { ReactElement, ReactNode } from 'react';
import { loginKey } from '../../../../core/course/login.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { Member } from '../../../courses/roster/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';

function Remedies({ course, member, others }: { course: number; member: Member; others: Member[] }): ReactElement {
  const t = useWords({ ...commonWords, ...rosterWords });
  const params = { course, person: member.id };
  const rename = (entries: Entries) =>
    send('PUT', '/courses/:course/members/:person/login', params, { login: entries.text('login') });
  return (
    <>
      {others
        .filter(({ role }) => role === 'student' && member.role === 'student')
        .map(({ id, login }) => (
          <ConfirmButton
            key={id}
            label={t('mergeInto', { login })}
            warning={t('mergeWarning', { from: member.login, into: login })}
            run={() => send('POST', '/courses/:course/members/:person/merge', params, { into: id })}
          />
        ))}
      <DialogButton label={t('changeLogin')}>
        <Form submit={t('save')} send={rename}>
          <Input name="login" label={t('login')} required maxLength={200} defaultValue={member.login} />
        </Form>
      </DialogButton>
    </>
  );
}

/** The members whose logins differ only by case, which an earlier version allowed. Nothing where there are none. */
export function Twins({ course }: { course: number }): ReactNode {
  const t = useWords(rosterWords);
  const { isInstructor } = useCourse();
  const members = useGet('/courses/:course/members', { course }).data ?? [];
  const byKey = new Map<string, Member[]>();
  for (const member of members)
    byKey.set(loginKey(member.login), [...(byKey.get(loginKey(member.login)) ?? []), member]);
  const groups = [...byKey.values()].filter((group) => group.length > 1);
  if (groups.length === 0) return null;
  return (
    <Panel title={t('twins')} help={t('twinsHelp')}>
      {groups.flatMap((group) =>
        group.map((member) => (
          <div key={member.id} className="row">
            <span className="grow">
              <b>{member.login}</b> {[member.name, member.email].filter(Boolean).join(' · ')}
            </span>
            {isInstructor && (
              <Remedies course={course} member={member} others={group.filter((each) => each !== member)} />
            )}
          </div>
        )),
      )}
    </Panel>
  );
}
