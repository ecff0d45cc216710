import { RefreshCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import type { BatchItemView } from '../../../grades/batches/contract.ts';
import { Badge, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { Successors } from '../submission/successors.tsx';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Checkbox, Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Page, Panel } from '../ui/page.tsx';
import { nameOf, Person } from '../ui/person.tsx';
import { PointsChange } from '../ui/standing.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { PackNotices } from './pack-notices.tsx';

const tones: Record<BatchItemView['status'], Tone> = {
  waiting: 'plain',
  running: 'info',
  done: 'good',
  failed: 'bad',
  skipped: 'plain',
  cancelled: 'warn',
};

export function RegradesTab(): ReactElement {
  const t = useWords(batchWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const { isInstructor } = useCourse();
  const navigate = useNavigate();
  const start = async (entries: Entries) => {
    const { id } = await send(
      'POST',
      '/assignments/:slug/regrade',
      { slug },
      { reason: entries.optional('reason') ?? undefined },
    );
    await navigate(`${base}/regrades/${id}`);
  };
  const button = (
    <DialogButton label={t('regradeAll')} icon={RefreshCw} kind="primary">
      <Form submit={t('regradeAll')} send={start}>
        <p>{t('regradeHelp')}</p>
        <Input name="reason" label={t('optionalReason')} maxLength={2000} />
      </Form>
    </DialogButton>
  );
  return (
    <>
      <Successors />
      <Panel title={t('batches')} actions={isInstructor && button} flush>
        <Loaded
          query={useGet(
            '/assignments/:slug/batches',
            { slug },
            (batches) => batches.some(({ status }) => status === 'running') && 2,
          )}
        >
          {(batches) => (
            <Table
              label={t('batches')}
              rows={batches}
              keyOf={({ id }) => id}
              empty={<Empty icon={RefreshCw} title={t('none')} help={t('regradeHelp')} />}
              columns={[
                { title: t('kind'), cell: ({ id, kind }) => <Link to={`${base}/regrades/${id}`}>{t(kind)}</Link> },
                { title: commonText('date'), cell: ({ createdAt }) => <When at={createdAt} /> },
                { title: commonText('reason'), cell: ({ reason }) => reason },
                { title: commonText('state'), cell: ({ status }) => <Badge tone={tones[status]}>{t(status)}</Badge> },
                {
                  title: t('progress'),
                  numeric: true,
                  cell: ({ finished, total }) => t('finished', { finished, total }),
                },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </>
  );
}

export function BatchPage(): ReactElement {
  const t = useWords(batchWords);
  const commonText = useWords(commonWords);
  const { slug, base, parts } = useAssignment();
  const { isInstructor } = useCourse();
  const { batch = '' } = useParams();
  const [onlyMoved, setOnlyMoved] = useState(false);
  const moved = ({ before, after }: BatchItemView) =>
    after !== null && parts.some((part) => before?.[part] !== after[part]);
  const moveIn = (part: RubricId): Column<BatchItemView> => ({
    title: commonText(part),
    numeric: true,
    sortBy: ({ before, after }) => (before && after ? after[part] - before[part] : null),
    cell: ({ before, after }) => <PointsChange before={before?.[part]} after={(after ?? before)?.[part]} />,
  });
  return (
    <Loaded
      query={useGet(
        '/assignments/:slug/batches/:batch',
        { slug, batch },
        ({ status, items }) => (status === 'running' || items.some((item) => item.status === 'running')) && 1,
      )}
    >
      {({ kind, status, reason, createdAt, finished, total, items }) => (
        <Page
          title={t(kind)}
          subtitle={
            <>
              <When at={createdAt} />
              {reason && ` · ${reason}`}
            </>
          }
          back={{ to: `${base}/regrades`, label: t('batches') }}
          actions={
            isInstructor &&
            kind === 'regrade' &&
            status === 'running' && (
              <ActionButton
                label={t('stop')}
                run={() => send('POST', '/assignments/:slug/batches/:batch/cancel', { slug, batch })}
              />
            )
          }
        >
          {isInstructor && kind === 'rescore' && <PackNotices />}
          <Successors />
          <div className="card stack tight">
            <p className="row spread" role="status">
              <Badge tone={tones[status]}>{t(status)}</Badge> <b>{t('finished', { finished, total })}</b>
            </p>
            <progress aria-label={t('progress')} value={finished} max={total || 1} />
          </div>
          <div className="card flush">
            <Table
              label={t(kind)}
              rows={onlyMoved ? items.filter(moved) : items}
              keyOf={({ submission }) => submission}
              searchIn={({ student }) => `${student.name} ${student.login}`}
              tools={<Checkbox label={t('onlyMoved')} checked={onlyMoved} onChange={() => setOnlyMoved(!onlyMoved)} />}
              columns={[
                {
                  title: commonText('student'),
                  sortBy: ({ student }) => nameOf(student),
                  cell: ({ student, submission }) => (
                    <Person person={student} to={`${base}/submissions/${submission}`} />
                  ),
                },
                {
                  title: commonText('state'),
                  sortBy: (item) => item.status,
                  cell: (item) => <Badge tone={tones[item.status]}>{t(item.status)}</Badge>,
                },
                ...parts.map(moveIn),
              ]}
            />
          </div>
        </Page>
      )}
    </Loaded>
  );
}
