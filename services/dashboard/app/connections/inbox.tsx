import { Inbox as InboxIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords, kindWords } from '../../../../core/messages/pages/connections.ts';
import { waitWords } from '../../../../core/messages/service/lms.ts';
import type { InboxItemView } from '../../../connections/inbox/contract.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Input, type Options, Select } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Page } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { PersonSelect } from './shared-fields.tsx';

function ResolveForm({ item }: { item: InboxItemView }): ReactElement {
  const t = useWords(connectionWords);
  const { id: course, assignments } = useCourse();
  const links =
    useGet('/courses/:course/connections', { course }).data?.find(({ id }) => id === item.connection)?.links ?? [];
  const choices: Options = links.map(({ id, assignment }) => [
    String(id),
    assignments.find(({ slug }) => slug === assignment)?.title ?? assignment,
  ]);
  const take = ({ number, optional }: Entries) =>
    send(
      'POST',
      '/courses/:course/inbox/:item',
      { course, item: item.id },
      {
        person: number('person') ?? undefined,
        link: number('link') ?? undefined,
        repoUrl: optional('repoUrl') ?? undefined,
      },
    );
  return (
    <Form submit={t('take')} send={take}>
      <p className="typed">{item.sender}</p>
      <PersonSelect blank={item.reason.startsWith('unknown-') ? undefined : t('asFound')} />
      {item.commit ? (
        <Select name="link" label={t('assignment')} options={[['', t('asFound')], ...choices]} />
      ) : (
        <Input name="repoUrl" label={t('repository')} defaultValue={item.urls.length === 1 ? item.urls[0] : ''} />
      )}
    </Form>
  );
}

export function Inbox(): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const why = useWords(waitWords);
  const name = useWords(kindWords);
  const { id: course, assignments } = useCourse();
  const titleOf = (slug: string | null) => assignments.find((each) => each.slug === slug)?.title;
  return (
    <Page title={t('inbox')} subtitle={t('inboxHelp')}>
      <div className="card flush">
        <Loaded query={useGet('/courses/:course/inbox', { course }, () => 10)}>
          {(items) => (
            <Table
              label={t('inbox')}
              rows={items}
              keyOf={({ id }) => id}
              searchIn={({ sender, urls }) => [sender, ...urls].join(' ')}
              empty={<Empty icon={InboxIcon} title={t('inboxEmpty')} />}
              columns={[
                {
                  title: commonText('date'),
                  cell: ({ receivedAt }) => <When at={receivedAt} />,
                  sortBy: ({ receivedAt }) => receivedAt,
                },
                {
                  title: t('from'),
                  cell: ({ sender, kind, assignment, urls, commit, report }) => (
                    <div className="typed">
                      <div>{sender}</div>
                      <small>
                        {[name(kind), titleOf(assignment), ...urls, commit?.slice(0, 10), report]
                          .filter(Boolean)
                          .join(' · ')}
                      </small>
                    </div>
                  ),
                },
                {
                  title: commonText('reason'),
                  cell: ({ reason, detail }) => (
                    <span>
                      {why(reason)} <small className="typed">{detail}</small>
                    </span>
                  ),
                },
                {
                  title: commonText('actions'),
                  untitled: true,
                  cell: (item) => (
                    <div className="row">
                      <DialogButton label={t('take')}>
                        <ResolveForm item={item} />
                      </DialogButton>
                      <ConfirmButton
                        kind="quiet"
                        label={t('dismiss')}
                        warning={t('dismissWarning')}
                        run={() => send('DELETE', '/courses/:course/inbox/:item', { course, item: item.id })}
                      />
                    </div>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
