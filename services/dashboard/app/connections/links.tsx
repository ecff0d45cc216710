import type { ReactElement } from 'react';
import { useState } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords } from '../../../../core/messages/pages/connections.ts';
import type { ConnectionView, LinkView } from '../../../connections/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ActionButton, ConfirmButton } from '../ui/actions.tsx';
import { Checkbox, Input, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { isClassroom, isForge } from './connection-forms.tsx';
import { ColumnSelect, columnIn, FaultText, useColumnName } from './shared-fields.tsx';

function ActivitySelect({ connection }: { connection: number }): ReactElement {
  const t = useWords(connectionWords);
  return (
    <Loaded
      query={useGet('/courses/:course/connections/:connection/activities', { course: useCourse().id, connection })}
    >
      {(activities) => (
        <Select
          name="activity"
          label={t('activity')}
          required
          options={[['', ''], ...activities.map(({ id, name }): [string, string] => [id, name])]}
        />
      )}
    </Loaded>
  );
}

export function NewLink({ connection: { id, kind } }: { connection: ConnectionView }): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const { id: course, assignments } = useCourse();
  const create = (entries: Entries) =>
    send(
      'POST',
      '/courses/:course/connections/:connection/links',
      { course, connection: id },
      {
        assignment: entries.text('assignment'),
        column: columnIn(entries),
        activity: entries.optional('activity') ?? undefined,
        intake: isForge(kind) || entries.checked('intake'),
        trigger: entries.optional('trigger'),
      },
    );
  const [chosen, setChosen] = useState(assignments[0]);
  return (
    <Form submit={commonText('save')} send={create}>
      <Select
        name="assignment"
        label={t('assignment')}
        required
        options={assignments.map(({ slug, title }) => [slug, title])}
        onChange={({ target }) => setChosen(assignments.find(({ slug }) => slug === target.value))}
      />
      {isClassroom(kind) && <ActivitySelect connection={id} />}
      {isForge(kind) ? (
        <Input name="trigger" label={t('trigger')} placeholder={t('defaultBranch')} />
      ) : (
        <ColumnSelect hasReport={chosen?.hasReport ?? true} />
      )}
      {isClassroom(kind) && <Checkbox name="intake" label={t('intake')} defaultChecked />}
      {!isForge(kind) && <p className="faint">{t('linkHelp')}</p>}
    </Form>
  );
}

export function Links({ connection: { id, kind, links } }: { connection: ConnectionView }): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const columnName = useColumnName();
  const { id: course, assignments } = useCourse();
  function actions({ id: link, intake }: LinkView): ReactElement {
    const path = '/courses/:course/connections/:connection/links/:link';
    const params = { course, connection: id, link } as const;
    const take = (wanted: boolean) => () => send('PUT', path, params, { intake: wanted });
    return (
      <div className="row">
        {intake && isClassroom(kind) && (
          <ActionButton kind="quiet" label={t('pollNow')} run={() => send('POST', `${path}/poll`, params)} />
        )}
        {(isClassroom(kind) || isForge(kind)) && (
          <ActionButton kind="quiet" label={t(intake ? 'pause' : 'intake')} run={take(!intake)} />
        )}
        <ConfirmButton
          kind="quiet"
          label={commonText('remove')}
          warning={t('unlink')}
          run={() => send('DELETE', path, params)}
        />
      </div>
    );
  }
  return (
    <Table
      label={t('links')}
      rows={links}
      keyOf={(link) => link.id}
      empty={<p className="faint padded">{t('noLinks')}</p>}
      columns={[
        {
          title: t('assignment'),
          cell: ({ assignment }) => (
            <Link to={`/assignments/${assignment}/sync`}>
              {assignments.find(({ slug }) => slug === assignment)?.title ?? assignment}
            </Link>
          ),
        },
        {
          title: t(isForge(kind) ? 'trigger' : 'target'),
          cell: ({ column, remoteName, trigger }) =>
            column ? [columnName(column), remoteName].filter(Boolean).join(' → ') : (trigger ?? t('defaultBranch')),
        },
        {
          title: commonText('state'),
          cell: ({ intake, polledAt, pollFault }) => (
            <>
              <Badge tone={intake && pollFault ? 'bad' : 'plain'}>{t(intake ? 'intakeOn' : 'intakeOff')}</Badge>{' '}
              {intake &&
                (pollFault ? (
                  <FaultText fault={pollFault} />
                ) : (
                  polledAt && (
                    <small>
                      <When at={polledAt} />
                    </small>
                  )
                ))}
            </>
          ),
        },
        { title: commonText('actions'), untitled: true, cell: actions },
      ]}
    />
  );
}
