import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords } from '../../../../core/messages/pages/connections.ts';
import { columnWords, faultWords } from '../../../../core/messages/service/lms.ts';
import type { Fault } from '../../../connections/common/kinds.ts';
import type { Column } from '../../../grades/outbox/payload.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { Checkbox, Input, type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Loaded } from '../ui/states.tsx';

export function FaultText({ fault }: { fault: Fault }): ReactElement {
  return (
    <span>
      {useWords(faultWords)(fault.code)} <small className="mono typed">{fault.detail}</small>
    </span>
  );
}

const columns = ['total', 'code', 'profiling'] as const;

/** The words for a column, by either of the total's names. */
export function useColumnName(): (column: Column) => string {
  const name = useWords(columnWords);
  return (column) => name(column === 'code' || column === 'profiling' ? column : 'total');
}

export function ColumnSelect({ hasReport }: { hasReport: boolean }): ReactElement {
  const t = useWords(connectionWords);
  const name = useColumnName();
  const offered = columns.filter((column) => hasReport || column !== 'profiling');
  return <Select name="column" label={t('column')} options={offered.map((column) => [column, name(column)])} />;
}

export const columnIn = ({ text }: Entries): Column | undefined => columns.find((column) => column === text('column'));

/** A list of the course's students. `blank` labels the empty choice; without it, a student must be chosen. */
export function PersonSelect({ blank }: { blank?: string }): ReactElement {
  const commonText = useWords(commonWords);
  return (
    <Loaded query={useGet('/courses/:course/members', { course: useCourse().id })}>
      {(members) => {
        const students: Options = members
          .filter(({ role }) => role === 'student')
          .map(({ id, login, name }) => [String(id), name ? `${name} (${login})` : login]);
        return (
          <Select
            name="person"
            label={commonText('student')}
            required={!blank}
            options={[['', blank ?? ''], ...students]}
          />
        );
      }}
    </Loaded>
  );
}

export function PairForm({ connection, person }: { connection: number; person?: number }): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const { id: course } = useCourse();
  const save = ({ text, checked }: Entries) =>
    send(
      'POST',
      '/courses/:course/connections/:connection/people',
      { course, connection },
      { person: person ?? Number(text('person')), remoteId: text('remoteId'), replace: checked('replace') },
    );
  return (
    <Form submit={commonText('save')} send={save}>
      {person === undefined && <PersonSelect />}
      <Input name="remoteId" label={t('remoteId')} required autoComplete="off" />
      <Checkbox name="replace" label={t('replacePair')} />
    </Form>
  );
}
