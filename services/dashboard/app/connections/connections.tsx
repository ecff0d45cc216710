import { Cable, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords, kindWords } from '../../../../core/messages/pages/connections.ts';
import type { ConnectionView } from '../../../connections/contract.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useAction, useGet } from '../client/api.ts';
import { useCourse, useIsArchived } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Page, Panel } from '../ui/page.tsx';
import { Empty, Loaded, Problem } from '../ui/states.tsx';
import { When } from '../ui/when.tsx';
import { EditConnection, isClassroom, NewConnection, SetUpDetails } from './connection-forms.tsx';
import { Links, NewLink } from './links.tsx';
import { FaultText, PairForm } from './shared-fields.tsx';

function ConnectionPanel({ connection }: { connection: ConnectionView }): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const name = useWords(kindWords);
  const { id, kind, baseUrl, remoteCourse, heardAt, contexts, revision } = connection;
  const params = { course: useCourse().id, connection: id };
  const isArchived = useIsArchived();
  const test = useAction(() =>
    send('POST', '/courses/:course/connections/:connection/test', params).then((result) => ({ ...result, revision })),
  );
  const roster = useAction(() => send('POST', '/courses/:course/connections/:connection/roster', params));
  return (
    <Panel
      flush
      title={name(kind)}
      help={
        <>
          {baseUrl}
          {remoteCourse && ` · ${t('remoteCourse')}: ${remoteCourse}`}
          {heardAt && (
            <>
              {' '}
              · {t('heard')} <When at={heardAt} />
            </>
          )}
        </>
      }
      actions={
        <>
          <DialogButton label={commonText('edit')} kind="quiet">
            <EditConnection connection={connection} />
          </DialogButton>
          <ConfirmButton
            kind="quiet"
            label={commonText('remove')}
            warning={t('forget', { address: baseUrl })}
            run={() => send('DELETE', '/courses/:course/connections/:connection', params)}
          />
        </>
      }
    >
      <div className="stack padded">
        <div className="row">
          <button
            type="button"
            className="button"
            disabled={isArchived || test.isPending}
            onClick={() => test.mutate(null)}
          >
            {t('test')}
          </button>
          <DialogButton label={t('setUp')} worksWhileArchived>
            <SetUpDetails connection={connection} />
          </DialogButton>
          <DialogButton label={t('link')}>
            <NewLink connection={connection} />
          </DialogButton>
          {(isClassroom(kind) || kind === 'lti') && (
            <>
              <button
                type="button"
                className="button"
                disabled={isArchived || roster.isPending}
                onClick={() => roster.mutate(null)}
              >
                {t('roster')}
              </button>
              <DialogButton label={t('pair')}>
                <PairForm connection={id} />
              </DialogButton>
            </>
          )}
        </div>
        <Problem error={test.error ?? roster.error} />
        {test.data?.revision === revision && (
          <div role="status">
            <Notice tone={test.data.fault ? 'bad' : 'good'}>
              {test.data.fault ? (
                <FaultText fault={test.data.fault} />
              ) : (
                t('reached', { name: test.data.reached ?? '' })
              )}
            </Notice>
          </div>
        )}
        {roster.data && (
          <div role="status">
            <Notice tone={roster.data.doubtful.length > 0 ? 'warn' : 'good'}>
              {t('rosterDone', { added: roster.data.added, matched: roster.data.matched })}{' '}
              {roster.data.doubtful.length > 0 &&
                `${t('doubtful')} ${roster.data.doubtful.map((each) => `${each.name ?? each.email ?? ''} (id ${each.id})`).join(', ')}`}
            </Notice>
          </div>
        )}
        {contexts.map(({ id: context, title, contextId, launchedBy, approved }) => (
          <div key={context} className="row">
            <span className="typed">{t('context', { title, id: contextId, who: launchedBy })}</span>
            {approved ? (
              <Badge tone="good">{t('approved')}</Badge>
            ) : (
              <ConfirmButton
                kind="primary"
                label={t('approve')}
                warning={t('approveWarning')}
                run={() => send('POST', '/courses/:course/connections/:connection/approval', params, { context })}
              />
            )}
          </div>
        ))}
      </div>
      <Links connection={connection} />
    </Panel>
  );
}

export function Connections(): ReactElement {
  const t = useWords(connectionWords);
  return (
    <Page
      title={t('connections')}
      subtitle={t('intro')}
      actions={
        <DialogButton label={t('add')} icon={Plus} kind="primary">
          <NewConnection />
        </DialogButton>
      }
    >
      <Loaded query={useGet('/courses/:course/connections', { course: useCourse().id }, () => 5)}>
        {(connections) =>
          connections.length === 0 ? (
            <Empty icon={Cable} title={t('none')} />
          ) : (
            connections.map((each) => <ConnectionPanel key={each.id} connection={each} />)
          )
        }
      </Loaded>
    </Page>
  );
}
