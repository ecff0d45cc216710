import { Plus, UsersRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { TeamView } from '../../../courses/roster/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Page } from '../ui/page.tsx';
import { nameOf, namesOf } from '../ui/person.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';

function TeamForm({ course, team }: { course: number; team?: TeamView }): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const [members, setMembers] = useState(team?.members.map(({ id }) => id) ?? []);
  const [revision] = useState(team?.revision);
  const toggle = (id: number) =>
    setMembers(members.includes(id) ? members.filter((other) => other !== id) : [...members, id]);
  const save = (entries: Entries) =>
    send(
      'POST',
      '/courses/:course/teams',
      { course },
      { name: entries.text('name'), members, revision, shareEarlierWork: entries.checked('share') },
    );
  return (
    <Form submit={commonText('save')} send={save}>
      <Input
        name="name"
        label={commonText('name')}
        required
        maxLength={200}
        readOnly={!!team}
        defaultValue={team?.name}
      />
      <div className="card flush">
        <Loaded query={useGet('/courses/:course/members', { course })}>
          {(roster) => (
            <Table
              label={t('members')}
              rows={roster.filter(({ role }) => role === 'student')}
              keyOf={({ id }) => id}
              pageSize={8}
              searchIn={({ name, login }) => `${name} ${login}`}
              columns={[
                {
                  title: `${t('members')} (${members.length})`,
                  cell: (student) => (
                    <Checkbox
                      label={nameOf(student)}
                      checked={members.includes(student.id)}
                      onChange={() => toggle(student.id)}
                    />
                  ),
                },
                { title: commonText('team'), sortBy: (student) => student.team, cell: (student) => student.team },
              ]}
            />
          )}
        </Loaded>
      </div>
      <Checkbox name="share" label={t('shareEarlier')} />
    </Form>
  );
}

export function Teams(): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const title = useWords(courseWords)('teams');
  const { id: course, name, isInstructor } = useCourse();
  const actions = (team: TeamView) =>
    isInstructor && (
      <>
        <DialogButton kind="quiet" label={commonText('edit')} title={team.name}>
          <TeamForm course={course} team={team} />
        </DialogButton>
        <ConfirmButton
          kind="quiet"
          label={t('dissolve')}
          warning={t('dissolveWarning', { name: team.name })}
          run={() => send('DELETE', '/courses/:course/teams/:team', { course, team: team.id })}
        />
      </>
    );
  return (
    <Page
      title={title}
      subtitle={name}
      actions={
        isInstructor && (
          <DialogButton label={t('newTeam')} icon={Plus} kind="primary">
            <TeamForm course={course} />
          </DialogButton>
        )
      }
    >
      <div className="card flush">
        <Loaded query={useGet('/courses/:course/teams', { course })}>
          {(teams) => (
            <Table
              label={title}
              rows={teams}
              keyOf={({ id }) => id}
              searchIn={(team) => `${team.name} ${namesOf(team.members)}`}
              empty={<Empty icon={UsersRound} title={t('noTeams')} help={t('teamsHelp')} />}
              columns={[
                { title: commonText('team'), sortBy: (team) => team.name, cell: (team) => <b>{team.name}</b> },
                { title: t('members'), cell: ({ members }) => namesOf(members) },
                { title: commonText('actions'), untitled: true, numeric: true, cell: actions },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
