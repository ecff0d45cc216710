import { Mail, Plus, Upload, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords, roleWords } from '../../../../core/messages/pages/course.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { Member } from '../../../courses/roster/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { type Entries, Form, type Sending } from '../ui/form.tsx';
import { Page } from '../ui/page.tsx';
import { nameOf, Person } from '../ui/person.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Invitations } from './invitations.tsx';
import { RosterImport } from './roster-import.tsx';
import { Twins } from './twins.tsx';

const roles = ['student', 'assistant', 'instructor'] as const;
const details = ['name', 'email', 'section', 'team', 'lmsId', 'gitUser', 'repoUrl'] as const;

function MemberForm({ course, member }: { course: number; member?: Member }): ReactElement {
  const t = useWords({ ...commonWords, ...rosterWords });
  const role = useWords(roleWords);
  const save = (entries: Entries, { revision }: Sending) =>
    send(
      'POST',
      '/courses/:course/members',
      { course },
      {
        revision,
        login: entries.text('login'),
        role: roles.find((each) => each === entries.text('role')),
        // A new member may be known from another course, and a blank field must not erase what is known.
        ...Object.fromEntries(details.map((field) => [field, entries.optional(field) ?? (member ? null : undefined)])),
      },
    );
  return (
    <Form submit={t('save')} send={save} revision={member?.revision}>
      <div className="fields">
        <Input
          name="login"
          label={t('login')}
          required
          maxLength={200}
          readOnly={!!member}
          defaultValue={member?.login}
        />
        <Select
          name="role"
          label={t('role')}
          options={roles.map((each) => [each, role(each)])}
          defaultValue={member?.role}
        />
        {details.map((field) => (
          <Input
            key={field}
            name={field}
            label={t(field)}
            type={field === 'repoUrl' ? 'url' : 'text'}
            defaultValue={member?.[field] ?? ''}
          />
        ))}
      </div>
    </Form>
  );
}

export function Roster(): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const role = useWords(roleWords);
  const title = useWords(courseWords)('roster');
  const { id: course, name, isInstructor } = useCourse();
  const actions: Column<Member> = {
    title: commonText('actions'),
    untitled: true,
    numeric: true,
    cell: (member) => (
      <>
        <DialogButton kind="quiet" label={t('invite')} worksWhileArchived>
          <Invitations course={course} person={member} />
        </DialogButton>
        <DialogButton kind="quiet" label={commonText('edit')} title={nameOf(member)}>
          <MemberForm course={course} member={member} />
        </DialogButton>
        <ConfirmButton
          kind="quiet"
          label={commonText('remove')}
          warning={t('removeWarning', { name: nameOf(member) })}
          run={() => send('DELETE', '/courses/:course/members/:person', { course, person: member.id })}
        />
      </>
    ),
  };
  return (
    <Page
      title={title}
      subtitle={name}
      actions={
        isInstructor && (
          <>
            <DialogButton label={t('inviteAll')} worksWhileArchived icon={Mail}>
              <Invitations course={course} />
            </DialogButton>
            <DialogButton label={t('add')} icon={Plus}>
              <MemberForm course={course} />
            </DialogButton>
            <DialogButton label={t('importRoster')} icon={Upload} kind="primary">
              <RosterImport course={course} />
            </DialogButton>
          </>
        )
      }
    >
      <Twins course={course} />
      <div className="card flush">
        <Loaded query={useGet('/courses/:course/members', { course })}>
          {(members) => (
            <>
              {members.length > 0 && (
                <Table
                  label={title}
                  rows={members}
                  keyOf={({ id }) => id}
                  searchIn={(member) =>
                    [member.name, member.login, member.email, member.section, member.team].join(' ')
                  }
                  columns={[
                    { title: t('person'), sortBy: nameOf, cell: (member) => <Person person={member} /> },
                    { title: t('role'), sortBy: (member) => role(member.role), cell: (member) => role(member.role) },
                    { title: commonText('email'), cell: ({ email }) => email },
                    { title: t('section'), sortBy: ({ section }) => section, cell: ({ section }) => section },
                    { title: commonText('team'), sortBy: ({ team }) => team, cell: ({ team }) => team },
                    {
                      title: t('access'),
                      sortBy: ({ hasPassword }) => Number(hasPassword),
                      cell: ({ hasPassword }) => (
                        <Badge tone={hasPassword ? 'good' : 'plain'}>{t(hasPassword ? 'active' : 'inactive')}</Badge>
                      ),
                    },
                    ...(isInstructor ? [actions] : []),
                  ]}
                />
              )}
              {!members.some((member) => member.role === 'student') && (
                <Empty icon={Users} title={t('empty')} help={t('emptyHelp')} />
              )}
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
