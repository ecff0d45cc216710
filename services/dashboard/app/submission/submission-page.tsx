import { ScanEye } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';
import { RequestsAbout } from '../appeals/requests.tsx';
import { useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { Page } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { Loaded } from '../ui/states.tsx';
import { RequestRegrade, UploadReport } from './actions.tsx';
import { reportPath } from './address.ts';
import { RegradeButtons } from './regrade.tsx';
import { RevokeLink } from './revoke-link.tsx';
import { SubmissionBody } from './submission-body.tsx';
import { Successors } from './successors.tsx';

export function SubmissionPage(): ReactElement {
  const t = useWords(submissionWords);
  const reviewText = useWords(reviewWords);
  const { id = '' } = useParams();
  const [search, setSearch] = useSearchParams();
  const { title, base } = useAssignment();
  const { isStaff } = useCourse();
  const address = { id, report: search.get('report') };
  return (
    <Loaded query={useGet('/submissions/:id', address)}>
      {(view) => (
        <Page
          title={isStaff ? namesOf(view.authors) : t('submission')}
          back={
            isStaff
              ? { to: `${base}/students/${view.authors[0]?.id}`, label: t('submissions') }
              : { to: base, label: title }
          }
          actions={
            <>
              <RevokeLink id={id} />
              {view.assignment.hasReport && view.status !== 'failed' && (
                <UploadReport address={address} onSent={() => setSearch({})} />
              )}
              {isStaff && <RegradeButtons view={view} />}
              {view.grade &&
                (isStaff ? (
                  <Link
                    className="button primary"
                    to={`${base}/review/${view.gradedReport === null ? id : reportPath(id, view.gradedReport)}`}
                  >
                    <ScanEye aria-hidden /> {reviewText('review')}
                  </Link>
                ) : (
                  <RequestRegrade id={id} grade={view.grade} />
                ))}
            </>
          }
        >
          <ReaderIsStaff value={isStaff}>
            <SubmissionBody address={address} view={view}>
              {isStaff && <Successors submission={id} />}
              <RequestsAbout submissions={[id]} />
            </SubmissionBody>
          </ReaderIsStaff>
        </Page>
      )}
    </Loaded>
  );
}
