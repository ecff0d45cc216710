import type { ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { useGet } from '../client/api.ts';
import { Bare } from '../ui/bare.tsx';
import { Page } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { Loaded } from '../ui/states.tsx';
import { TimeZoneContext } from '../ui/when.tsx';
import { UploadReport } from './actions.tsx';
import { SubmissionBody } from './submission-body.tsx';

/** One submission, for whoever holds its status URL. */
export function StatusPage(): ReactElement {
  const { key = '' } = useParams();
  const [search, setSearch] = useSearchParams();
  const address = { id: '', statusKey: key, report: search.get('report') };
  return (
    <Bare>
      <Loaded query={useGet('/submissions/:id', address)}>
        {(view) => (
          <TimeZoneContext value={view.assignment.timeZone}>
            <Page
              title={view.assignment.title}
              subtitle={namesOf(view.authors)}
              actions={
                view.assignment.hasReport &&
                view.status !== 'failed' && <UploadReport address={address} onSent={() => setSearch({})} />
              }
            >
              <SubmissionBody address={address} view={view} />
            </Page>
          </TimeZoneContext>
        )}
      </Loaded>
    </Bare>
  );
}
