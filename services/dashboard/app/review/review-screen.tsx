import { Check, ChevronLeft } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useNavigate, useParams, useSearchParams } from 'react-router';
import type { RubricGrade, RubricId } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { ReviewItem } from '../../../grades/gradebook/contract.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';
import { RequestsAbout } from '../appeals/requests.tsx';
import { send, useAction, useGet } from '../client/api.ts';
import { useAssignment, useIsArchived } from '../client/scope.ts';
import { type Address, reportPath } from '../submission/address.ts';
import { LiveProgress } from '../submission/progress.tsx';
import { RegradeButtons } from '../submission/regrade.tsx';
import { RunError } from '../submission/run-error.tsx';
import { useTitle } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { Loaded, Loading, Problem } from '../ui/states.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { AttemptSummary } from './attempt-summary.tsx';
import { Panes } from './panes.tsx';
import { entryPath, type QueueEntry, queueEntriesOf } from './queue-entries.ts';
import { Reasons } from './review-queue.tsx';
import { useKeys } from './use-keys.ts';

const shortcuts = [
  ['J K', 'keyCriterion'],
  ['T', 'keyTask'],
  ['1 2 3 4', 'keyLevel'],
  ['C', 'keyComment'],
  ['E', 'keyEvidence'],
  [', .', 'keyPage'],
  ['P N', 'keySubmission'],
  ['A', 'keyAccept'],
  ['Esc', 'keyLeave'],
] as const;

/**
 * The rubrics that the Accept button covers. One that the queue did not list, such as an early estimate, is left out.
 */
function rubricsToAccept({ grade, acceptances }: SubmissionView, entry: QueueEntry | undefined): RubricId[] {
  const listed = (part: RubricGrade) =>
    entry
      ? entry.items.some(({ rubric, request }) => rubric === part.id && request === null)
      : part.basis !== 'measurements';
  // Someone who came to answer a request must not release an estimate for a missing report by going on.
  const hasRequest = entry?.items.some(({ request }) => request !== null);
  return (
    grade?.rubrics
      .filter((part) => !(hasRequest && part.basis === 'measurements'))
      .filter((part) => (grade.provisional || part.needsReview) && !acceptances[part.id] && listed(part))
      .map(({ id }) => id) ?? []
  );
}

function Review({
  address,
  view,
  entries,
}: {
  address: Address;
  view: SubmissionView;
  entries: QueueEntry[];
}): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const navigate = useNavigate();
  const rubric = useGet('/assignments/:slug/rubric', { slug });
  const requests = useGet('/assignments/:slug/requests', { slug });
  const exact = entries.findIndex(({ submission, report }) => submission === view.id && report === view.gradedReport);
  const at = exact >= 0 ? exact : entries.findIndex(({ submission }) => submission === view.id);
  const entry = entries[at];
  const goTo = (index: number) => navigate(`${base}/review/${entries[index] ? entryPath(entries[index]) : ''}`);
  const toAccept = useIsArchived() ? [] : rubricsToAccept(view, entry);
  const accept = useAction<void>(async () => {
    const [only, another] = toAccept;
    if (only) {
      await send('POST', '/submissions/:id/accept', address, {
        rubric: another ? undefined : only,
        gradeId: view.gradeId ?? undefined,
      });
    }
    await goTo(entry ? at + 1 : -1);
  });
  const acceptOnce = () => accept.isPending || accept.mutate();
  useKeys({ a: acceptOnce, n: () => goTo(at + 1), p: at > 0 ? () => goTo(at - 1) : undefined });
  useTitle(`${t('review')}: ${namesOf(view.authors)}`);
  const { grade } = view;
  const asked = Number(useSearchParams()[0].get('request'));
  const own = requests.data?.filter(({ submission }) => submission === view.id) ?? [];
  const concern = own.find(({ id }) => id === asked) ?? own.find(({ answer }) => answer === null) ?? entry?.items[0];
  return (
    <main className="review">
      <header className="stack tight">
        <div className="review-bar">
          <div className="row">
            <Link className="button quiet" to={`${base}/review`}>
              <ChevronLeft aria-hidden /> {t('queue')}
            </Link>
            <h1>{namesOf(view.authors)}</h1>
            {entry && <Reasons items={entry.items} />}
          </div>
          <div className="row review-actions">
            {entry && (
              <Stepper
                at={at + 1}
                total={entries.length}
                label={t('position', { at: at + 1, total: entries.length })}
                previous={commonText('previous')}
                next={commonText('next')}
                onStep={(to) => goTo(to - 1)}
              />
            )}
            <Link
              className="button quiet"
              to={`${base}/submissions/${view.gradedReport === null ? view.id : reportPath(view.id, view.gradedReport)}`}
            >
              {t('fullView')}
            </Link>
            <RegradeButtons view={view} />
            <button type="button" className="button primary" onClick={acceptOnce}>
              <Check aria-hidden /> {toAccept.length > 0 ? t('accept') : commonText('next')}
            </button>
          </div>
        </div>
        <AttemptSummary address={address} view={view} />
        <Problem error={accept.error} />
        <RunError error={view.error} />
        <RequestsAbout submissions={[view.id]} onlyOpen />
        <LiveProgress view={view} />
      </header>
      {grade && (
        <Loaded query={rubric}>
          {(loaded) =>
            requests.isPending ? (
              <Loading />
            ) : (
              <Panes address={address} view={view} grade={grade} rubric={loaded.rubric} concern={concern} />
            )
          }
        </Loaded>
      )}
      <footer className="row">
        <span className="unseen">{t('keys')}</span>
        {shortcuts
          .filter(([, meaning]) => view.assignment.hasReport || meaning !== 'keyPage')
          .map(([keys, meaning]) => (
            <span key={keys}>
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}{' '}
              {t(meaning)}
            </span>
          ))}
      </footer>
    </main>
  );
}

function ReviewSession({ queue }: { queue: ReviewItem[] }): ReactElement {
  // The order is fixed when the screen opens, so that a reviewed submission keeps its place and can be revisited.
  const [entries] = useState(() => queueEntriesOf(queue));
  const { id = '' } = useParams();
  const address = { id, report: useSearchParams()[0].get('report') };
  return (
    <Loaded query={useGet('/submissions/:id', address)}>
      {(view) => <Review key={`${id} ${address.report}`} address={address} view={view} entries={entries} />}
    </Loaded>
  );
}

export function ReviewScreen(): ReactElement {
  return (
    <Loaded query={useGet('/assignments/:slug/review-queue', { slug: useAssignment().slug })} fresh>
      {(queue) => (
        <ReaderIsStaff value>
          <ReviewSession queue={queue} />
        </ReaderIsStaff>
      )}
    </Loaded>
  );
}
